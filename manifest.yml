display_information:
  name: Proeftijd
  description: Sorteert de gedeelde inbox, schrijft concepten en verdient per intent het recht om te versturen.
  background_color: "#1f4d3f"
features:
  app_home:
    home_tab_enabled: true
    messages_tab_enabled: true
    messages_tab_read_only_enabled: false
  bot_user:
    display_name: Proeftijd
    always_online: false
  slash_commands:
    - command: /proeftijd
      description: Cijfers, pauzeren, terugzetten en meer
      usage_hint: stats | pause | demote | help
      should_escape: true
oauth_config:
  scopes:
    bot:
      - app_mentions:read
      - channels:history # finds a card whose post got no answer
      - chat:write
      - commands
      - files:write # exports
      - groups:history # the same, in a private channel
      - im:history # the same for a page, and questions by DM
      - im:write
      - reactions:read
      - users:read # tells colleagues from guests and bots
settings:
  event_subscriptions:
    bot_events:
      - app_home_opened
      - app_mention
      - message.im
      - reaction_added
      - reaction_removed
  interactivity:
    is_enabled: true
  socket_mode_enabled: true
  token_rotation_enabled: false

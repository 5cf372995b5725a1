# Deploy this three times, and scale one process type in each app: the processes of one app share its secrets.
bot: proeftijd bot
gateway: proeftijd gateway
web: proeftijd agent --host 0.0.0.0 --port $PORT

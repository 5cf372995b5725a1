"""How far the bot is trusted: evidence, phases, pausing and what it is taught."""

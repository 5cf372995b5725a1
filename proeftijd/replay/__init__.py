"""What the bot would have made of past mail. It sends nothing, and nothing here counts as evidence."""

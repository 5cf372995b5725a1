"""The bot's side of a task: approving it, verifying it, and seeing to what it leaves undone."""

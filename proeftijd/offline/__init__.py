"""Commands that need no account. They run the same code as the service."""

"""The database: the only channel between bot and gateway."""

"""Reading Gmail: the client, its quota, the watcher and the meaning of a message."""

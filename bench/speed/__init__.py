"""One module for each piece of work that is timed."""

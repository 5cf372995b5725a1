"""From an empty folder to a working installation: `init`, `connect` and `doctor`."""

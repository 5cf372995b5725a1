"""Each process is wired in one file. `supervisor` starts them together."""

"""Edit distance, verdicts and the ladder. Pure."""

"""`proeftijd evaluate`: how well the configured classifier sorts someone's own labelled mail."""

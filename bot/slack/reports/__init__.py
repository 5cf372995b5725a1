"""The figures, in words and in blocks."""

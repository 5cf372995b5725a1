"""Keeping mail no longer than needed."""

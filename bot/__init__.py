"""Watches, sorts, drafts, measures and talks to the team. It cannot write to Gmail."""

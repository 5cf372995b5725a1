"""What every process shares: types, settings and texts. Pure."""

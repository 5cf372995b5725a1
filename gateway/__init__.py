"""The only code that writes to Gmail."""

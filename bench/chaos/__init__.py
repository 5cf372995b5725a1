"""The real processes against the stand-ins, while everything that can go wrong does."""

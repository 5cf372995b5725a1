"""Everything that stores. What a flow decides is worked out below it, on plain values."""

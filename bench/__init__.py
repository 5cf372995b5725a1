"""The runs behind the figures: `python -m bench.speed`, and `python -m bench.chaos` for faults."""

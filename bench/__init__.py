"""The runs behind the figures: `python -m bench` for speed, and `python -m bench.chaos` for faults."""

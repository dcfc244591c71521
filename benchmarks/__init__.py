"""Measurements, each a ratio from one run. Run them as `python -m benchmarks.NAME`."""

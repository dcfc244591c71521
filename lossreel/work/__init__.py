"""Doing each piece of work once, on every core, and surviving its faults."""

"""From a Manim scene to frames and encoded segments."""

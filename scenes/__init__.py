"""The lessons: for each, one Manim scene and one file of words."""

"""The tasks that draw. Importing them does not import Manim; only doing them does."""

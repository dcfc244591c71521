"""What lessons are built from. Nothing is imported here, so words load without Manim."""

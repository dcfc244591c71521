"""What each command does. They are imported on use, so a usage error never waits for Manim."""

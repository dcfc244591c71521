"""A lesson's words as sound: from Piper, or from the instructor's recordings."""

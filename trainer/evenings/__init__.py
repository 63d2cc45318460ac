"""Taking down a real game."""

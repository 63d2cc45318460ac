"""Rated puzzles: single questions of the drills, at the difficulty that suits the user."""

"""A game's events as scenes and narration, with the coach and the replay."""

"""The mathematics of the game: exact odds, count systems, and what a glide costs."""

"""What the user has done, kept on disk, and what follows from it."""

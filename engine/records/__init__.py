"""Records of play: their types, and reading and writing them."""

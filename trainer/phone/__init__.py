"""The static page for taking down a game on a phone. Its own code is in script/ and templates/."""

"""The Textual application, and documents in a terminal."""

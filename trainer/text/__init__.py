"""Languages, the words for cards, bankers and errors, and documents as data."""

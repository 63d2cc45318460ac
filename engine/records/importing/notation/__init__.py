"""From the text of a field to cards."""

"""How words name cards."""

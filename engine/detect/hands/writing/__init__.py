"""Notices what the writer did to a hand log, so that the banker is not blamed for it."""

"""Notices what the writer did to a hand log, so that it is not laid to the banker."""

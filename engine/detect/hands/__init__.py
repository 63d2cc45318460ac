"""The detectors of a hand log."""

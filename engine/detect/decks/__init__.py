"""The detectors of a deck log."""

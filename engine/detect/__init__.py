"""Weighs a record against fair shuffles. docs/detection.md explains the method."""

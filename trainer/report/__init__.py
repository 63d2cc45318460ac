"""Puts what the engine found into words, tables, charts and pages."""

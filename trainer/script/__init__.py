"""Beats and scenes, and the runner that plays a script of them."""

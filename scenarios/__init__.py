"""The course of scripted lessons, as TOML, and what loads and checks one. See docs/scenarios.md."""

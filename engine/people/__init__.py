"""Computer players, and the bankers: the honest one and the cheats."""

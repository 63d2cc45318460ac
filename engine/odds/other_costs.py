"""What the cheats other than a glide take. No formula gives these, so the benchmark checks them."""

COSTS = {"peek": 0.11, "seconds": 0.1}
"""As a share of each bet."""

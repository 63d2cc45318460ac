"""The ideal observer of the drills, and how a user is measured against him."""

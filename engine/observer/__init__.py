"""The ideal observer of the drills, and the scores that compare a user with that observer."""

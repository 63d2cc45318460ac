"""The counting drills, the detection drills, and their catalog."""

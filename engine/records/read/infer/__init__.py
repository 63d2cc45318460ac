"""What a file leaves unsaid: its layout, its shuffles and its deck."""

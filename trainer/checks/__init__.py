"""The checks that end the lessons: exercises on fresh cards."""

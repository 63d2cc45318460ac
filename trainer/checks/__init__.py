"""The checks that end the lessons: problems on fresh cards."""

"""Games, lessons and drills as scripts of beats. None of them knows a screen."""

"""All that a person sees: the command line, the screens, and their words."""

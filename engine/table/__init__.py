"""The state machine that plays the rules. It alone knows every card."""

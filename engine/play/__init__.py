"""Running games: a table with people at it, simulation, staged fouls and what-if."""

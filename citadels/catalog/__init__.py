"""Card tables, editions and casts: what a game is set up from."""

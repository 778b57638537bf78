"""What the program remembers of its players: games, ratings, puzzles and the last set-up."""

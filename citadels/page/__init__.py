"""What the page asks of Citadels beside a hosted game: its menu, lessons, puzzles and saves."""

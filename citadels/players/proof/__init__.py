"""Proofs that a seat wins this round, for the puzzles and for `hard`."""

"""Puzzles: last turns that can be won by force, and the solver that proves it."""

"""Weighing moves by playing them out in imagined games: for the `hard` bot and the coach."""

"""Citadels at a table: the side of it that holds the game, and builds what front ends are told."""

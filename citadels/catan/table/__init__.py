"""Catan at a table: the side that holds the game, and builds what front ends are told."""

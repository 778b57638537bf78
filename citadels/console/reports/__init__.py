"""Laying out, for a terminal or a pipe, what there is to see of a game."""

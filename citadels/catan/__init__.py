"""Catan, the second game."""

"""Citadels, the card game of hidden roles."""

__version__ = "1.0.0"

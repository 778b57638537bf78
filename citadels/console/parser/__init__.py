"""Moves as lines to type: writing them, and reading them."""

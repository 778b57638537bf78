"""Saves of Catan."""

"""Tournaments of Catan."""

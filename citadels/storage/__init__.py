"""Saves and scenarios."""

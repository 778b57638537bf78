"""Tournaments, benchmarks and the learning environment."""

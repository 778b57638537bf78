"""Tournaments, the learning environments and the conformance test for cards."""

"""Hosted tables: the protocol, the server, and the client in a terminal."""

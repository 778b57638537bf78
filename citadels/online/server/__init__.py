"""The server: rooms that people sit in, the games played there, and their store."""

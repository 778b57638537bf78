"""Rooms, their games and their store, with no socket, thread or process."""

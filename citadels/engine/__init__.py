"""The rules as a state machine. It names no card, and never prints or asks."""

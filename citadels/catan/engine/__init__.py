"""The rules of the whole game, as a state machine that never prints, reads or calls a player."""

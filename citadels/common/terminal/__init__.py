"""The prompt that both games are played at: reading lines, showing lines, and the shell."""

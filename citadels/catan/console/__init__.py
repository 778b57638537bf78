"""Playing Catan at a keyboard: the board, the commands and the telling of events."""

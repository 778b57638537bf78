"""Reading the moves that a typed line stands for."""

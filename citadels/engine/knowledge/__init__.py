"""What a seat knows: its view, what it can deduce, and determinizations of it."""

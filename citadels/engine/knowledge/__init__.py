"""What a seat knows: its view, what it can deduce, and worlds that agree with it."""

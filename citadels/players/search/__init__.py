"""Monte Carlo search over determinizations, for the `hard` bot and the coach."""

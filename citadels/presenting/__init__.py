"""What every front end shows of Citadels, made from a table's updates, with no terminal in it."""

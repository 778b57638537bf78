"""A terminal at a hosted table."""

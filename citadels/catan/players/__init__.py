"""The computer players of Catan."""

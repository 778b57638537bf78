"""What front ends show of Catan, with no terminal in it."""

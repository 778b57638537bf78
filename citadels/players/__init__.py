"""The computer players, and what they deduce."""

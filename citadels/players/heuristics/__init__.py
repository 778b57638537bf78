"""The `normal` bot's hand-written heuristics, which the `hard` bot's rollouts use too.

Values are in points, and a gold is worth about one.
"""

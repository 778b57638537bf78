"""The `normal` bot's rules of thumb, which the `hard` bot's imagined games follow too.

Values are in points, and a gold is worth about one.
"""

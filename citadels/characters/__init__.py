"""The characters, a file for each rank."""

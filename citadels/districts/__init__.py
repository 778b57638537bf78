"""The abilities of districts, grouped by what they do."""

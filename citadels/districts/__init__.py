"""The district abilities, grouped by what they do. Importing this package registers them all."""

from citadels.districts import actions, construction, points, resources, warfare

__all__ = ["actions", "construction", "points", "resources", "warfare"]

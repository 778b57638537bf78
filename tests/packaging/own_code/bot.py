"""A user's bot."""

from citadels import Player


class Builder(Player):
    """Builds when it can, and otherwise rolls its dice."""

    def choose(self, view, options):
        return view.dice.choice([move for move in options if move.verb == "build"] or options)

"""The definition that the command line hands down. It is here as the page builds on tables."""

from citadels.common.page import GamePage
from citadels.table.definition import Citadels


class CitadelsWithPage(Citadels):
    """Citadels, with its page."""

    def page(self) -> GamePage:
        from citadels.page import games, menu

        return GamePage(
            menu=menu.menu,
            rules=menu.rules,
            attempt=games.attempt,
            upload=games.upload,
            replay_round=games.replay_round,
            ending=games.ending,
            review=games.review,
            describe=menu.describe,
            puzzle_numbers=menu.puzzle_numbers,
        )

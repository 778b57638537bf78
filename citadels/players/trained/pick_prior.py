"""The prior over picks: what an unknown player would pick, from the public position alone."""

from typing import Final

from citadels.engine.cities import income_of
from citadels.engine.knowledge.view import View
from citadels.players.heuristics.opponents import Needs, appeal
from citadels.players.trained.choices import character_choices
from citadels.players.trained.features import FACE_UP, PUBLIC, clamp, public_features, rank_flags
from citadels.players.trained.network import ONE, Network, odds_of, scores_of

PRIOR_FEATURES: Final = (*PUBLIC, *FACE_UP)


def prior_features(view: View, seat: int) -> list[int]:
    """Give `PRIOR_FEATURES`: what everyone knows of a seat that picks."""
    return [*public_features(view, seat), *rank_flags(view.face_up)]


class PickPrior:
    """Predicts picks by one network for all players, without their past play."""

    def __init__(self, networks: dict[str, Network]) -> None:
        self._network = networks["pick prior"]

    def preference(self, view: View, seat: int) -> list[float]:
        """Weigh each rank as a seat's pick."""
        return [0.0, *odds_of(self._scores(view, prior_features(view, seat)))]

    def preferences(self, view: View) -> list[list[float]]:
        """Give each other seat's `preference`, as `View.odds` takes them."""
        even, seats = [1.0] * len(view.rules.cast), range(view.players)
        return [even if seat == view.seat else self.preference(view, seat) for seat in seats]

    def preference_and_reasons(
        self, view: View, seat: int, seen: list[int]
    ) -> tuple[list[float], list[list[int]]]:
        """Give a seat's `preference`, and by rank its `REASONS`. `seen` is its `prior_features`."""
        scores, needs = self._scores(view, seen), Needs(view, seat, public_only=True)
        best, reasons = max(scores), [[0, 0, 0]]
        for score, character in zip(scores, view.rules.cast[1:], strict=True):
            color = character.income_color
            reasons.append(
                [
                    max(6 * (score - best) // ONE, -50),
                    clamp(int(4.0 * appeal(character, needs)), -20, 40),
                    0 if color is None else min(income_of(needs.city, color), 8),
                ]
            )
        return [0.0, *odds_of(scores)], reasons

    def _scores(self, view: View, seen: list[int]) -> list[int]:
        return scores_of(self._network.outputs(seen), character_choices(view.rules)[1:])

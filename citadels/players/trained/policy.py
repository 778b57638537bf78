"""The policy: networks, trained by self-play, that choose a move without search."""

from collections.abc import Sequence
from functools import cache
from typing import Final

from citadels.engine.knowledge.deduction import Preferences
from citadels.engine.knowledge.view import View
from citadels.engine.moves import CARDS, GOLD, Move, card_of
from citadels.players.heuristics import building
from citadels.players.playbook import HEURISTICS, Answer
from citadels.players.trained import choices
from citadels.players.trained.features import (
    FACE_UP,
    HAND,
    HELD,
    OFFERED,
    PUBLIC,
    TURN,
    hand_features,
    public_features,
    rank_flags,
    turn_features,
)
from citadels.players.trained.network import Choice, Network, networks, odds_of, scores_of
from citadels.players.trained.pick_prior import PickPrior

_IN_THE_DRAFT: Final = (*PUBLIC, *HAND, *FACE_UP, *OFFERED, *HELD)
_IN_A_TURN: Final = (*PUBLIC, *HAND, *TURN)
# Each decision's network: the names of its inputs, and of its outputs.
DECISIONS: Final[dict[str, tuple[tuple[str, ...], tuple[str, ...]]]] = {
    "pick": (_IN_THE_DRAFT, choices.CHARACTERS),
    "set aside": (_IN_THE_DRAFT, choices.CHARACTERS),
    "aim": ((*PUBLIC, "rank called", *HELD), choices.AIMS),
    "gather": (_IN_A_TURN, choices.GATHERING),
    "keep": (_IN_A_TURN, choices.DISTRICTS),
    "build": (_IN_A_TURN, choices.DISTRICTS),
    "destroy": (_IN_A_TURN, choices.DESTROYS),
    "swap": (_IN_A_TURN, choices.SWAPS),
}
_MIXED: Final = ("pick", "set aside", "aim")
_DO_NOTHING: Final[Choice] = (-1, [])  # The last output of a network that may decline.
_MANY: Final = 12  # Among more cards than this, the heuristics are quicker.

# A training example: its network, the seat, the round, the features, the choices, and that taken.
TrainingExample = tuple[str, int, int, list[int], list[Choice], int]


class Policy:
    """Plays by the networks where there is one, and otherwise by the heuristics.

    It samples picks and targets. With `examples` it samples every choice, and records it there.
    """

    def __init__(
        self, trained: dict[str, Network], examples: list[TrainingExample] | None = None
    ) -> None:
        self._networks = trained
        self._examples = examples
        self.prior = PickPrior(trained)
        drafting: dict[str, Answer] = {"pick": self.pick, "set aside": self.set_aside}
        self.playbook = HEURISTICS.with_rules(
            drafting | {"target": self.aim, "gather": self.gather, "keep": self.keep},
            {"build": self.build, "destroy": self.destroy, "swap": self.swap},
        )

    def choose(self, view: View, options: Sequence[Move]) -> Move:
        """Pick a move."""
        return self.playbook.choose(view, options)

    def pick(self, view: View, options: Sequence[Move]) -> Move:
        """Pick a character."""
        return options[self._decide("pick", view, *_draft(view, options))]

    def set_aside(self, view: View, options: Sequence[Move]) -> Move:
        """Put a character face down."""
        return options[self._decide("set aside", view, *_draft(view, options))]

    def pick_odds(self, view: View, options: Sequence[Move]) -> list[float]:
        """Weigh the options as `pick` or `set_aside` does."""
        return odds_of(self._scores(view.question, *_draft(view, options)))

    def aim(self, view: View, options: Sequence[Move]) -> Move:
        """Name a character."""
        preferred = self.prior.preferences(view)
        return options[self._decide("aim", view, *_aiming(view, options, preferred))]

    def aim_odds(self, view: View, options: Sequence[Move], preferred: Preferences) -> list[float]:
        """Weigh the options as `aim` does, if the others pick by `preferred`."""
        return odds_of(self._scores("aim", *_aiming(view, options, preferred)))

    def gather(self, view: View, options: Sequence[Move]) -> Move:
        """Take gold or cards."""
        if CARDS not in options:
            return GOLD
        taken = self._decide("gather", view, turn_features(view), choices.GATHERING_CHOICES)
        return CARDS if taken else GOLD

    def keep(self, view: View, options: Sequence[Move]) -> Move:
        """Keep a drawn card."""
        cards = [card_of(option) for option in options]
        if not all(card.buildable for card in cards):
            return HEURISTICS.choose(view, options)
        kept = choices.district_choices(view, cards, held=False)
        return options[self._decide("keep", view, turn_features(view), kept)]

    def build(self, view: View, options: Sequence[Move]) -> Move | None:
        """Build a district, or hold back."""
        if view.round > building.LAST_ROUND_TO_STALL or len(options) > _MANY:
            return building.build(view, options)
        built = choices.district_choices(view, [card_of(each) for each in options], held=True)
        return self._maybe("build", view, options, built)

    def destroy(self, view: View, options: Sequence[Move]) -> Move | None:
        """Destroy an opponent's district, or keep the gold."""
        theirs = [option for option in options if option.seat != view.seat]
        if not theirs or view.round > building.LAST_ROUND_TO_STALL:
            return None
        return self._maybe("destroy", view, theirs, choices.destroy_choices(view, theirs))

    def swap(self, view: View, options: Sequence[Move]) -> Move | None:
        """Take a hand, or not yet."""
        return self._maybe("swap", view, options, choices.swap_choices(view, options))

    def _maybe(
        self, name: str, view: View, options: Sequence[Move], offered: list[Choice]
    ) -> Move | None:
        taken = self._decide(name, view, turn_features(view), [*offered, _DO_NOTHING])
        return options[taken] if taken < len(options) else None

    def _scores(self, name: str, features: list[int], offered: list[Choice]) -> list[int]:
        return scores_of(self._networks[name].outputs(features), offered)

    def _decide(self, name: str, view: View, features: list[int], offered: list[Choice]) -> int:
        scores = self._scores(name, features, offered)
        if self._examples is None and name not in _MIXED:
            return scores.index(max(scores))
        taken = view.dice.weighted(odds_of(scores))
        if self._examples is not None:
            self._examples.append((name, view.seat, view.round, features, offered, taken))
        return taken


def _draft(view: View, options: Sequence[Move]) -> tuple[list[int], list[Choice]]:
    ranks = tuple([option.rank for option in options])
    by_rank = choices.character_choices(view.rules)
    features = [*public_features(view, view.seat), *hand_features(view, view.gold)]
    features += [*rank_flags(view.face_up), *rank_flags(ranks), *rank_flags(view.ranks)]
    return features, [by_rank[rank] for rank in ranks]


def _aiming(
    view: View, options: Sequence[Move], preferred: Preferences
) -> tuple[list[int], list[Choice]]:
    measures = choices.aim_measures(view, preferred)
    aims = [(len(choices.AIM) + option.rank, measures[option.rank]) for option in options]
    return [*public_features(view, view.seat), view.called, *rank_flags(view.ranks)], aims


@cache
def trained_policy(kind: str) -> Policy:
    """Give the policy that was trained for a kind of table."""
    return Policy(networks(kind))

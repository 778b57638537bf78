"""What the coach knows of the player in each seat."""

import json
from collections.abc import Sequence
from functools import cache
from typing import Final

from citadels.common.files.reading import resource_path
from citadels.engine.knowledge.view import View
from citadels.engine.setup import Rules
from citadels.players.heuristics.lookahead import RolloutPolicy
from citadels.players.normal import playbook_for
from citadels.players.rivals import STYLES, rival_policy
from citadels.players.roster import make_bot
from citadels.players.search.rollouts import PlayerProfile
from citadels.players.trained.network import table_kind
from citadels.players.trained.policy import trained_policy

PROFILES_FILE: Final = "bots/coach.json"
COACH: Final = "hard"  # The level that a person is taken to play on at, once advised.
_UNKNOWN_PLAYER: Final = "normal"  # And the skill of any other person, or of a user's bot.


@cache
def measured(seats: int) -> dict[str, PlayerProfile]:
    """Give what was measured of each level, at a table of that size."""
    stored = json.loads(resource_path(PROFILES_FILE).read_bytes())[str(seats)]
    return {level: PlayerProfile(level, **each) for level, each in stored.items()}


def profiles_of(view: View, bots: Sequence[str | None]) -> list[PlayerProfile]:
    """Describe each seat for the rollouts. `bots` name the players; None is a person."""
    known, profiles = measured(view.players), []
    for seat, bot in enumerate(bots):
        level = (bot or "").partition("@")[0]
        if level in known:
            profiles.append(
                known[level]._replace(rollout_policy=_rollout_policy(level, view.rules))
            )
        else:
            like = known[COACH if seat == view.seat else _UNKNOWN_PLAYER]
            profiles.append(PlayerProfile(edge=like.edge, finish=like.finish))
    return profiles


def _rollout_policy(level: str, rules: Rules) -> RolloutPolicy:
    """Play a bot's turns as it does itself. The policy stands in for `hard`'s search."""
    if level in STYLES:
        return rival_policy(level, table_kind(rules)).playbook.choose_in_rollout
    if level == COACH:
        return trained_policy(table_kind(rules)).playbook.choose_in_rollout
    if level == "normal":
        return playbook_for(rules).choose_in_rollout
    bot = make_bot(level)
    return lambda _state, view, options: bot.choose(view, options)

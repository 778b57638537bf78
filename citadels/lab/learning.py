"""Citadels as a PettingZoo environment, for reinforcement learning."""

from __future__ import annotations

import operator
import warnings
from collections.abc import Sequence
from copy import deepcopy
from pathlib import Path
from typing import Any, ClassVar

from citadels.engine.moves import match_option
from citadels.plugin.loader import load_plugins

try:
    import numpy as np
    from gymnasium import spaces
    from gymnasium.utils import EzPickle
    from pettingzoo import AECEnv  # type: ignore[import-untyped]
except ImportError as error:
    from citadels.common.command_line import how_to_install

    cause = f"The learning environment needs PettingZoo. {how_to_install('learning')}"
    raise ImportError(cause) from error

from citadels.catalog.new_game import Setup
from citadels.common.chance import derive_seed, fresh_seed
from citadels.common.errors import InputError
from citadels.common.text import quoted, safe
from citadels.engine.moves import IllegalMoveError, Move
from citadels.engine.rounds import deal
from citadels.game import Game
from citadels.lab.spaces import LIMIT, Actions, Numbers, Observer

__all__ = ["CitadelsEnv"]


class CitadelsEnv(AECEnv, EzPickle):  # type: ignore[misc]
    """An agent for each seat, named `player_0` and so on. The options are those of `Game.new`."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "citadels_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        players: int = 4,
        *,
        edition: str | None = None,
        cast: str | Sequence[str] = (),
        uniques: str | Sequence[str] = (),
        cards: str | Path | None = None,
        spare_actions: int = 128,
        render_mode: str | None = None,
    ) -> None:
        options = {"edition": edition, "cast": cast, "uniques": uniques, "cards": cards}
        EzPickle.__init__(
            self, players, **options, spare_actions=spare_actions, render_mode=render_mode
        )
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise InputError(f"render_mode is 'ansi', 'human' or None, not {render_mode!r}.")
        self.render_mode = render_mode
        load_plugins()
        self._setup = setup = Setup(edition, cast, uniques, cards)
        rules = setup.rules(players, 0)
        for warning in setup.warnings:
            warnings.warn(warning, stacklevel=2)
        # The whole table, so that the spaces are the same whichever unique districts are in play.
        deck = dict.fromkeys(setup.table + rules.deck)
        self.districts = tuple(dict.fromkeys(card.name for card in deck))
        abilities = [*rules.characters, *[card.ability for card in deck if card.ability]]
        self._actions = Actions(players, self.districts, spare_actions, abilities)
        self._observer = Observer(players, self.districts, abilities)
        self.action_names = self._actions.names
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self.action_spaces = {
            agent: spaces.Discrete(len(self.action_names)) for agent in self.possible_agents
        }
        self.observation_spaces = {agent: self._new_space() for agent in self.possible_agents}
        self.agents: list[str] = []
        self.agent_selection: str = self.possible_agents[0]
        self._game: Game | None = None
        self._legal: dict[int, Move] = {}
        self._next_seed = fresh_seed()

    @property
    def game(self) -> Game:
        """The game in play, secrets included. Read it, but make moves only through `step`."""
        if self._game is None:
            raise InputError("There is no game yet: call reset() first.")
        return self._game

    def action_space(self, agent: str) -> spaces.Discrete[Any]:
        """Give an agent's space, which has an action for each of `action_names`."""
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Dict:
        """Give an agent's space: "observation" and "action_mask"."""
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal the game that `Game.new` deals for `seed`. The next deals follow from it too."""
        seed = self._next_seed if seed is None else operator.index(seed)
        self._next_seed = derive_seed(seed, "next episode") % 2**48
        self._game = Game(deal(self._setup.rules(len(self.possible_agents), seed), seed))
        self.agents = self.possible_agents[:]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, int]] = {agent: {} for agent in self.agents}
        self._run_to_a_choice()

    def observe(self, agent: str) -> dict[str, Any]:
        """Give what an agent's seat knows, and a 1 for each action that it may take now."""
        view = self.game.view(self.possible_agents.index(agent))
        mask = np.zeros(len(self.action_names), np.int8)
        if agent == self.agent_selection:
            mask[list(self._legal)] = 1
        return {"observation": self._observer.observe(view), "action_mask": mask}

    def step(self, action: int | None) -> None:
        """Take an action. One that is masked raises `IllegalMoveError`, and changes nothing."""
        if self._game is not None and not self.agents:
            raise InputError("The game is over: call reset() for another.")
        if self.game.over or self._has_left(self.agent_selection):
            self._was_dead_step(action)
            # The others cannot play on round an empty seat.
            self.truncations = {agent: not self.terminations[agent] for agent in self.agents}
            if self.agents:
                self.agent_selection = self.agents[0]
            self._legal = {}
            return
        self.game.apply(self.move_of(action))
        self._run_to_a_choice()

    def move_of(self, action: int | None) -> Move:
        """Give the move that an action stands for now, or raise `IllegalMoveError`."""
        try:
            return self._legal[operator.index(action)]  # type: ignore[arg-type]
        except (KeyError, TypeError):
            raise IllegalMoveError(
                f"The action {action!r} is not on offer: see the action mask."
            ) from None

    def action_of(self, move: Move | str) -> int:
        """Give the action for a move on offer, or for its text, or raise `IllegalMoveError`."""
        actions = {option: action for action, option in self._legal.items()}
        if (option := match_option(move, actions)) is None:
            raise IllegalMoveError(f"{quoted(str(move))} is not among the moves on offer.")
        return actions[option.listed]

    def observation_parts(self, observation: Numbers) -> dict[str, Numbers]:
        """Split the "observation" array into its named parts."""
        return self._observer.parts(observation)

    def render(self) -> str | None:
        """Show what an onlooker sees: print it for "human", or else return it."""
        view = self.game.view(0)
        lines = [f"Round {view.round}"]
        for seat, agent in enumerate(self.possible_agents):
            crown = " (crown)" if seat == view.crown else ""
            city = ", ".join(map(str, view.city_of(seat).cards))
            holdings = f"gold={view.gold_of(seat)} cards={view.hand_size(seat)} city={city}"
            lines.append(safe(f"{agent}{crown}: {holdings}"))
        if self.render_mode != "human":
            return "\n".join(lines)
        print(*lines, sep="\n")
        return None

    def close(self) -> None:
        """Do nothing: the environment holds no resources."""

    def __deepcopy__(self, memo: dict[int, Any]) -> CitadelsEnv:
        """Keep the game in play, which `EzPickle` would drop."""
        twin: CitadelsEnv = object.__new__(type(self))
        memo.update({id(part): part for part in (self._setup, self._actions, self._observer)})
        if self._game is not None:
            memo[id(self._game)] = self._game.copy()
        twin.__dict__ = deepcopy(dict(vars(self)), memo)
        return twin

    def _has_left(self, agent: str) -> bool:
        """Tell whether a wrapper, such as a limit on steps, has ended an agent's episode."""
        return self.terminations[agent] or self.truncations[agent]

    def _new_space(self) -> spaces.Dict:
        observation = spaces.Box(-LIMIT, LIMIT, (self._observer.size,), np.float32)
        mask = spaces.Box(0, 1, (len(self.action_names),), np.int8)
        return spaces.Dict({"observation": observation, "action_mask": mask})

    def _run_to_a_choice(self) -> None:
        game = self.game
        self._legal = {}
        while (decision := game.advance()) is not None and len(decision.options) == 1:
            game.apply(decision.options[0])
        if decision is None:
            self._pay_out()
        else:
            self.agent_selection = self.possible_agents[decision.seat]
            self._legal = self._actions.legal(decision.seat, decision.options)
        if self.render_mode == "human":
            self.render()

    def _pay_out(self) -> None:
        result = self.game.result()
        for seat, agent in enumerate(self.agents):
            self.rewards[agent] = 1.0 if seat == result.winner else -1 / (len(self.agents) - 1)
            self.terminations[agent] = True
            self.infos[agent] = {"score": result.scores[seat].total}
        self._accumulate_rewards()
        self.agent_selection = self.agents[0]

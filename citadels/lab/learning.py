"""Citadels as a PettingZoo and a Gymnasium environment, for reinforcement learning."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from copy import deepcopy
from math import prod
from pathlib import Path
from typing import Any, ClassVar

try:
    import numpy as np
    from gymnasium import Env, spaces
    from gymnasium.utils import EzPickle
    from numpy.typing import NDArray
    from pettingzoo import AECEnv  # type: ignore[import-untyped]
except ImportError as error:
    from citadels.common.command_line import how_to_install

    cause = f"The learning environment needs PettingZoo. {how_to_install('learning')}"
    raise ImportError(cause) from error

from citadels.common.chance import derive_seed, fresh_seed
from citadels.common.errors import InputError
from citadels.common.text import quoted, safe
from citadels.engine.knowledge.view import View
from citadels.engine.moves import IllegalMoveError, Menu, Move, match_option
from citadels.engine.rounds import deal
from citadels.engine.state import State
from citadels.game import Game, answer, next_menu
from citadels.lab.encoding import Encoder, Numbers, move_among
from citadels.lab.spaces import LIMIT
from citadels.players import Player
from citadels.players.roster import bot_name, make_bot, seat_rivals

__all__ = ["CitadelsEnv", "Encoder", "SoloEnv"]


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
        options: dict[str, Any] = {
            "edition": edition,
            "cast": cast,
            "uniques": uniques,
            "cards": cards,
            "spare_actions": spare_actions,
        }
        EzPickle.__init__(self, players, **options, render_mode=render_mode)
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise InputError(f"render_mode is 'ansi', 'human' or None, not {render_mode!r}.")
        self.render_mode = render_mode
        self.encoder = encoder = Encoder(players, **options)
        self.districts = encoder._districts
        self.action_names = encoder.action_names
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self.action_spaces = {
            agent: spaces.Discrete(len(self.action_names)) for agent in self.possible_agents
        }
        self.observation_spaces = {agent: self._new_space() for agent in self.possible_agents}
        self.agents: list[str] = []
        self.agent_selection: str = self.possible_agents[0]
        self._game: Game | None = None
        self._legal: dict[int, Move] = {}
        self._menu: Menu | None = None
        self._seen: tuple[State | None, dict[str, View]] = None, {}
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
        self._game = Game(deal(self.encoder._setup.rules(len(self.possible_agents), seed), seed))
        self.agents = self.possible_agents[:]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, int]] = {agent: {} for agent in self.agents}
        self._run_to_a_choice()

    def observe(self, agent: str) -> dict[str, Any]:
        """Give what an agent's seat knows, and a 1 for each action that it may take now."""
        legal = self._legal if agent == self.agent_selection else {}
        return self.encoder._encode(self._views()[agent], legal)

    def step(self, action: int | None) -> None:
        """Take an action. One that is masked raises `IllegalMoveError`, and changes nothing."""
        if self._game is not None and not self.agents:
            raise InputError("The game is over: call reset() for another.")
        game, agent = self.game, self.agent_selection
        # A wrapper, such as a limit on steps, may have ended the agent's episode.
        if self._menu is None or self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            # The game cannot go on with an empty seat.
            self.truncations = {each: not self.terminations[each] for each in self.agents}
            if self.agents:
                self.agent_selection = self.agents[0]
            self._legal = {}
            return
        answer(game, self._menu, self.move_of(action))
        self._run_to_a_choice()

    def move_of(self, action: int | None) -> Move:
        """Give the move that an action stands for now, or raise `IllegalMoveError`."""
        return move_among(self._legal, action)

    def action_of(self, move: Move | str) -> int:
        """Give the action for a move on offer, or for its text, or raise `IllegalMoveError`."""
        actions = {option: action for action, option in self._legal.items()}
        if (option := match_option(move, actions)) is None:
            raise IllegalMoveError(f"{quoted(str(move))} is not among the moves on offer.")
        return actions[option.listed]

    def observation_parts(self, observation: Numbers) -> dict[str, Numbers]:
        """Split the "observation" array into its named parts."""
        observer = self.encoder._observer
        return {
            name: observation[start : start + prod(shape)].reshape(shape)
            for name, shape in observer.shapes.items()
            for start in [observer.starts[name]]
        }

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
        memo.update({id(self._menu): self._menu, id(self._seen): (None, {})})
        if self._game is not None:
            memo[id(self._game)] = self._game.copy()
        twin.__dict__ = deepcopy(dict(vars(self)), memo)
        return twin

    def _views(self) -> dict[str, View]:
        """Give each agent's view. They are slow to make, and last as long as the game's state."""
        game = self.game
        if self._seen[0] is not game.state:
            views = {agent: game.view(seat) for seat, agent in enumerate(self.possible_agents)}
            self._seen = game.state, views
        return self._seen[1]

    def _new_space(self) -> spaces.Dict:
        observation = spaces.Box(-LIMIT, LIMIT, (self.encoder._observer.size,), np.float32)
        mask = spaces.Box(0, 1, (len(self.action_names),), np.int8)
        return spaces.Dict({"observation": observation, "action_mask": mask})

    def _run_to_a_choice(self) -> None:
        game = self.game
        self._legal = {}
        while (menu := next_menu(game)) is not None and len(menu.offers) == 1:
            answer(game, menu, next(iter(menu.offers)))
        self._menu = menu
        if menu is None:
            self._pay_out()
        else:
            seat = menu.step.seat
            self.agent_selection = self.possible_agents[seat]
            self._legal = self.encoder._actions.legal(seat, tuple(menu.offers))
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


class SoloEnv(Env[Numbers, np.int64]):
    """One agent against bots, in a seat that chance picks for each game.

    `bots` is one for all the other seats, or one for each, clockwise from the agent: a built-in
    bot's name, or any `Player`. The other options are those of `CitadelsEnv`.
    """

    metadata = {"render_modes": ["ansi", "human"], "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        bots: str | Player | Sequence[str | Player] = "normal",
        players: int = 4,
        **options: Any,
    ) -> None:
        self._table = CitadelsEnv(players, **options)
        listed = bots.split(",") if isinstance(bots, str) else bots
        named = list(listed) if isinstance(listed, Sequence) else [listed]
        if len(named) not in (1, players - 1):
            raise InputError(f"bots names {len(named)}, and there are {players - 1} other seats.")
        spelt = [bot_name(bot) if isinstance(bot, str) else bot for bot in named]
        self._named = spelt * ((players - 1) // len(named))
        self._bots: list[Player] = []
        self.encoder, self.render_mode = self._table.encoder, self._table.render_mode
        self.action_space = self._table.action_space("player_0")
        self.observation_space = self._table.observation_space("player_0")["observation"]
        self.seat = 0

    @property
    def game(self) -> Game:
        """The game in play, secrets included. Read it, but make moves only through `step`."""
        return self._table.game

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Numbers, dict[str, Any]]:
        """Deal a game, and play on to the agent's first choice."""
        super().reset(seed=seed)
        dealt = int(self.np_random.integers(2**48))
        self.seat = int(self.np_random.integers(len(self._table.possible_agents)))
        names = seat_rivals([bot if isinstance(bot, str) else "" for bot in self._named], dealt)
        self._bots = [
            make_bot(name) if isinstance(bot, str) else bot
            for name, bot in zip(names, self._named, strict=True)
        ]
        self._table.reset(dealt)
        return self._play_the_bots(), {}

    def step(self, action: Any) -> tuple[Numbers, float, bool, bool, dict[str, Any]]:
        """Take an action. One that is masked loses the game, as Gymnasium allows no refusal."""
        table, agent = self._table, f"player_{self.seat}"
        if self.game.over:
            raise InputError("The game is over: call reset() for another.")
        try:
            table.step(action)
        except IllegalMoveError:
            return table.observe(agent)["observation"], -1.0, True, False, {"illegal": True}
        observation = self._play_the_bots()
        return observation, table.rewards[agent], self.game.over, False, dict(table.infos[agent])

    def action_masks(self) -> NDArray[np.int8]:
        """Give a 1 for each action on offer. sb3-contrib looks for this method."""
        return np.frombuffer(self.encoder._actions.mask(self._table._legal), np.int8)

    def render(self) -> Any:
        """Show what an onlooker sees, as `CitadelsEnv` does."""
        return self._table.render()

    def _play_the_bots(self) -> Numbers:
        table = self._table
        while (menu := table._menu) is not None and (seat := menu.step.seat) != self.seat:
            bot = self._bots[(seat - self.seat) % len(table.possible_agents) - 1]
            view = table._views()[table.agent_selection]
            table.step(table.action_of(bot.choose(view, tuple(menu.offers))))
        observation: Numbers = table.observe(f"player_{self.seat}")["observation"]
        return observation

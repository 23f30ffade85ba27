"""A PettingZoo environment. It needs the extra `pettingzoo`."""

import secrets
import warnings
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._errors import InputError, needs
from ._native import Encoding, Game, Layout
from ._types import LayoutLike, OrderLike, RulesLike

with needs("pettingzoo"):
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper

__all__ = ["KingsEnv", "env"]

_Observation: TypeAlias = dict[str, NDArray[Any]]
_RenderMode: TypeAlias = Literal["ansi", "human"]


def env(
    layout: LayoutLike = "8x8",
    *,
    rules: RulesLike | None = None,
    order: OrderLike | None = None,
    render_mode: _RenderMode | None = None,
) -> AECEnv[str, _Observation, int]:
    """A `KingsEnv` in PettingZoo's wrapper that checks the order of calls."""
    return OrderEnforcingWrapper(
        KingsEnv(layout, rules=rules, order=order, render_mode=render_mode)
    )


class KingsEnv(AECEnv[str, _Observation, int]):
    """One game at a time, whose agents are `seat_1`, `seat_2` and so on.

    All seats stay until the game ends, since one that is out may still win with its partner. Each
    is then rewarded with its side's share. An illegal action raises `IllegalMoveError` and changes
    nothing.
    """

    action_spaces: dict[str, spaces.Space[Any]]
    observation_spaces: dict[str, spaces.Space[Any]]
    metadata = {  # noqa: RUF012, since PettingZoo declares it so
        "name": "digit_kings_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        layout: LayoutLike = "8x8",
        *,
        rules: RulesLike | None = None,
        order: OrderLike | None = None,
        render_mode: _RenderMode | None = None,
    ) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise InputError(f'render_mode is "ansi", "human" or None, not {render_mode!r}')
        self.render_mode = render_mode
        self._layout = Layout(layout)
        self._rules, _ = self._layout._prepare(rules)
        self._order, self._next = order, 0
        self._seed: int | None = None
        # This checks the arguments. Play begins with `reset`.
        self._game = self._deal(1, 0)
        #: What the observations and the actions mean.
        self.encoding = Encoding(self._layout, rules=self._rules)
        self.possible_agents = [f"seat_{seat + 1}" for seat in range(self.encoding.seats)]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents, 1)}
        size, actions = self.encoding.observation_size, self.encoding.action_count
        # Each agent has spaces of its own, since a space holds a generator.
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-1, np.iinfo(np.int16).max, (size,), np.int16),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }

    @property
    def game(self) -> Game:
        """A copy of the game, to save or to draw. It holds the face-down cards too."""
        return self._game.copy()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deals game 0 of the run with this `seed`, or without one the run's next game.

        If no seed has ever been given, one is drawn from the system's entropy.
        """
        seed, number = (self._seed, self._next) if seed is None else (seed, 0)
        seed = secrets.randbits(63) if seed is None else seed
        self._game = self._deal(seed, number)
        self._seed, self._next = seed, number + 1
        self.agents = self.possible_agents[:]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self._select_mover()

    def observe(self, agent: str) -> _Observation:
        seat = self._seats[agent]
        mask = self.encoding.mask(self._game) & (seat == self._game.seat)
        observation = self.encoding.observation(self._game, seat=seat)
        return {"observation": observation, "action_mask": mask.view(np.int8)}

    def step(self, action: int) -> None:
        if self._game.is_over:
            self._was_dead_step(action)
            return
        self._game.play(self.encoding.to_move(self._game, action))
        if (shares := self._game.shares) is not None:
            self.rewards = {
                agent: shares[self._game.side(seat)] for agent, seat in self._seats.items()
            }
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        self._select_mover()

    def render(self) -> str | None:
        """The position as `kings replay` draws it, without the face-down cards."""
        if self.render_mode == "human":
            print(self._game)
        elif self.render_mode is None:
            warnings.warn("render needs a render_mode", stacklevel=2)
        return str(self._game) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""

    def _deal(self, seed: int, number: int) -> Game:
        return Game(self._layout, rules=self._rules, order=self._order, seed=seed, game=number)

    def _select_mover(self) -> None:
        self.agent_selection = self.possible_agents[self._game.seat - 1]
        if self.render_mode == "human":
            self.render()

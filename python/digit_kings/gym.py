"""A Gymnasium environment, in which one learner meets fixed opponents.

It needs the extra `gymnasium`. Importing this module registers `DigitKings-v0`.
"""

import operator
from collections.abc import Sequence
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._errors import InputError, needs
from ._native import Encoding, Game, Layout, Rng
from ._types import AgentLike, LayoutLike, OrderLike, RulesLike

with needs("gymnasium"):
    import gymnasium
    from gymnasium import spaces

__all__ = ["KingsEnv"]

_Observation: TypeAlias = dict[str, NDArray[Any]]
_Info: TypeAlias = dict[str, Any]


class KingsEnv(gymnasium.Env[_Observation, np.int64]):
    """The learner plays the side of `seat`, which by default is drawn for each game.

    `opponents` is one agent for all the other sides, or a list with one for each, starting with
    the side after the learner's. Each of their moves is made by a new agent, as in `View.think`.

    The reward is the side's share at the end, and 0 before. An illegal action forfeits the game,
    and `info["illegal"]` says why. Once the game is decided only `pass` is unmasked, which matters
    if that happens before the learner's first turn.
    """

    metadata = {"render_modes": ["ansi", "human"], "render_fps": 1}  # noqa: RUF012, as Gymnasium's

    def __init__(
        self,
        layout: LayoutLike = "8x8",
        *,
        opponents: AgentLike | Sequence[AgentLike] = "greedy",
        seat: int | None = None,
        rules: RulesLike | None = None,
        order: OrderLike | None = None,
        render_mode: Literal["ansi", "human"] | None = None,
    ) -> None:
        if render_mode not in (None, "ansi", "human"):
            raise InputError(f'render_mode is "ansi", "human" or None, not {render_mode!r}')
        self.render_mode = render_mode
        self._layout = Layout(layout)
        self._rules, _ = self._layout._prepare(rules)
        self._order, self._next, self._chosen_seat = order, 0, seat
        self._seed: int | None = None
        #: What the observations and the actions mean.
        self.encoding = Encoding(self._layout, rules=self._rules)
        # These check the arguments. Play begins with `reset`.
        self._game, self._seat, self._is_running = self._deal(1, 0), seat or 1, False
        self._game.side(1 if seat is None else seat)
        rivals = self._game.sides - 1
        self._opponents: list[Any] = (
            list(opponents) if isinstance(opponents, list | tuple) else [opponents] * rivals
        )
        if len(self._opponents) != rivals:
            raise InputError(f"there are {len(self._opponents)} opponents for {rivals} other sides")
        size, actions = self.encoding.observation_size, self.encoding.action_count
        self.action_space = spaces.Discrete(actions)
        parts: spaces.Space[Any] = spaces.Dict(
            observation=spaces.Box(-1, np.iinfo(np.int16).max, (size,), np.int16),
            action_mask=spaces.Box(0, 1, (actions,), np.int8),
        )
        self.observation_space = parts

    @property
    def game(self) -> Game:
        """A copy of the game, to save or to draw. It holds the face-down cards too."""
        return self._game.copy()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[_Observation, _Info]:
        """Deals game 0 of the run with this `seed`, or without one the run's next game.

        The opponents then play up to the learner's turn. `info["seat"]` is its seat.
        """
        super().reset(seed=seed)
        if seed is not None or self._seed is None:
            self._seed, self._next = self._draw(2**63) if seed is None else seed, 0
        self._game = self._deal(self._seed, self._next)
        self._next += 1
        self._seat = self._chosen_seat or 1 + self._draw(self._game.seats)
        self._is_running = True
        self._let_opponents_play()
        return self._observe(), {"seat": self._seat}

    def step(self, action: np.int64 | int) -> tuple[_Observation, float, bool, bool, _Info]:
        """Makes the learner's move, and the opponents' replies."""
        if not self._is_running:
            raise gymnasium.error.ResetNeeded("no game is in play; call reset")
        info: _Info = {"seat": self._seat}
        if not self._is_decided():
            move = self.encoding.to_move(self._game, operator.index(action))
            if reason := self._game.why_illegal(move):
                info["illegal"] = f"{move}: {reason}"
            else:
                self._game.play(move)
                self._let_opponents_play()
        self._is_running = not ("illegal" in info or self._is_decided())
        shares = self._game.shares
        reward = 0.0 if shares is None else shares[self._game.side(self._seat)]
        return self._observe(), reward, not self._is_running, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal, under the name that `sb3-contrib` looks for."""
        if not self._is_decided():
            return self.encoding.mask(self._game)
        mask = np.zeros(self.encoding.action_count, np.bool_)
        mask[self.encoding.actions["pass"]] = True
        return mask

    def render(self) -> Any:
        """The position as `kings replay` draws it, without the face-down cards."""
        if self.render_mode == "human":
            print(self._game)
        return str(self._game) if self.render_mode == "ansi" else None

    def _deal(self, seed: int, number: int) -> Game:
        return Game(self._layout, rules=self._rules, order=self._order, seed=seed, game=number)

    def _draw(self, bound: int) -> int:
        return int(self.np_random.integers(bound))

    def _is_decided(self) -> bool:
        """Whether the game is over, or the learner's side is out of it."""
        game = self._game
        own = range(1 + game.side(self._seat), 1 + game.seats, game.sides)
        return game.is_over or not any(map(game.cells, own))

    def _let_opponents_play(self) -> None:
        game, rng = self._game, Rng(self._draw(2**63))
        while not self._is_decided():
            place = (game.side(game.seat) - game.side(self._seat)) % game.sides
            if place == 0:
                break
            game.play(_choose(game, self._opponents[place - 1], rng))
        if self.render_mode == "human":
            self.render()

    def _observe(self) -> _Observation:
        seat = self._seat if self._is_decided() else self._game.seat
        observation = self.encoding.observation(self._game, seat=seat)
        return {"observation": observation, "action_mask": self.action_masks().view(np.int8)}


def _choose(game: Game, agent: AgentLike, rng: Rng) -> str:
    """An agent's move. The two baselines are spared `think`, which costs far more than they do."""
    if agent in ("greedy", "random"):
        return rng.pick(game.greedy_moves() if agent == "greedy" else game.legal_moves())
    return game.think(agent, rng)["move"]


gymnasium.register("DigitKings-v0", entry_point=f"{__name__}:KingsEnv")

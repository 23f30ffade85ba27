"""Reinforcement learning on NumPy arrays: batches of games, a search, and self-play."""

import secrets
import warnings
from typing import Literal, NamedTuple, final

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._errors import InputError
from ._native import Batch, Encoding, Layout
from ._search import Evaluator, Samples, Search, self_play
from ._types import LayoutLike, OrderLike, RulesLike

__all__ = ["BatchEnv", "Encoding", "Evaluator", "Samples", "Search", "Step", "self_play"]


class Step(NamedTuple):
    """A row for each game. The arrays are new, so they can be kept."""

    #: What the seat to move sees; see `Encoding.fields`.
    observation: NDArray[np.int16]
    #: Which actions are legal. There always is one.
    action_mask: NDArray[np.bool_]
    #: The seat to move minus 1, which is its column of `rewards`.
    mover: NDArray[np.int64]
    #: For each seat, its side's share of the game that has just ended, and otherwise 0.
    rewards: NDArray[np.float32]
    #: Whether a game has just ended. The first three arrays then show the next one's start.
    terminated: NDArray[np.bool_]


@final
class BatchEnv:
    """Steps `games` games at once, and deals a new one wherever one ends.

    Row `i` plays the games `i`, `i + games`, `i + 2 * games` and so on of the run with this seed.
    If neither this nor `reset` is given a seed, one is drawn from the system's entropy.
    """

    def __init__(
        self,
        layout: LayoutLike,
        *,
        games: int,
        rules: RulesLike | None = None,
        order: OrderLike | None = None,
        seed: int | None = None,
    ) -> None:
        self._layout = Layout(layout)
        self._rules, notes = self._layout._prepare(rules)
        for note in notes:
            warnings.warn(note, stacklevel=2)
        self._order, self._games = order, games
        self._start(seed)
        self._is_fresh, self._is_seeded = True, seed is not None

    def _start(self, seed: int | None) -> None:
        seed = secrets.randbits(63) if seed is None else seed
        self._batch = Batch(self._layout, self._rules, self._order, seed, self._games)
        self._seed = seed

    @property
    def seed(self) -> int:
        """The seed of the games in play, whether it was given or drawn."""
        return self._seed

    @property
    def encoding(self) -> Encoding:
        """What the observations and the actions mean."""
        return self._batch.encoding()

    @property
    def game_numbers(self) -> NDArray[np.uint64]:
        """Each row's game, as `Game(layout, seed=seed, game=number)` deals it."""
        return self._batch.numbers()

    def reset(self, *, seed: int | None = None) -> Step:
        """Starts over: with a `seed` from that run's first games, and else from the next ones."""
        # The first reset draws anew, or processes that were forked before it would share a seed.
        if seed is not None or (self._is_fresh and not self._is_seeded):
            self._start(seed)
        elif not self._is_fresh:
            self._batch.deal_next()
        self._is_fresh = False
        return Step._make(self._batch.observe())

    def step(self, actions: ArrayLike) -> Step:
        """Makes a move in every game. If any is illegal, none is made."""
        given = np.asarray(actions)
        if given.ndim != 1 or given.dtype.kind not in "iu":
            found = f"{given.dtype} of shape {given.shape}"
            raise InputError(f"actions must be one whole number for each game, not {found}")
        self._is_fresh = False
        return Step._make(self._batch.step(given.astype(np.int64, copy=False)))

    def baseline_actions(self, policy: Literal["random", "greedy"]) -> NDArray[np.int64]:
        """The action that the agent `random` or `greedy` takes in each game, as an opponent."""
        return self._batch.baseline(policy)

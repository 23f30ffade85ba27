"""The types of the arguments, and of an experiment that is ready to run."""

import os
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol, TypeAlias

from ._native import Game, Layout, Results, Rng, Rules, View


class Agent(Protocol):
    """A player: any class with `choose`. It need not inherit from this one.

    Each side of each game gets an agent of its own: a class is called, and an object is copied
    with `copy.deepcopy`. These are optional:

    - `reset()` forgets the last game, so that the agent is used again instead of being made anew;
    - `spec`, a string, names it in results; checkpoints, shards and leagues need one;
    - `reproducible = False` says that its randomness does not all come from `rng`;
    - `analyse(view, rng)` gives `View.think` a dict: the `move`, and if wanted its `candidates`;
    - `choose_batch(views, rngs)` chooses for many games at once, and may replace `choose`.
    """

    def choose(self, view: View, rng: Rng, /) -> str:
        """One of `view.legal_moves()`."""
        ...


class BatchAgent(Protocol):
    """A player that moves in many games at once, and keeps nothing about any one of them.

    Each thread of a run has one copy. An optional `batch_size` (default 256) bounds its batches.
    """

    def choose_batch(self, views: list[View], rngs: list[Rng], /) -> Any:
        """A list or an array with a move, or an action of `rl.Encoding`, for each view."""
        ...


PathLike: TypeAlias = str | os.PathLike[str]
LayoutLike: TypeAlias = PathLike | Layout | Game
RulesChange: TypeAlias = PathLike | Rules | Mapping[str, Any]
RulesLike: TypeAlias = RulesChange | Sequence[RulesChange]
OrderLike: TypeAlias = str | Sequence[int]
AgentLike: TypeAlias = str | Agent | BatchAgent | type[Agent] | type[BatchAgent]
#: Called with the number of games played and the run's total.
Progress: TypeAlias = Callable[[int, int], object]


class RunOptions(NamedTuple):
    """How a job is carried out. None of this changes any game."""

    threads: int | None = None
    checkpoint: PathLike | None = None
    shard: str | None = None
    progress: Progress | None = None
    #: Checks all the settings and plays no game.
    dry: bool = False
    #: Stops with a partial result after this many seconds, once at least one game has been added.
    time_limit: float | None = None
    #: The checkpoint or the shard lasts only for this call, so its agents need no `spec`.
    is_temporary: bool = False


#: A job can be pickled and reads no file, so that it can run on a worker.
Job: TypeAlias = Callable[[RunOptions], Results]

"""A tree search that your own network guides, and its self-play."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from numbers import Integral
from typing import Any, TypeAlias, final

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._errors import AgentError, InputError
from ._native import Layout, NativeSearch, Rng, SelfPlay, View
from ._types import LayoutLike, OrderLike, RulesLike

#: From `(observation, action_mask)` to `(priors, values)`; see `Search`.
Evaluator: TypeAlias = Callable[[NDArray[np.int16], NDArray[np.bool_]], tuple[ArrayLike, ArrayLike]]


@final
class Search:
    """An agent that runs Gumbel AlphaZero's search with `sims` simulations a move.

    `evaluator(observation, action_mask)` gets the arrays of `BatchEnv`, with up to `batch_size`
    rows, and returns two arrays or tensors of floats, of any precision, with as many rows:

    - `priors`: for each action a weight of 0 or more, such as a softmax gives. Those of illegal
      actions are ignored, and the others are scaled to a sum of 1;
    - `values`: for each seat the share that its side can expect, from 0 to 1, with the seat to
      move first.

    Copies of the agent share the evaluator, and a run on several threads calls it from each.
    Checkpoints, shards and leagues need a `name`, which should change with the network's weights.
    """

    def __init__(
        self,
        evaluator: Evaluator,
        *,
        sims: int = 32,
        batch_size: int = 256,
        name: str | None = None,
    ) -> None:
        if not callable(evaluator):
            raise TypeError(f"an evaluator is callable, and {type(evaluator).__name__} is not")
        for key, value, most in [("sims", sims, 1_000_000), ("batch_size", batch_size, 65_536)]:
            if not (isinstance(value, Integral) and 1 <= value <= most):
                raise InputError(f"{key} must be a whole number from 1 to {most}, not {value!r}")
        self._evaluator, self._name = evaluator, name
        self._sims, self._batch_size = sims, batch_size
        # The binding reads this. `spec` always exists, but only a name tells networks apart.
        self._is_named = bool(name)

    @property
    def spec(self) -> str:
        """What results call this agent."""
        return f"{self._name or 'search'}:version=2,sims={self._sims}"

    @property
    def batch_size(self) -> int:
        """The most games that it searches at once. It changes no move."""
        return self._batch_size

    def choose(self, view: View, rng: Rng, /) -> str:
        """The move of the search."""
        return self.choose_batch([view], [rng])[0]

    def choose_batch(self, views: Sequence[View], rngs: Sequence[Rng], /) -> list[str]:
        """`choose` for each view, with a leaf of each search in every call of the evaluator."""
        return self._native().choose_batch(views, rngs)

    def analyse(self, view: View, rng: Rng, /) -> dict[str, Any]:
        """The `move`, its `simulations` and the `candidates`, as `View.think` gives them."""
        return self._native().analyse(view, rng)

    def __deepcopy__(self, memo: object) -> "Search":
        # It keeps nothing between moves, and a network is too large to copy for each game.
        return self

    def __repr__(self) -> str:
        return f"<Search {self.spec}>"

    def _native(self) -> NativeSearch:
        return NativeSearch(partial(_evaluate, self._evaluator), self._sims, self._batch_size)


def _evaluate(
    evaluator: Evaluator, observation: NDArray[np.int16], mask: NDArray[np.bool_], seats: int
) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """Calls an evaluator, and checks the form of its answer. The search checks the numbers."""
    shape = mask.shape
    try:
        answer = evaluator(observation, mask)
    except Exception as error:
        raise AgentError(f"the evaluator raised {type(error).__name__}: {error}") from error
    if not (isinstance(answer, tuple | list) and len(answer) == 2):
        found = type(answer).__name__
        found += f" of {len(answer)}" if isinstance(answer, tuple | list) else ""
        raise AgentError(f"the evaluator must return a pair (priors, values), not {found}")
    return _floats("priors", answer[0], shape), _floats("values", answer[1], (shape[0], seats))


def _floats(name: str, given: Any, shape: tuple[int, ...]) -> NDArray[np.float32]:
    try:
        # NumPy cannot read a PyTorch tensor that is bfloat16, has a gradient or is on a GPU.
        if hasattr(given, "is_floating_point") and given.is_floating_point():
            given = given.detach().cpu().float()
        array = np.asarray(given)
    except Exception as error:
        raise AgentError(f"the evaluator's {name} are not an array for NumPy: {error}") from error
    # To NumPy, JAX's bfloat16 and float8 are not of the kind "f".
    if "float" not in array.dtype.name or array.shape != shape:
        found = f"{array.dtype} of shape {array.shape}"
        raise AgentError(f"the evaluator's {name} must be floats of shape {shape}, not {found}")
    return np.require(array, np.float32, ["C_CONTIGUOUS", "ALIGNED"])


@final
@dataclass(frozen=True, kw_only=True, eq=False)
class Samples:
    """A row for each position of self-play, in the order of the games and their moves."""

    #: What the seat to move saw; see `Encoding.fields`.
    observation: NDArray[np.int16]
    #: Which actions were legal.
    action_mask: NDArray[np.bool_]
    #: The target for the priors: the search's improved policy, which sums to 1.
    policy: NDArray[np.float32]
    #: The target for the values: each seat's final share, with the seat to move first.
    outcome: NDArray[np.float32]
    #: The action that was played.
    action: NDArray[np.int64]
    #: The game's number, as `Game(layout, seed=seed, game=number)` deals it.
    game: NDArray[np.uint64]


def self_play(
    layout: LayoutLike,
    search: Search,
    *,
    games: int,
    seed: int,
    temperature: float = 1.0,
    rules: RulesLike | None = None,
    order: OrderLike | None = None,
) -> Iterator[Samples]:
    """Plays `search` against itself, and yields every position in chunks of at most 60 MB.

    Games are played `search.batch_size` at a time, as the chunks are asked for. At `temperature` 1
    a move is about as likely as in the improved policy, and at 0 it is the one that `search` plays.
    """
    if not isinstance(search, Search):
        raise TypeError(f"self-play takes a Search(evaluator), not {type(search).__name__}")
    board = Layout(layout)
    settings, notes = board._prepare(rules)
    for note in notes:
        warnings.warn(note, stacklevel=2)
    chunks = SelfPlay(board, settings, order, seed, search._native(), games, temperature)
    return (Samples(**arrays) for arrays in chunks)

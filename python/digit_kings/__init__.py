"""Alex Hart's games Kings and Empires, under reconstructed rules.

`digit_kings.rl`, `.aec` and `.gym` hold the environments for reinforcement learning.
"""

from ._cluster import Cluster
from ._errors import AgentError, Error, IllegalMoveError, InputError
from ._native import Game, Layout, Position, Rng, Rules, View, __version__, strength
from ._result import Result, merge
from ._runs import arena, balance, fairness, rate, study
from ._types import Agent, BatchAgent

__all__ = [
    "Agent",
    "AgentError",
    "BatchAgent",
    "Cluster",
    "Error",
    "Game",
    "IllegalMoveError",
    "InputError",
    "Layout",
    "Position",
    "Result",
    "Rng",
    "Rules",
    "View",
    "__version__",
    "arena",
    "balance",
    "fairness",
    "merge",
    "rate",
    "strength",
    "study",
]

"""An experiment that is ready to run, here or on another machine."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from ._native import Results
from ._types import PathLike, Progress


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
    #: No later call can add to the checkpoint or the shard, so its agents need no names.
    is_temporary: bool = False


#: A job can be pickled and reads no file, so that it can run on a worker.
Job: TypeAlias = Callable[[RunOptions], Results]

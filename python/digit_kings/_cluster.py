"""The shards of a run, on Dask."""

from __future__ import annotations

import operator
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, final

from ._errors import InputError
from ._extras import needs
from ._job import Job, RunOptions
from ._result import Result, merge
from ._types import PathLike

if TYPE_CHECKING:
    from distributed import Client

_MAX_SHARDS = 100_000


@final
class Cluster:
    """Where a run is spread: pass it as `cluster=` to `fairness`, `arena` or `study`.

    `scheduler` is a Dask client or a scheduler's address. Without one, each run starts a local
    cluster. The run is cut into `shards` equal tasks, whose number does not change the result. It
    needs the extra `dask`.
    """

    __module__ = "digit_kings"

    def __init__(self, scheduler: Client | str | None = None, *, shards: int = 64) -> None:
        if not 1 <= operator.index(shards) <= _MAX_SHARDS:
            raise InputError(f"shards must be from 1 to {_MAX_SHARDS}, not {shards}")
        if not (scheduler is None or isinstance(scheduler, str) or hasattr(scheduler, "submit")):
            raise TypeError(
                f"a scheduler is a Client or an address, not {type(scheduler).__name__}"
            )
        self._scheduler = scheduler
        self._shards = shards

    def __repr__(self) -> str:
        return f"Cluster({self._scheduler!r}, shards={self._shards})"

    def _run(self, job: Job, running: RunOptions) -> Result:
        with needs("dask"):
            from distributed import as_completed

        if running.shard is not None:
            raise InputError("a cluster runs all the shards; leave out shard or cluster")
        # A dry run finds bad arguments before any worker is started.
        empty = Result(job(RunOptions(threads=1, shard=f"1/{self._shards}", dry=True)))
        store = _ShardStore(running.checkpoint, empty, self._shards)
        report = running.progress or (lambda done, total: None)
        report(len(store.parts), self._shards)
        if missing := store.missing():
            threads = 1 if running.threads is None else running.threads
            play = partial(_play_shard, job, threads, self._shards)
            with self._client() as client:
                futures = client.map(play, missing, pure=False)
                try:
                    parts = dict(zip(futures, missing, strict=True))
                    for future in as_completed(futures, loop=client.loop):
                        store.add(parts[future], future.result())
                        # Otherwise Dask would play it again if its worker died.
                        future.release()
                        report(len(store.parts), self._shards)
                finally:
                    client.cancel(futures)
        return merge(part for _, part in sorted(store.parts.items()))

    @contextmanager
    def _client(self) -> Iterator[Client]:
        """A client that is closed afterwards, unless it is the user's own."""
        from dask.system import CPU_COUNT
        from distributed import Client, LocalCluster

        if isinstance(self._scheduler, str):
            with Client(self._scheduler, set_as_default=False) as client:
                yield client
        elif self._scheduler is not None:
            yield self._scheduler
        else:
            local = LocalCluster(
                host="127.0.0.1",
                n_workers=min(self._shards, CPU_COUNT),
                threads_per_worker=1,
                # Even without a dashboard Dask answers HTTP, by default on a fixed port.
                dashboard_address=None,
                scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
            )
            with local, Client(local, set_as_default=False) as client:
                yield client


def _play_shard(job: Job, threads: int, shards: int, part: int) -> Result:
    return Result(job(RunOptions(threads=threads, shard=f"{part}/{shards}")))


class _ShardStore:
    """The finished shards by number, which are also saved if there is a folder."""

    def __init__(self, folder: PathLike | None, empty: Result, shards: int) -> None:
        self.parts: dict[int, Result] = {}
        self._shards = shards
        self._folder = None if folder is None else Path(folder)
        if self._folder is None:
            return
        if self._folder.is_file():
            raise InputError(f"{self._folder}: on a cluster the checkpoint is a folder, not a file")
        self._folder.mkdir(parents=True, exist_ok=True)
        # A result with no games lists every setting, so it identifies the run.
        identity = self._folder / "run.json"
        if not identity.exists() and not any(self._folder.glob("shard-*.json")):
            empty.save(identity)
        if not identity.exists() or Result.load(identity) != empty:
            raise InputError(
                f"{self._folder}: this checkpoint is from another run, or has another number of "
                "shards; it was left as it is"
            )
        for part in self.missing():
            if (file := self._folder / _file_name(part)).exists():
                self.parts[part] = Result.load(file)

    def missing(self) -> list[int]:
        return [part for part in range(1, self._shards + 1) if part not in self.parts]

    def add(self, part: int, result: Result) -> None:
        self.parts[part] = result
        if self._folder is not None:
            result.save(self._folder / _file_name(part))


def _file_name(part: int) -> str:
    return f"shard-{part}.json"

"""The shards of a run, on Dask."""

from __future__ import annotations

import operator
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, final

from ._errors import Error, InputError
from ._extras import needs
from ._job import Job, RunOptions
from ._result import Result, merge
from ._shards import ShardStore, play_shard

if TYPE_CHECKING:
    from distributed import Client

_MAX_SHARDS = 100_000
_MAX_TASK_SECONDS = 24 * 60 * 60


@final
class Cluster:
    """Where a run is spread: pass it as `cluster=` to `fairness`, `arena` or `study`.

    `scheduler` is a Dask client or a scheduler's address. Without one, each run starts a local
    cluster. The run is cut into `shards` equal parts, whose number does not change the result. A
    task plays one for about `task_seconds` and returns its checkpoint, from which the next task
    goes on, so a shard may outlast any worker. It needs the extra `dask`.
    """

    __module__ = "digit_kings"

    def __init__(
        self, scheduler: Client | str | None = None, *, shards: int = 64, task_seconds: float = 120
    ) -> None:
        if not 1 <= operator.index(shards) <= _MAX_SHARDS:
            raise InputError(f"shards must be from 1 to {_MAX_SHARDS}, not {shards}")
        if not 0 < task_seconds <= _MAX_TASK_SECONDS:
            raise InputError(f"task_seconds must be above 0 and at most a day, not {task_seconds}")
        if not (scheduler is None or isinstance(scheduler, str) or hasattr(scheduler, "submit")):
            raise TypeError(
                f"a scheduler is a Client or an address, not {type(scheduler).__name__}"
            )
        self._scheduler = scheduler
        self._shards = shards
        self._task_seconds = task_seconds

    def __repr__(self) -> str:
        return f"Cluster({self._scheduler!r}, shards={self._shards})"

    def _run(self, job: Job, running: RunOptions) -> Result:
        with needs("dask"):
            from distributed import KilledWorker, as_completed

        if running.shard is not None:
            raise InputError("a cluster runs all the shards; leave out shard or cluster")
        # A dry run finds bad arguments before any worker is started.
        empty = Result(job(RunOptions(threads=1, shard=f"1/{self._shards}", dry=True)))
        store = ShardStore(running.checkpoint, empty, self._shards)
        report = running.progress or (lambda done, total: None)
        report(len(store.parts), self._shards)
        if missing := store.missing():
            threads = 1 if running.threads is None else running.threads
            play = partial(play_shard, job, threads, self._shards, self._task_seconds)
            with self._client() as client:
                begun = [store.unfinished.get(part) for part in missing]
                futures = client.map(play, missing, begun, pure=False)
                parts = dict(zip(futures, missing, strict=True))
                try:
                    for future in (completed := as_completed(futures, loop=client.loop)):
                        part = parts.pop(future)
                        outcome = future.result()
                        store.add(part, outcome)
                        # Otherwise Dask would play it again if its worker died.
                        future.release()
                        if isinstance(outcome, Result):
                            report(len(store.parts), self._shards)
                        else:
                            follow_up = client.submit(play, part, outcome, pure=False)
                            parts[follow_up] = part
                            completed.add(follow_up)
                except KilledWorker as error:
                    if store.folder is None:
                        store.save_to(tempfile.mkdtemp(prefix="kings-shards-", dir="."))
                    raise Error(
                        f"Dask gave up shard {part} of {self._shards}, since every worker that "
                        "played it died: look for a crash, too little memory, or workers that live "
                        f"less than task_seconds={self._task_seconds}. The games so far are kept; "
                        f"go on with checkpoint={str(store.folder)!r}"
                    ) from error
                finally:
                    client.cancel(list(parts))
        return merge(part for _, part in sorted(store.parts.items()))

    @contextmanager
    def _client(self) -> Iterator[Client]:
        """A client that is closed afterwards, unless it is the user's own."""
        import dask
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
            # Dask otherwise drops a worker that is restarting, and with none left the run hangs.
            patient = dask.config.set({"distributed.deploy.lost-worker-timeout": "1d"})
            with patient, local, Client(local, set_as_default=False) as client:
                yield client

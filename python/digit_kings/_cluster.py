"""The shards of a run, on Dask."""

from __future__ import annotations

import operator
import tempfile
import warnings
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, final

from ._errors import Error, InputError, needs
from ._native import write_file
from ._result import Result, merge
from ._types import Job, PathLike, Progress, RunOptions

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
            from distributed import KilledWorker
            from distributed.client import ClosedClientError
            from distributed.comm.core import CommClosedError

        if running.shard is not None:
            raise InputError("a cluster runs all the shards; leave out shard or cluster")
        # A dry run finds bad arguments before any worker is started.
        dry = RunOptions(1, shard=f"1/{self._shards}", dry=True)
        empty = Result(job(dry._replace(is_temporary=running.checkpoint is None)))
        store = ShardStore(running.checkpoint, empty, self._shards)
        report = running.progress or (lambda done, total: None)
        report(len(store.parts), self._shards)
        try:
            if store.missing():
                with self._client() as client:
                    self._play(client, job, running.threads, store, report)
        except KilledWorker as error:
            raise Error(
                "Dask gave up a shard, since every worker that played it died: look for a crash, "
                f"too little memory, or workers that live less than task_seconds="
                f"{self._task_seconds}. {store.keep()}"
            ) from error
        except (CancelledError, ClosedClientError, CommClosedError) as error:
            raise Error(
                f"Dask's scheduler was lost, or has cancelled the run. {store.keep()}"
            ) from error
        except BaseException:
            if store.folder is None and (store.parts or store.unfinished):
                warnings.warn(store.keep(), stacklevel=4)
            raise
        return merge(part for _, part in sorted(store.parts.items()))

    def _play(
        self, client: Client, job: Job, threads: int | None, store: ShardStore, report: Progress
    ) -> None:
        """Plays the shards that `store` lacks, and adds each task's outcome to it."""
        from distributed import as_completed

        threads = 1 if threads is None else threads
        play = partial(_play_shard, job, threads, self._shards, self._task_seconds)
        missing = store.missing()
        begun = [store.unfinished.get(part) for part in missing]
        parts = dict(zip(client.map(play, missing, begun, pure=False), missing, strict=True))
        try:
            for future in (completed := as_completed(list(parts), loop=client.loop)):
                part, outcome = parts.pop(future), future.result()
                store.add(part, outcome)
                # Otherwise Dask would play it again if its worker died.
                future.release()
                if isinstance(outcome, Result):
                    report(len(store.parts), self._shards)
                else:
                    follow_up = client.submit(play, part, outcome, pure=False)
                    parts[follow_up] = part
                    completed.add(follow_up)
        finally:
            # Dask cancels a task that nobody wants. Unlike `cancel`, this waits for no scheduler.
            for future in parts:
                future.release()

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


def _play_shard(
    job: Job, threads: int, shards: int, seconds: float, part: int, checkpoint: str | None
) -> Result | str:
    """A worker's task. Returns the shard's result, or its checkpoint's text if time ran out."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, _checkpoint_name(part))
        if checkpoint is not None:
            file.write_bytes(checkpoint.encode())
        shard = f"{part}/{shards}"
        result = Result(
            job(RunOptions(threads, file, shard, time_limit=seconds, is_temporary=True))
        )
        return file.read_bytes().decode() if result["partial"] else result


class ShardStore:
    """The shards that have come back, which are also saved if there is a folder."""

    def __init__(self, folder: PathLike | None, empty: Result, shards: int) -> None:
        #: The results of the finished shards, and the checkpoints of the others, by number.
        self.parts: dict[int, Result] = {}
        self.unfinished: dict[int, str] = {}
        self.folder = None if folder is None else Path(folder)
        self._empty, self._shards = empty, shards
        if self.folder is None:
            return
        if self.folder.is_file():
            raise InputError(f"{self.folder}: on a cluster the checkpoint is a folder, not a file")
        self.folder.mkdir(parents=True, exist_ok=True)
        # A result with no games lists every setting, so it identifies the run.
        identity = self.folder / "run.json"
        if not identity.exists() and not any(self.folder.glob("shard-*.json")):
            empty.save(identity)
        if identity.exists():
            difference = Result.load(identity)._results.difference(empty._results)
        else:
            difference = "it has shards but no run.json"
        if difference is not None:
            raise InputError(
                f"{self.folder}: this checkpoint is from another run, and was left as it is: "
                f"{difference}"
            )
        for part in self.missing():
            if (file := self.folder / _result_name(part)).exists():
                self.parts[part] = Result.load(file)
            elif (file := self.folder / _checkpoint_name(part)).exists():
                self.unfinished[part] = file.read_bytes().decode(errors="replace")

    def missing(self) -> list[int]:
        return [part for part in range(1, self._shards + 1) if part not in self.parts]

    def add(self, part: int, outcome: Result | str) -> None:
        if isinstance(outcome, Result):
            self.parts[part] = outcome
            self.unfinished.pop(part, None)
            if self.folder is not None:
                outcome.save(self.folder / _result_name(part))
                (self.folder / _checkpoint_name(part)).unlink(missing_ok=True)
        else:
            self.unfinished[part] = outcome
            if self.folder is not None:
                write_file(self.folder / _checkpoint_name(part), outcome)

    def keep(self) -> str:
        """Saves a failed run's games, in a new folder if it has none, and says how to go on."""
        if self.folder is None:
            self.folder = Path(tempfile.mkdtemp(prefix="kings-shards-", dir="."))
            self._empty.save(self.folder / "run.json")
            outcomes: dict[int, Result | str] = {**self.parts, **self.unfinished}
            for part, outcome in outcomes.items():
                self.add(part, outcome)
        return f"The games so far are kept; go on with checkpoint={str(self.folder)!r}"


def _result_name(part: int) -> str:
    return f"shard-{part}.json"


def _checkpoint_name(part: int) -> str:
    return f"checkpoint-{part}.json"

"""The shards of a run on a cluster: playing one for a while, and keeping what comes back."""

import tempfile
from pathlib import Path

from ._errors import InputError
from ._job import Job, RunOptions
from ._native import write_file
from ._result import Result
from ._types import PathLike


def play_shard(
    job: Job, threads: int, shards: int, seconds: float, part: int, checkpoint: str | None
) -> Result | str:
    """A worker's task. Returns the shard's result, or its checkpoint's text if time ran out."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, _checkpoint_name(part))
        if checkpoint is not None:
            file.write_bytes(checkpoint.encode())
        result = Result(job(RunOptions(threads, file, f"{part}/{shards}", time_limit=seconds)))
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
        if not identity.exists() or Result.load(identity) != empty:
            raise InputError(
                f"{self.folder}: this checkpoint is from another run, or has another number of "
                "shards; it was left as it is"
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

    def save_to(self, folder: PathLike) -> None:
        """Saves everything in an empty folder, for a run that was begun without one."""
        self.folder = Path(folder)
        self._empty.save(self.folder / "run.json")
        outcomes: dict[int, Result | str] = {**self.parts, **self.unfinished}
        for part, outcome in outcomes.items():
            self.add(part, outcome)


def _result_name(part: int) -> str:
    return f"shard-{part}.json"


def _checkpoint_name(part: int) -> str:
    return f"checkpoint-{part}.json"

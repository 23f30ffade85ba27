"""What an experiment finds."""

from __future__ import annotations

import io
import json
import os
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, final

from ._errors import needs
from ._native import Results
from ._types import PathLike

if TYPE_CHECKING:
    import pandas

#: The columns that hold a user's names, which may look like numbers or like "NA".
_NAME_COLUMNS = ("layout", "order", "agent", "rival", "name", "spec", "rules", "grid")
#: What the CSV puts before a name that a spreadsheet would run as a formula.
_FORMULA_ESCAPE = r"^'(?=\s*[=+\-@])"

_Table: TypeAlias = Literal["head_to_head", "times"]


@final
class Result(Mapping[str, Any]):
    """The result of `fairness`, `arena`, `rate`, `balance` or `study`.

    It prints as the program's table, and is a read-only mapping of its JSON document.
    """

    __module__ = "digit_kings"

    def __init__(self, _results: Results, /) -> None:
        if not isinstance(_results, Results):
            raise TypeError("a Result comes from a run, Result.load or Result.parse")
        self._results = _results

    @staticmethod
    def load(path: PathLike, /) -> Result:
        """Reads a file that `save` or the program's `--format json` wrote."""
        return Result(Results.load(path))

    @staticmethod
    def parse(text: str, /) -> Result:
        """Reads the text of `to_json`."""
        return Result(Results.parse(text))

    def save(self, path: PathLike, /) -> None:
        """Writes the JSON, or to a `.csv` file the CSV. It is replaced whole or not at all."""
        self._results.save(path)

    def to_json(self) -> str:
        """The very text that the program prints with `--format json`."""
        return self._results.json()

    def to_dict(self) -> dict[str, Any]:
        """The JSON document."""
        document: dict[str, Any] = json.loads(self.to_json())
        return document

    def to_csv(self, *, table: _Table | None = None) -> str:
        """The very text that the program prints with `--format csv`.

        `table="head_to_head"` gives each agent of an arena against each rival instead. `"times"`
        gives the wall and CPU seconds per move in an arena or `rate`. They are not stored, so they
        are blank in a result that was loaded or merged.
        """
        return self._results.csv() if table is None else self._results.arena_csv(table)

    def to_markdown(self) -> str:
        """The very text that the program prints with `--format markdown`."""
        return self._results.markdown()

    def to_frame(self, *, table: _Table | None = None) -> pandas.DataFrame:
        """The rows of `to_csv` as a data frame. It needs the extra `pandas`."""
        with needs("pandas"):
            import pandas

        frame = pandas.read_csv(
            io.StringIO(self.to_csv(table=table)),
            dtype=dict.fromkeys(_NAME_COLUMNS, str),
            keep_default_na=False,
            na_values=[""],
            low_memory=False,
        )
        for column in set(_NAME_COLUMNS).intersection(frame.columns):
            frame[column] = frame[column].fillna("").str.replace(_FORMULA_ESCAPE, "", regex=True)
        return frame

    def to_html(self) -> str:
        """The program's `--report`: one page that works offline."""
        return self._results.html()

    @cached_property
    def _document(self) -> dict[str, Any]:
        return self.to_dict()

    def __getitem__(self, key: str, /) -> Any:
        return self._document[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._document)

    def __len__(self) -> int:
        return len(self._document)

    def __eq__(self, other: object, /) -> bool:
        return self.to_json() == other.to_json() if isinstance(other, Result) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.to_json())

    def __repr__(self) -> str:
        return self._results.table().removesuffix("\n")

    def __reduce__(self) -> tuple[Any, ...]:
        return Result.parse, (self.to_json(),)


def merge(parts: Iterable[Result | PathLike], /) -> Result:
    """Joins the shards of a run, or their files, into the result of the whole run.

    Parts that are missing, doubled, unfinished or from another run are refused.
    """
    given = [parts] if isinstance(parts, str | os.PathLike | Result) else list(parts)
    paths = [part for part in given if not isinstance(part, Result)]
    if len(paths) == len(given):
        return Result(Results.merge_files(paths))
    loaded = [part if isinstance(part, Result) else Result.load(part) for part in given]
    return Result(Results.merge([part._results for part in loaded]))

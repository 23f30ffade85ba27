"""The exceptions. Their messages are those of the `kings` program."""

from collections.abc import Iterator
from contextlib import contextmanager


class Error(Exception):
    """Any failure that this package reports."""

    __module__ = "digit_kings"


class InputError(Error, ValueError):
    """An argument or a file is at fault. The program exits with status 2 for these."""

    __module__ = "digit_kings"


class IllegalMoveError(InputError):
    """The rules do not allow a move."""

    __module__ = "digit_kings"

    #: Why, as `View.why_illegal` says it.
    reason: str | None = None


class AgentError(Error):
    """An agent failed or broke the rules. If it raised an exception, that is the `__cause__`."""

    __module__ = "digit_kings"


@contextmanager
def needs(extra: str) -> Iterator[None]:
    """Around an import: says which extra installs what is missing."""
    try:
        yield
    except ModuleNotFoundError as error:
        advice = f"{error}; it comes with the extra digit-kings[{extra}]"
        raise ModuleNotFoundError(advice, name=error.name) from error

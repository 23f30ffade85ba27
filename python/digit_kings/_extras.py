"""Optional dependencies."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needs(extra: str) -> Iterator[None]:
    """Around an import: says which extra installs what is missing."""
    try:
        yield
    except ModuleNotFoundError as error:
        advice = f"{error}; it comes with the extra digit-kings[{extra}]"
        raise ModuleNotFoundError(advice, name=error.name) from error

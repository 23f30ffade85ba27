"""A study that is given as a dict, with the keys of a study's file."""

import json
import os
from collections.abc import Iterable, Mapping
from numbers import Integral, Real
from typing import Any

from . import _native
from ._errors import InputError
from ._native import Game, Layout, Rules
from ._types import AgentLike

_AGENT_KEYS = ("agent", "agents", "rival", "rivals")
_GRID_KEYS = ("grid", "grids")


def load_dict(study: Mapping[str, Any]) -> tuple[str, list[AgentLike]]:
    """The study as `_native.load_study` gives it, and the Python agents in it."""
    writer = _Writer()
    toml = writer.table(study)
    return _native.parse_study(toml, writer.labels, writer.layouts), writer.agents


class _Writer:
    """Writes TOML, in which a placeholder such as `<agent 0>` stands for each object."""

    def __init__(self) -> None:
        self.agents: list[AgentLike] = []
        #: What the result's rows call each of the agents.
        self.labels: list[str] = []
        self.layouts: list[Layout] = []

    def table(self, table: Mapping[str, Any]) -> str:
        """A key on each line, so that an error's line gives its key."""
        lines, grids = [], []
        for key, value in table.items():
            if value is None:
                continue
            if key in _GRID_KEYS:
                grids += [value] if isinstance(value, Mapping) else list(value)
                continue
            if key in _AGENT_KEYS and isinstance(value, Mapping):
                value = [self.agent(agent, name) for name, agent in value.items()]
            lines.append(self.entry(key, value))
        for grid in grids:
            if not isinstance(grid, Mapping):
                raise TypeError(f"a grid is a dict, not {type(grid).__name__}")
            lines += ["[[grid]]", self.table(grid)]
        return "\n".join(lines) + "\n"

    def entry(self, key: str, value: object) -> str:
        return f"{_string('pass' if key == 'pass_' else str(key))} = {self.value(key, value)}"

    def value(self, key: str, value: Any) -> str:
        # NumPy's arrays and numbers have a method `choose` too.
        if hasattr(value, "tolist"):
            value = value.tolist()
        elif hasattr(value, "choose") or hasattr(value, "choose_batch"):
            value = self.agent(value, None)
        elif isinstance(value, Layout | Game):
            value = self.layout(Layout(value))
        elif isinstance(value, Rules):
            defaults = Rules().to_dict()
            value = {key: to for key, to in value.to_dict().items() if to != defaults.get(key)}

        if isinstance(value, str | os.PathLike):
            return _string(os.fspath(value))
        if isinstance(value, bool):
            return json.dumps(value)
        if isinstance(value, Real):
            return str(int(value) if isinstance(value, Integral) else float(value))
        if isinstance(value, Mapping):
            return "{" + ", ".join(self.entry(*entry) for entry in value.items()) + "}"
        if isinstance(value, Iterable) and not isinstance(value, bytes | set | frozenset):
            return "[" + ", ".join(self.value(key, item) for item in value) + "]"
        raise TypeError(f"{key}: a study cannot take a value of the type {type(value).__name__}")

    def agent(self, agent: AgentLike, name: str | None) -> str:
        """A spec under its name, or the placeholder of a Python agent."""
        if isinstance(agent, str):
            return f"{name}={agent}"
        spec = getattr(agent, "spec", getattr(agent, "__name__", type(agent).__name__))
        label, number = spec if name is None else f"{name}={spec}", 1
        while label in self.labels and self.agents[self.labels.index(label)] is not agent:
            number += 1
            label = f"{name or spec.partition(':')[0]}-{number}={spec}"
        if label not in self.labels:
            self.agents.append(agent)
            self.labels.append(label)
        return f"<agent {self.labels.index(label)}>"

    def layout(self, layout: Layout) -> str:
        """The placeholder of a layout."""
        for other in self.layouts:
            if other.name == layout.name and other != layout:
                raise InputError(f"two layouts are named {layout.name!r}; give each its own name")
        self.layouts.append(layout)
        return f"<layout {len(self.layouts) - 1}>"


def _string(text: str) -> str:
    # JSON's escapes are TOML's, which also needs one for the character DEL.
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")

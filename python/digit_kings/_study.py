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

_PLAYER_KEYS = ("agent", "agents", "rival", "rivals", "peer", "peers")
_GRID_KEYS = ("grid", "grids")


def load_dict(study: Mapping[str, Any]) -> tuple[str, dict[str, AgentLike]]:
    """The study as `_native.load_study` gives it, and its Python agents by their rows' names."""
    own = _OwnObjects()
    keys = json.dumps(own.plain("", study))
    return _native.parse_study(keys, list(own.layouts.values())), own.agents


class _OwnObjects:
    """Collects a study's agents and layouts, and leaves `{"own": NAME}` in place of each."""

    def __init__(self) -> None:
        self.agents: dict[str, AgentLike] = {}
        self.layouts: dict[str, Layout] = {}

    def plain(self, key: str, value: Any) -> Any:
        """The value of a key as data that JSON can hold."""
        # NumPy's arrays and numbers come first, since they also have a method `choose`.
        if hasattr(value, "tolist"):
            value = value.tolist()
        elif hasattr(value, "choose") or hasattr(value, "choose_batch"):
            return self.agent(value, None)
        elif isinstance(value, Layout | Game):
            return self.layout(Layout(value))
        elif isinstance(value, Rules):
            defaults = Rules().to_dict()
            value = {key: to for key, to in value.to_dict().items() if to != defaults.get(key)}

        if isinstance(value, Mapping):
            if key in _PLAYER_KEYS:
                return [self.agent(agent, name) for name, agent in value.items()]
            given = ((str(key), to) for key, to in value.items() if to is not None)
            return {"pass" if key == "pass_" else key: self.plain(key, to) for key, to in given}
        if isinstance(value, Iterable) and not isinstance(value, str | bytes | set | frozenset):
            return [self.plain(key, item) for item in value]
        if key in _GRID_KEYS:
            raise TypeError(f"a grid is a dict, not {type(value).__name__}")
        if isinstance(value, str | os.PathLike):
            return os.fspath(value)
        if isinstance(value, Integral):
            return value if isinstance(value, bool) else int(value)
        if isinstance(value, Real):
            return str(float(value))
        raise TypeError(f"{key}: a study cannot take a value of the type {type(value).__name__}")

    def agent(self, agent: AgentLike, name: str | None) -> str | dict[str, str]:
        """An agent's entry in the study. Different objects with one spec get numbered names."""
        if isinstance(agent, str):
            return f"{name}={agent}"
        spec = getattr(agent, "spec", getattr(agent, "__name__", type(agent).__name__))
        label, number = spec if name is None else f"{name}={spec}", 1
        while self.agents.setdefault(label, agent) is not agent:
            number += 1
            label = f"{name or spec.partition(':')[0]}-{number}={spec}"
        return {"own": label}

    def layout(self, layout: Layout) -> dict[str, str]:
        if self.layouts.setdefault(layout.name, layout) != layout:
            raise InputError(f"two layouts are named {layout.name!r}; give each its own name")
        return {"own": layout.name}

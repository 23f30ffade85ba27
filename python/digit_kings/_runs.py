"""The experiments. Their keywords are the program's flags, with the same defaults."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from numbers import Integral
from typing import Any

from . import _native
from ._cluster import Cluster
from ._errors import InputError
from ._native import Layout, Rules
from ._result import Result
from ._study import load_dict
from ._types import AgentLike, Job, LayoutLike, OrderLike, PathLike, Progress, RulesLike, RunOptions


def fairness(
    *layouts: LayoutLike,
    agent: AgentLike | Sequence[AgentLike] | None = None,
    games: int | None = None,
    rules: RulesLike | None = None,
    order: OrderLike | Sequence[OrderLike] | None = None,
    placements: int | None = None,
    tolerance: float | None = None,
    until_decided: bool = False,
    anytime: bool = False,
    explain: bool = False,
    seed: int = 1,
    move_timeout: float | None = None,
    start_timeout: float | None = None,
    threads: int | None = None,
    checkpoint: PathLike | None = None,
    shard: str | None = None,
    progress: Progress | None = None,
    cluster: Cluster | None = None,
) -> Result:
    """Measures each seat's chance when one agent plays every side, as `kings fairness` does.

    With no layout it runs the ten symmetric ones. `order` is one turn order or several: by default
    the layout's own, and `"lot"` unless symmetry proves that fair. `agent` is by default
    `"expert"`, and each agent of a list has a run of its own. `games` counts for each layout,
    order, agent and placement.
    """
    loaded = [Layout(layout) for layout in layouts]
    prepared = [layout._prepare(rules) for layout in loaded]
    rules_by_layout = [own for own, _ in prepared] or [Rules(*_as_list(rules))]
    is_one_order = isinstance(order, str) or any(isinstance(x, Integral) for x in _as_list(order))
    options = {
        "games": games,
        "order": [order] if is_one_order else order,
        "placements": placements,
        "tolerance": tolerance,
        "until_decided": until_decided,
        "anytime": anytime,
        "explain": explain,
        "seed": seed,
        "move_timeout": move_timeout,
        "start_timeout": start_timeout,
    }
    agents = _as_list(agent)
    job = partial(_native.fairness, loaded, rules_by_layout, agents, options)
    running = RunOptions(_threads(threads, agents), checkpoint, shard, progress)
    notes = [note for _, notes in prepared for note in notes]
    return _run(job, running, cluster, notes)


def arena(
    layout: LayoutLike,
    agents: Sequence[AgentLike] | Mapping[str, AgentLike],
    *,
    games: int | None = None,
    rules: RulesLike | None = None,
    order: OrderLike | None = None,
    lineup: Sequence[str] | None = None,
    anchor: str | None = None,
    tolerance: float | None = None,
    until_decided: bool = False,
    save: PathLike | None = None,
    league: PathLike | None = None,
    seed: int = 1,
    move_timeout: float | None = None,
    start_timeout: float | None = None,
    threads: int | None = None,
    checkpoint: PathLike | None = None,
    shard: str | None = None,
    progress: Progress | None = None,
    cluster: Cluster | None = None,
) -> Result:
    """Compares agents on shared deals, with the seats balanced, as `kings arena` does.

    `agents` is a list, or a dict by name. `lineup` names an agent for each side, and `save` is a
    file for every game's record. `league` is a folder that keeps the results by lineup: only the
    games that it lacks are played, and `games` counts for each lineup. `anchor` names the agent
    whose rating is fixed at 0.
    """
    if save is not None and cluster is not None:
        raise InputError("games cannot be saved on a cluster; leave out save or cluster")
    if league is not None and cluster is not None:
        raise InputError("a league cannot be played on a cluster; leave out league or cluster")
    named = list(agents.items()) if isinstance(agents, Mapping) else _unnamed(agents)
    loaded = Layout(layout)
    own, notes = loaded._prepare(rules)
    options = {
        "games": games,
        "order": order,
        "lineup": lineup.split(",") if isinstance(lineup, str) else lineup,
        "anchor": anchor,
        "tolerance": tolerance,
        "until_decided": until_decided,
        "save": save,
        "league": league,
        "seed": seed,
        "move_timeout": move_timeout,
        "start_timeout": start_timeout,
    }
    job = partial(_native.arena, loaded, own, named, options)
    players = [agent for _, agent in named]
    running = RunOptions(_threads(threads, players), checkpoint, shard, progress)
    return _run(job, running, cluster, notes)


def rate(
    agent: AgentLike,
    *,
    only: str | Sequence[str] | None = None,
    max_games: int | None = None,
    move_timeout: float | None = None,
    start_timeout: float | None = None,
    threads: int | None = None,
    checkpoint: PathLike | None = None,
    progress: Progress | None = None,
) -> Result:
    """Rates an agent on the standard benchmark, as `kings rate` does.

    `only` picks parts: `"accuracy"` and `"conversion"` are played on `8x8` with two seats, and
    `"pool"` with four. `max_games` caps each part, to try an agent out.
    """
    options = {
        "only": only.split(",") if isinstance(only, str) else only,
        "max_games": max_games,
        "move_timeout": move_timeout,
        "start_timeout": start_timeout,
    }
    running = RunOptions(_threads(threads, [agent]), checkpoint, None, progress)
    return Result(_native.rate(agent, options, running))


def study(
    file: PathLike | Mapping[str, Any],
    /,
    *,
    only: str | Sequence[str] | None = None,
    max_games: int | None = None,
    seed: int | None = None,
    allow_bots: bool = False,
    move_timeout: float | None = None,
    start_timeout: float | None = None,
    threads: int | None = None,
    checkpoint: PathLike | None = None,
    shard: str | None = None,
    progress: Progress | None = None,
    cluster: Cluster | None = None,
) -> Result:
    """Runs the grids of a study's file or of a built-in study, as `kings study` does.

    In place of a file it takes a dict with the same keys, which may also hold layouts, rules and
    agents of your own as objects. `agents` and `rivals` may be dicts by name.

    `only` picks grids by name, and `max_games` caps each row, to try a file out. The file's `exec:`
    agents start their programs only with `allow_bots`.
    """
    options = {
        "only": _as_list(only),
        "max_games": max_games,
        "seed": seed,
        "allow_bots": allow_bots,
        "move_timeout": move_timeout,
        "start_timeout": start_timeout,
    }
    loaded, own = load_dict(file) if isinstance(file, Mapping) else (_native.load_study(file), {})
    agents = list(own.values())
    job = partial(_native.study, loaded, list(own), agents, options)
    running = RunOptions(_threads(threads, agents), checkpoint, shard, progress)
    return _run(job, running, cluster, [])


def balance(
    layout: LayoutLike,
    *,
    agent: AgentLike | Sequence[AgentLike] | None = None,
    rules: RulesLike | None = None,
    simple: bool = False,
    out: PathLike | None = None,
    out_rules: PathLike | None = None,
    keep_seats: bool = False,
    holes: bool = False,
    lock: str | Sequence[str] | None = None,
    symmetry: str | None = None,
    apart: int | None = None,
    games: int | None = None,
    skilled_games: int | None = None,
    confirm: int | None = None,
    tolerance: float | None = None,
    seed: int = 1,
    move_timeout: float | None = None,
    start_timeout: float | None = None,
    threads: int | None = None,
    checkpoint: PathLike | None = None,
    progress: Progress | None = None,
) -> Result:
    """Searches for the layout that is fairest for all the agents, as `kings balance` does.

    `out` is a file for the layout. With `out_rules` the search may also change `sequence` and
    `capitals`, and writes the rules there. A file with other contents is kept as `NAME.1.EXT`.
    `lock` takes squares such as `"a1"` or `"d1:d6"`.

    With `simple` the layout stays, and the result ranks the `remedies` that a rule book can state
    in a sentence. Its `advice` is the best one's sentence, and `out_rules` gets that one's rules.
    """
    has_search_value = any(it is not None for it in (out, lock, symmetry, apart, skilled_games))
    if simple and (keep_seats or holes or has_search_value):
        raise InputError("simple keeps the layout, so it takes none of the search's options")
    loaded, agents = Layout(layout), _as_list(agent)
    own, notes = loaded._prepare(rules)
    for note in notes:
        warnings.warn(note, stacklevel=2)
    options = {
        "simple": simple,
        "out": out,
        "out_rules": out_rules,
        "keep_seats": keep_seats,
        "holes": holes,
        "lock": _as_list(lock),
        "symmetry": symmetry,
        "apart": apart,
        "games": games,
        "skilled_games": skilled_games,
        "confirm": confirm,
        "tolerance": tolerance,
        "seed": seed,
        "move_timeout": move_timeout,
        "start_timeout": start_timeout,
    }
    running = RunOptions(_threads(threads, agents), checkpoint, None, progress)
    results, warning = _native.balance(loaded, own, agents, options, running)
    if warning is not None:
        warnings.warn(warning, stacklevel=2)
    return Result(results)


def _as_list(value: Any) -> list[Any]:
    if value is None:
        return []
    return list(value) if isinstance(value, list | tuple) else [value]


def _unnamed(agents: Sequence[AgentLike]) -> list[tuple[str | None, AgentLike]]:
    return [(None, agent) for agent in ([agents] if isinstance(agents, str) else agents)]


def _threads(threads: int | None, agents: Iterable[AgentLike]) -> int | None:
    """One thread by default for Python agents, which share the GIL and may not be thread-safe."""
    has_python = any(not isinstance(agent, str) for agent in agents)
    return 1 if threads is None and has_python else threads


def _run(job: Job, running: RunOptions, cluster: Cluster | None, known: list[str]) -> Result:
    """Runs a job. The `known` notes become warnings at once, and the result's others afterwards."""
    for note in dict.fromkeys(known):
        warnings.warn(note, stacklevel=3)
    if cluster is None:
        result = Result(job(running))
    elif isinstance(cluster, Cluster):
        result = cluster._run(job, running)
    else:
        raise TypeError("cluster is a Cluster; write cluster=digit_kings.Cluster(client)")
    document = result._document
    parts = [document, *document.get("results", []), *document.get("grids", [])]
    for note in dict.fromkeys(note for part in parts for note in part.get("notes", [])):
        if note not in known:
            warnings.warn(note, stacklevel=3)
    return result

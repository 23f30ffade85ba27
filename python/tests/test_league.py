"""Leagues, sweeps, an arena's other tables, and studies that are given as dicts."""

import time
from pathlib import Path

import numpy as np
import pytest

import digit_kings as dk

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


class Picker:
    """Plays the legal move at an index."""

    moves = 0

    def __init__(self, index=0):
        self.index = index

    def choose(self, view, rng):
        Picker.moves += 1
        return view.legal_moves()[self.index]


def test_a_league_is_shared_with_the_program(kings):
    dk.arena("8x8", ["random", "greedy"], games=4, league="league")
    grown = dk.arena("8x8", ["greedy", "flat:sims=[1,2]", "random"], games=8, league=Path("league"))
    line = (
        "arena 8x8 --agent random --agent flat:sims=[2,1] --agent greedy --games 8 --league whole"
    )
    assert grown.to_json() == kings(line, "--format", "json", "--head-to-head", "pairs.csv")
    assert grown.to_markdown() == kings(line, "--format", "markdown")
    assert grown.to_csv(table="head_to_head") == Path("pairs.csv").read_text(encoding="utf-8")
    assert len(grown.to_frame(table="head_to_head")) == 12
    with pytest.raises(dk.InputError, match="seed is 1 there and 2 here"):
        dk.arena("8x8", ["random", "greedy"], league="whole", seed=2)


def test_a_league_asks_a_python_agent_only_for_new_games():
    agent = Picker()
    agent.spec = "Picker:1"
    first = dk.arena("9x6-duel", {"mine": agent, "random": "random"}, games=4, league="league")
    moves = Picker.moves
    again = dk.arena("9x6-duel", {"random": "random", "mine": agent}, games=4, league="league")
    assert again == first
    assert Picker.moves == moves
    assert again.to_csv(table="times") == first.to_csv(table="times")
    agent.spec = "Picker:2"
    with pytest.raises(dk.InputError, match='"mine" has changed'):
        dk.arena("9x6-duel", {"mine": agent, "random": "random"}, games=4, league="league")


def test_cpu_time_leaves_out_waiting():
    class Sleeper(Picker):
        def choose(self, view, rng):
            time.sleep(0.02)
            return super().choose(view, rng)

    result = dk.arena("9x6-duel", [Sleeper, "random"], games=2, rules={"round_limit": 3})
    sleeper = result.to_frame(table="times").iloc[0]
    assert sleeper.seconds_per_move >= 0.02 > 2 * sleeper.cpu_seconds_per_move > 0
    assert dk.Result.parse(result.to_json()).to_frame(table="times").seconds_per_move.isna().all()
    with pytest.raises(dk.InputError, match="only an arena"):
        dk.fairness("8x8", agent="greedy", games=10).to_csv(table="times")
    with pytest.raises(dk.InputError, match="head_to_head"):
        result.to_csv(table="pairs")


def test_a_sweep_stands_for_its_agents():
    sweep, listed = "flat:sims=[1,2]", ["flat:sims=1", "flat:sims=2"]
    assert dk.fairness("9x6-duel", agent=sweep, games=2) == dk.fairness(
        "9x6-duel", agent=listed, games=2
    )
    for agents, names in [
        (sweep, ["flat-1", "flat-2"]),
        ([f"f={sweep}"], ["f-1", "f-2"]),
        ({"a, b": f" f = {sweep}"}, ["a, b-1", "a, b-2"]),
    ]:
        rows = dk.arena("9x6-duel", agents, games=2)["agents"]
        assert [(row["name"], row["spec"]) for row in rows] == list(zip(names, listed, strict=True))


def test_a_dict_is_the_study_of_its_file():
    Path("tiny.txt").write_text("1..\n..2\n", encoding="utf-8")
    Path("study.toml").write_text(
        """
        title = "A \\"small\\" one, ü"
        games = 8
        layouts = ["9x6-duel", "tiny.txt"]
        values = "uniform"
        [[grid]]
        joker = [0, 50]
        pass = "free"
        tolerance = 0.1
        agents = ["g=greedy", "random"]
        [[grid]]
        measure = "arena"
        rules = ["default", { treaties = false }]
        """,
        encoding="utf-8",
    )
    first = {"joker": np.array([0, 50]), "pass_": "free", "tolerance": 0.1, "orders": None}
    study = {
        "grids": [
            {**first, "agents": ("g=greedy", "random")},
            {"measure": "arena", "rules": [dk.Rules(), dk.Rules(treaties=False)]},
        ],
        "title": 'A "small" one, ü',
        "games": 8,
        "layouts": [dk.Layout("9x6-duel"), Path("tiny.txt")],
        "values": "uniform",
    }
    assert dk.study(study).to_dict() == {**dk.study("study.toml").to_dict(), "study": "study"}


def test_a_study_plays_agents_of_ones_own():
    last = Picker(-1)
    common = {"layouts": "9x6-duel", "games": 20, "orders": "fixed"}
    grids = [
        {"agents": [Picker, last, "greedy", last]},
        {"measure": "arena", "agents": {"last": last, "g": "greedy"}, "rivals": Picker},
        {"measure": "course", "agents": last},
    ]
    result = dk.study({**common, "grid": grids})
    fairness, arena, _ = (grid["rows"] for grid in result["grids"])
    assert [row["agent"] for row in fairness] == ["Picker", "Picker-2=Picker", "greedy"]
    assert [(row["agent"], row["rival"]) for row in arena] == [
        ("last=Picker", "Picker"),
        ("g=greedy", "Picker"),
    ]
    for row, agent in zip(fairness, [Picker, last], strict=False):
        alone = dk.fairness("9x6-duel", agent=agent, games=20, order="fixed")["results"][0]
        assert row["detail"]["fairness"]["tallies"] == alone["tallies"]
    assert result["reproducible"]
    assert "Picker-2" in result.to_markdown()

    last.reproducible = False
    assert not dk.study({**common, "agents": last})["reproducible"]
    with pytest.raises(dk.AgentError) as failure:
        dk.study({**common, "agents": Picker(99)})
    assert isinstance(failure.value.__cause__, IndexError)


@pytest.mark.parametrize(
    ("study", "error", "words"),
    [
        ({"layouts": "8x8", "gmaes": 1}, dk.InputError, "^gmaes: .*games"),
        ({"grid": [{"agents": "gredy"}]}, dk.InputError, "^agents: .*greedy"),
        ({"agents": "exec:bot"}, dk.InputError, "runs a program"),
        ({"games": object()}, TypeError, "^games: "),
        ({"grids": ["8x8"]}, TypeError, "a grid is a dict"),
        ({"layouts": [dk.Layout.parse(t) for t in ("1.2", "1..2")]}, dk.InputError, "its own name"),
        ({}, dk.InputError, "nothing to run"),
    ],
)
def test_a_bad_dict_is_refused_by_its_key(study, error, words):
    with pytest.raises(error, match=words):
        dk.study(study)

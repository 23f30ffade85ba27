"""What the tests share. `KINGS` names the built program, which is the yardstick."""

import os
import subprocess
from pathlib import Path

import pytest

# The card variations, and the other boards that arrays can hold.
VARIATIONS = {
    "plain": ("8x8", {}),
    "holes": ("9x7-54", {"joker": 50}),
    "settlement": ("settlement", {}),
    "settlement-54": ("settlement-54", {"cards": "hidden"}),
    "random-placement": ("9x6", {"placement": "random"}),
    "face-down": ("8x8", {"cards": "hidden"}),
    "pairs": ("8x8", {"sides": "pairs"}),
    "weakness": ("8x8", {"contest": "weakness", "joker": 25}),
    "duel": ("9x6-duel", {"contest": "weakness"}),
    "one-king-each": ("8x7", {"seats": 2}),
    "border": ("9x9-sides", {"conquest": "border", "round_limit": 25}),
    "free-pass": ("10x6", {"pass": "free", "treaties": False, "strength": "leading"}),
    "all-at-once": (
        "settlement",
        {"cards": "hidden", "sides": "pairs", "contest": "weakness", "conquest": "border"},
    ),
    "empires": ("empires", {"width": 12, "height": 8, "players": 6}),
}


@pytest.fixture(params=VARIATIONS)
def variation(request):
    return VARIATIONS[request.param]


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


class Program:
    def __init__(self, path):
        self.path = path

    def run(self, line, *more):
        command = [self.path, *line.split(), *more]
        return subprocess.run(command, capture_output=True, check=False, timeout=300)

    def __call__(self, line, *more):
        """Its standard output."""
        done = self.run(line, *more)
        assert done.returncode == 0, done.stderr
        return done.stdout.decode()

    def refusal(self, line, *more):
        done = self.run(line, *more)
        assert done.returncode == 2, done.stderr
        return done.stderr.decode()


@pytest.fixture(scope="session")
def kings(pytestconfig):
    assert "KINGS" in os.environ, "set KINGS to the path of the built program"
    return Program(pytestconfig.invocation_params.dir / os.environ["KINGS"])


@pytest.fixture
def small_study():
    """A study whose layout and rules are files beside it."""
    folder = Path("plans")
    folder.mkdir()
    (folder / "ring.txt").write_text("1....\n.#.#.\n....2\n\nmy ring\n")
    (folder / "quick.toml").write_text('conquest = "border"\nround_limit = 6\n')
    (folder / "study.toml").write_text(
        """
        [[grid]]
        name = "own"
        layouts = ["ring.txt"]
        rules = ["quick.toml", "weakness"]
        values = "uniform"
        agents = ["random", "mcts:sims=10"]
        games = 60

        [[grid]]
        name = "skill"
        measure = "arena"
        layouts = ["8x8"]
        agents = ["greedy"]
        rivals = ["random"]
        games = 200

        [[grid]]
        name = "length"
        measure = "course"
        layouts = ["9x6"]
        agents = ["greedy"]
        treaties = [true, false]
        games = 200
        """
    )
    return "plans/study.toml"

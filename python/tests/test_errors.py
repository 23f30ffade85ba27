"""Mistakes become exceptions, in the program's words."""

import pickle
import subprocess
import sys
from pathlib import Path

import pytest

import digit_kings as dk


@pytest.mark.parametrize(
    ("call", "line"),
    [
        (lambda: dk.fairness("8x9"), "fairness 8x9"),
        (lambda: dk.fairness("twice.txt"), "fairness twice.txt"),
        (lambda: dk.fairness("no/file.txt"), "fairness no/file.txt"),
        (lambda: dk.fairness("8x8", games=0), "fairness 8x8 --games 0"),
        (lambda: dk.fairness("8x8", agent="gredy"), "fairness 8x8 --agent gredy"),
        (lambda: dk.fairness("8x8", order=[1, 2, 2, 4]), "fairness 8x8 --order 1,2,2,4"),
        (lambda: dk.fairness("8x8", threads=0), "fairness 8x8 --threads 0"),
        (lambda: dk.fairness("8x8", shard="3/2"), "fairness 8x8 --shard 3/2"),
        (lambda: dk.fairness("8x8", rules={"treaty": 0}), "fairness 8x8 --set treaty=0"),
        (lambda: dk.fairness("8x8", rules="weaknes"), "fairness 8x8 --rules weaknes"),
        (lambda: dk.arena("8x8", ["greedy"]), "arena 8x8 --agent greedy"),
        (lambda: dk.Game("9x6", rules={"joker": 25}), "deal 9x6 --set joker=25"),
        (lambda: dk.Game.load("illegal.json"), "replay illegal.json"),
        (lambda: dk.merge(["illegal.json"]), "merge illegal.json"),
        (lambda: dk.study("twice.txt"), "study twice.txt"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_message_is_the_programs(kings, call, line):
    Path("twice.txt").write_text("1..\n.2.\n..2\n")
    Path("illegal.json").write_text('{"grid": ["19@1 4 3 19@2"], "moves": ["annex c1"]}')
    with pytest.raises(dk.InputError) as caught:
        call()
    assert len(str(caught.value)) > 15
    assert str(caught.value) in kings.refusal(line)
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


@pytest.mark.parametrize(
    ("call", "kind", "words"),
    [
        (lambda: dk.fairness("8x8", games=-5), dk.InputError, "games: "),
        (lambda: dk.fairness("8x8", seed=2**64), dk.InputError, "seed: "),
        (lambda: dk.fairness("8x8", tolerance=float("nan")), dk.InputError, "tolerance"),
        (lambda: dk.fairness("8x8", move_timeout=-1), dk.InputError, "seconds above 0"),
        (lambda: dk.fairness("8x8", tolerance=1), dk.InputError, "tolerance: 1 is ambiguous"),
        (lambda: dk.fairness(8), TypeError, "a layout is .* not int"),
        (lambda: dk.fairness("8x8", rules=3), TypeError, "rules are .* not int"),
        (lambda: dk.fairness("8x8", agent=len), TypeError, "choose"),
        (lambda: dk.fairness("8x8", cluster="here"), TypeError, "Cluster"),
        (
            lambda: dk.arena("8x8", ["random"] * 2, save="a", checkpoint="./a"),
            ValueError,
            "replace",
        ),
        (lambda: dk.strength(-1), dk.InputError, "-1"),
        (lambda: dk.Rules()["treaty"], KeyError, "treaty"),
        (lambda: dk.Game("8x8").points(0), dk.InputError, "no seat 0, only 1 to 4"),
        (lambda: dk.Game("8x8").owner("z9"), dk.InputError, "z9 is not a cell"),
        (lambda: dk.Game("8x8").undo(), dk.InputError, "no move"),
        (lambda: dk.Game("8x8").finish("random", "greedy"), dk.InputError, "2 agents for 4"),
        (lambda: dk.Game("8x8").playout("mcts", dk.Rng(1)), dk.InputError, "a policy is"),
        (lambda: dk.Game("8x8").save("no/folder/game.json"), dk.Error, "game.json"),
        (lambda: dk.Rng(1).pick([]), IndexError, "nothing"),
        (lambda: dk.Result("result.json"), TypeError, "Result.load"),
    ],
)
def test_a_mistake_is_named(call, kind, words):
    with pytest.raises(kind, match=words):
        call()


def test_a_missing_extra_is_named():
    script = """
import sys
sys.modules.update(pandas=None, distributed=None, pettingzoo=None)
import digit_kings as dk
for call in [
    dk.fairness("8x8", games=10).to_frame,
    lambda: dk.fairness("8x8", cluster=dk.Cluster()),
    lambda: __import__("digit_kings.aec"),
]:
    try:
        call()
    except ImportError as error:
        print(str(error).split()[-1])
"""
    printed = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert printed == [f"digit-kings[{extra}]" for extra in ["pandas", "dask", "pettingzoo"]]

"""What a search of one's own needs: equality, keys, copies, queries and analyses."""

import copy
import json
import pickle

import numpy as np
import pytest

import digit_kings as dk


def position(grid, *moves, **rules):
    return dk.Game.parse(json.dumps({"rules": rules, "grid": grid, "moves": moves}))


def test_a_transposition_finds_its_entry_in_a_dict():
    grid = ["3 19@1 4 # 5 19@2 6"]
    one = position(grid, "annex a1", "annex e1", "annex c1")
    other = position(grid, "annex c1", "annex e1", "annex a1")
    table = {one.view(): "found"}
    for same in [other.view(), other.sample(dk.Rng(1)), pickle.loads(pickle.dumps(other)).view()]:
        assert table[same] == "found"
        assert same.key() == one.key()
    other.undo()
    assert other.view() not in table
    assert other.view() != one.view()
    assert other.key() != one.key()
    assert one.view() != "annex a1"


def test_a_game_equals_only_itself_and_stays_a_key_as_it_is_played():
    game, twin = dk.Game("8x8"), dk.Game("8x8")
    table = {game: "mine", twin: "yours"}
    assert game != twin
    assert game.view() != game
    assert game != game.view()
    game.play(game.legal_moves()[0])
    assert (table[game], table[twin]) == ("mine", "yours")


def test_only_a_position_depends_on_where_face_down_cards_lie():
    one, other = (position([f"19@1 {cards} 19@2"], cards="hidden") for cards in ["4 7", "7 4"])
    assert one.key() != other.key()
    assert len({one.view(), other.view()}) == 1
    assert one.view().key() == other.view().key()
    samples = {one.sample(dk.Rng(seed)) for seed in range(20)}
    assert {sample.key() for sample in samples} == {one.key(), other.key()}
    assert len(samples) == 2
    assert one.view() not in samples


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy])
def test_a_copy_is_equal_and_is_played_on_separately(duplicate):
    game = dk.Game("8x8", rules="hidden")
    assert duplicate(game.view()) == game.view()
    for original in [game, game.sample(dk.Rng(1))]:
        twin = duplicate(original)
        assert type(twin) is type(original)
        assert twin.key() == original.key()
        assert (twin == original) is (original is not game)
        twin.play(twin.legal_moves()[0])
        assert twin.key() != original.key()
        assert original.history == []


def test_the_queries_agree_with_owners_and_neighbours():
    game, rng, passes = dk.Game("8x8", rules={"pass": "free"}, seed=3), dk.Rng(1), 0
    while not game.is_over:
        for seat in game.order:
            owned = {cell for cell in game.board if game.owner(cell) == seat}
            near = {other for cell in owned for other in game.neighbours(cell)} - owned
            assert game.empire(seat) == owned
            assert game.frontier(seat) == {cell for cell in near if game.owner(cell) is None}
            rivals = {other for other in game.order if game.borders(seat, other)}
            assert rivals == {game.owner(cell) for cell in near} - {None}
        tied = [one["move"] for one in game.think("greedy", rng)["candidates"] if one["prior"]]
        assert sorted(tied) == sorted(game.greedy_moves())
        game.play(rng.pick(game.legal_moves()))
        passes = passes + 1 if game.history[-1] == "pass" else 0
        assert game.passes == passes
    assert "pass" in game.history
    assert game.greedy_moves() == []


def test_an_illegal_move_has_a_reason():
    game = position(["1@1 19@2", "3 4"])
    assert [game.why_illegal(move) for move in ["annex a2", "pass"]] == [None, "must_move"]
    with pytest.raises(dk.IllegalMoveError) as caught:
        game.play("attack 2")
    assert caught.value.reason == pickle.loads(pickle.dumps(caught.value)).reason == "too_weak"


class Analyses:
    def __init__(self, analysis):
        self.analysis = analysis

    def choose(self, view, rng):
        return self.analysis["move"]

    def analyse(self, view, rng):
        return self.analysis


def test_think_takes_the_analysis_of_ones_own_agent():
    game = position(["1@1 19@2", "3 4"])
    candidate = {"move": "annex a2", "visits": np.int64(3), "value": np.float32(0.5)}
    assert game.think(Analyses({"move": "annex a2", "candidates": [candidate]}), dk.Rng(1)) == {
        "move": "annex a2",
        "simulations": 0,
        "candidates": [{**candidate, "prior": None, "proven": False}],
    }
    theirs = game.think("mcts:sims=20", dk.Rng(1))
    assert game.think(Analyses(theirs), dk.Rng(1)) == theirs


def test_think_draws_from_the_generator_for_an_agent_that_only_chooses():
    class Uniform:
        def choose(self, view, rng):
            return rng.pick(view.legal_moves())

    game, ours, theirs = dk.Game("8x8"), dk.Rng(1), dk.Rng(1)
    for _ in range(8):
        assert game.think(Uniform, ours)["move"] == game.think("random", theirs)["move"]


@pytest.mark.parametrize(
    ("analysis", "words"),
    [
        ("annex a2", 'expected a dict with the key "move"'),
        ({}, "missing field `move`"),
        ({"move": "pass"}, "pass is not legal"),
        ({"move": "annex a2", "candidates": [{"move": "attack 2"}]}, "attack 2 is not legal"),
        ({"move": "annex a2", "candidates": [{"move": "annex a2", "score": 1}]}, "field `score`"),
        ({"move": "annex a2", "simulations": float("nan")}, "Out of range float"),
        ({"move": {"annex a2"}}, "only dicts, lists, text and numbers, not set"),
    ],
)
def test_a_wrong_analysis_is_an_error(analysis, words):
    with pytest.raises(dk.AgentError, match=words):
        position(["1@1 19@2", "3 4"]).think(Analyses(analysis), dk.Rng(1))

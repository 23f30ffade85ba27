"""Strength, rules, layouts and single games."""

import copy
import json
import pickle
from fractions import Fraction
from pathlib import Path
from xml.etree import ElementTree

import pytest

import digit_kings as dk

TINY = '{"grid": ["19@1 4 #", "7 0 19@2"]}'


def pickled(thing):
    return pickle.loads(pickle.dumps(thing))


@pytest.mark.parametrize("measure", ["actual", "absolute", "leading"])
def test_strength_is_the_programs(kings, measure):
    rows = json.loads(kings(f"strength 0 19 20 199 --set strength={measure} --format json"))
    assert len(rows["values"]) == 4
    for row in rows["values"]:
        expected = Fraction(row["numerator"], row["denominator"])
        assert dk.strength(row["points"], rules={"strength": measure}) == expected


def test_a_strength_of_ones_own_is_a_table():
    rules = dk.Rules(strength={points: Fraction(points % 10, 9) for points in range(50)})
    assert dk.strength(47, rules=rules) == Fraction(7, 9)
    assert pickled(rules) == rules != dk.Rules(strength={0: 1})
    with pytest.raises(dk.InputError, match="50"):
        dk.strength(50, rules=rules)
    with pytest.raises(dk.InputError, match="the strength table lacks"):
        dk.Game("8x8", rules=rules)


def test_changes_to_rules_apply_in_turn():
    Path("mine.toml").write_text("joker = 50\nqueen = 12\n")
    rules = dk.Rules("weakness", Path("mine.toml"), {"queen": 13}, pass_="free", deck=[1, 2])
    keys = ["contest", "joker", "queen", "pass", "deck"]
    assert [rules[key] for key in keys] == ["weakness", 50, 13, "free", [1, 2]]
    assert eval(repr(rules), {"Rules": dk.Rules}) == dk.Rules(rules.to_dict()) == rules
    assert len({rules, pickled(rules), dk.Rules()}) == 2
    assert all(dk.Rules(name).to_dict() for name in dk.Rules.builtin_names())


def test_pickling_leaves_a_default_round_limit_unset():
    assert dk.Rules(pickled(dk.Rules("border")), conquest="whole")["round_limit"] is None


def test_layouts_come_from_names_files_and_text(kings):
    Path("ring.txt").write_text("1..\n.#.\n..2\n")
    ring = dk.Layout(Path("ring.txt"))
    assert ring == dk.Layout.parse("1;.;.\n.;;.\n.;.;2") != dk.Layout("8x8")
    assert (ring.name, str(ring), ring.capitals()) == ("ring.txt", "1..\n.#.\n..2\n", ["a1", "c3"])
    assert len(ring.board) == 8
    assert ring.is_symmetric()
    assert not dk.Layout.parse("12.").is_symmetric()
    assert ring.capitals(rules={"placement": "random"}) is None
    assert f"{ring!r}\n" == kings("layouts ring.txt")


@pytest.mark.parametrize("name", dk.Layout.builtin_names())
def test_layouts_are_drawn_and_pickled(name):
    layout = dk.Layout(name)
    assert ElementTree.fromstring(layout._repr_svg_()).tag.endswith("svg")
    assert (pickled(layout), pickled(layout).name) == (layout, name)


def test_a_game_is_the_programs(kings, variation):
    layout, rules = variation
    settings = " ".join(f"--set {key}={value}" for key, value in rules.items())
    game = dk.Game(layout, rules=rules, seed=7, game=3, order="lot")
    flags = f"{layout} {settings} --seed 7 --game 3 --order lot"
    assert json.loads(game.to_json()) == json.loads(kings(f"deal {flags}"))

    kings(f"play {flags} --agent greedy --save played.json")
    twin = pickled(game)
    twin.finish("greedy")
    assert twin.history == dk.Game.load("played.json").history

    for chosen in twin.history[:9]:
        game.play(chosen)
    game.save("begun.json")
    seen = json.loads(kings("replay begun.json --format json"))
    seats = range(1, game.seats + 1)
    assert (game.seat, sorted(game.legal_moves())) == (seen["to_move"], sorted(seen["legal"]))
    assert [game.points(seat) for seat in seats] == seen["points"]
    assert [game.cells(seat) for seat in seats] == seen["cells"]
    assert f"{game}\n" == kings("replay begun.json")
    game.finish("greedy")
    assert (game.history, game.shares) == (twin.history, twin.shares)


def test_a_game_answers_questions():
    game = dk.Game.parse(TINY)
    assert (game.board, game.order) == (["a1", "b1", "a2", "b2", "c2"], [1, 2])
    game.play("annex b1")
    assert (game.owner("b1"), game.owner("b2"), game.value("b1")) == (1, None, 4)
    assert (game.strength(1), game.beats(2, 1), game.beats(1, 2)) == (Fraction(5, 18), True, False)
    assert (game.neighbours("b2"), game.capital(2)) == (["b1", "a2", "c2"], "c2")
    for chosen in ["annex b2", "annex a2", "attack 1"]:
        game.play(chosen)
    assert (game.is_over, game.shares, game.legal_moves()) == (True, [0, 1], [])
    assert (game.capital(1), game.beats(2, 1)) == (None, False)
    game.undo()
    assert (game.is_over, game.shares, game.round, len(game.history)) == (False, None, 1, 3)


@pytest.mark.parametrize("duplicate", [dk.Game.copy, copy.copy, copy.deepcopy, pickled])
def test_copies_are_played_on_separately(duplicate):
    game = dk.Game.parse(TINY)
    game.play("annex b1")
    other = duplicate(game)
    other.play("annex b2")
    assert (game.history, other.history) == (["annex b1"], ["annex b1", "annex b2"])
    assert dk.Game.parse(other.to_json()).history == other.history


def test_an_illegal_move_changes_nothing():
    game = dk.Game.parse(TINY)
    before = game.to_json()
    with pytest.raises(dk.IllegalMoveError, match="move 1"):
        game.play("annex b2")
    assert (game.to_json(), game.history) == (before, [])


def test_a_game_is_drawn():
    game = dk.Game("8x8")
    start = game._repr_svg_()
    game.finish("random", "greedy", "random", "greedy")
    assert ElementTree.fromstring(game.to_svg()).tag.endswith("svg")
    assert game.to_svg() != start
    assert "<html" in game.to_html()


def test_a_seed_gives_the_agents_other_chances():
    games = [dk.Game("8x8") for _ in range(3)]
    for game, seed in zip(games, [5, 5, 6], strict=True):
        game.finish("random", seed=seed)
    assert games[0].history == games[1].history != games[2].history


def test_thinking_is_the_programs(kings):
    game = dk.Game("8x8")
    game.save("game.json")
    thought = game.think("mcts:sims=200", dk.Rng(4))
    assert (
        thought["move"] == kings("think game.json --agent mcts:sims=200 --seed 4").splitlines()[-1]
    )
    assert sorted(row["move"] for row in thought["candidates"]) == sorted(game.legal_moves())


def test_a_setting_without_effect_is_a_warning_from_the_callers_line():
    for call in [
        dk.Game,
        lambda *layout, rules: dk.fairness(*layout, agent="greedy", rules=rules, games=10),
    ]:
        with pytest.warns(UserWarning, match="suit_order") as caught:
            call("8x8", rules={"suit_order": "cdhs"})
        assert [warning.filename for warning in caught] == [__file__]


def test_a_review_names_the_blunder_and_the_better_move() -> None:
    record = {"grid": ["19@1 1 19@2", "9 # 0"], "moves": ["annex b1", "attack 1"]}
    game = dk.Game.parse(json.dumps(record))
    review = game.review()
    assert (review["mistakes"], review["moves"][0]["best"]) == ([1], "annex a2")
    assert (review["accuracy"], review["moves"][0]["line"]) == ([0, 1], record["moves"])
    (attack,) = game.review(agent="solver", seats=[2])["moves"]
    assert (attack["number"], attack["proven"], attack["chances_after"]) == (2, True, [0, 1])
    with pytest.raises(dk.InputError, match="greedy cannot value"):
        game.review(agent="greedy")
    with pytest.raises(dk.InputError, match="no seat 3"):
        game.review(seats=[3])

"""Perfect play."""

import functools

import pytest

import digit_kings as dk

BOARD = dk.Layout.parse("1...\n...2")


@functools.cache
def minimax(view):
    """The shares under perfect play, by trying every move."""
    if view.is_over:
        return view.shares
    outcomes = []
    for move in view.legal_moves():
        after = view.sample(dk.Rng(1))
        after.play(move)
        outcomes.append(minimax(after.view()))
    return max(outcomes, key=lambda shares: shares[view.side(view.seat)])


def test_the_solution_is_that_of_minimax_and_perfect_players_reach_it():
    outcomes = set()
    for number in range(20):
        game = dk.Game(BOARD, rules={"values": "uniform", "round_limit": 5}, game=number)
        shares = game.solve()
        assert shares == minimax(game.view())
        game.finish("perfect")
        assert game.shares == game.solve() == shares
        outcomes.add(tuple(shares))
    assert outcomes >= {(1, 0), (0, 1)}


def test_a_tie_is_shared():
    assert dk.Game.parse('{"grid": ["19@1 19@2"]}').solve() == [0.5, 0.5]


def test_beyond_the_budget_nothing_is_guessed():
    assert dk.Game("9x6-duel").solve(nodes=10) is None


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: dk.Game("8x8").solve(), "two sides"),
        (lambda: dk.Game("9x6-duel", rules="hidden").view().solve(), "face up"),
        (lambda: dk.Game("9x6-duel").solve(nodes=0), "at least 1"),
    ],
)
def test_what_cannot_be_solved_is_refused(call, words):
    with pytest.raises(dk.InputError, match=words):
        call()


def test_fairness_solves_each_deal():
    rules = {"values": "uniform"}
    result = dk.fairness(BOARD, agent="perfect", rules=rules, games=16, order="fixed")["results"][0]
    solved = [dk.Game(BOARD, rules=rules, game=number).solve()[0] for number in range(16)]
    assert result["sides"][0]["share"] == sum(solved) / 16

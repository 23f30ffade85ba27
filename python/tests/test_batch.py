"""The batched environment, against single games and a plain reading of the documented arrays."""

import pickle
from itertools import takewhile

import numpy as np
import pytest

import digit_kings as dk
from digit_kings.rl import BatchEnv, Encoding


def plain_observation(game, observer):
    board, unseen = game.board, game.unseen()
    seats = [(observer - 1 + steps) % game.seats + 1 for steps in range(game.seats)]
    owners, capitals = [game.owner(cell) for cell in board], [game.capital(seat) for seat in seats]
    sign = -1 if game.rules["contest"] == "weakness" else 1
    lead = [sign * (game.strength(observer) - game.strength(seat)) for seat in seats]
    both_in = [game.cells(observer) > 0 and game.cells(seat) > 0 for seat in seats]
    fields = {
        "owner": [owner == seat for seat in seats for owner in owners],
        "value": [-1 if game.value(cell) is None else game.value(cell) for cell in board],
        "capital": [cell in capitals for cell in board],
        "row": [int(cell[1:]) - 1 for cell in board],
        "column": [ord(cell[0]) - ord("a") for cell in board],
        "unseen": (unseen + [-1] * (len(board) - len(unseen))) * (game.rules["cards"] == "hidden"),
        "cells": [game.cells(seat) for seat in seats],
        "points": [game.points(seat) for seat in seats],
        "beats": [((by > 0) - (by < 0)) * is_in for by, is_in in zip(lead, both_in, strict=True)],
        "turn": [game.order.index(seat) for seat in seats],
        "to_move": [seat == game.seat and not game.is_over for seat in seats],
        "round": [game.round],
        "passes": [len(list(takewhile("pass".__eq__, reversed(game.history))))],
    }
    if game.rules["sequence"] != "cycle":
        order, shift = game.order, game.round % game.seats
        if game.rules["sequence"] == "rotate":
            order = order[shift:] + order[:shift]
        elif game.round % 2 == 1:
            order = order[::-1]
        passers, earlier = set(), game.copy()
        while earlier.history[-1:] == ["pass"]:
            earlier.undo()
            passers.add(earlier.seat)
        fields["place"] = [order.index(seat) for seat in seats]
        fields["passed"] = [seat in passers for seat in seats]
        fields["passes"] = [len(passers)]
    return fields


def plain_moves(game):
    """The move of each action."""
    others = [(game.seat - 1 + steps) % game.seats + 1 for steps in range(1, game.seats)]
    targets = game.board if game.rules["conquest"] == "border" else others
    takers = others if game.rules["treaties"] and game.seats > 2 else []
    return [
        *(f"annex {cell}" for cell in game.board),
        *(f"attack {target}" for target in targets),
        *(f"give {cell} {seat}" for seat in takers for cell in game.board),
        "pass",
    ]


def test_the_encoding_is_as_documented(variation):
    layout, rules = variation
    encoding = pickle.loads(pickle.dumps(Encoding(layout, rules=rules)))
    game, rng = dk.Game(layout, rules=rules, order="lot"), dk.Rng(1)
    while True:
        observer = rng.below(game.seats) + 1
        observation = encoding.observation(game, seat=observer)
        fields = {name: observation[where].tolist() for name, where in encoding.fields.items()}
        assert fields == plain_observation(game, observer)
        moves, legal = plain_moves(game), game.legal_moves()
        assert encoding.mask(game).tolist() == [chosen in legal for chosen in moves]
        assert [encoding.to_action(game, chosen) for chosen in legal] == list(
            map(moves.index, legal)
        )
        assert [encoding.to_move(game, action) for action in range(len(moves))] == moves
        if game.is_over:
            break
        game.play(rng.pick(legal))


@pytest.mark.parametrize("sequence", ["snake", "rotate"])
def test_an_observation_holds_this_rounds_order_and_who_has_passed(sequence):
    rules = {"sequence": sequence, "pass": "free"}
    encoding, game, rng = Encoding("8x8", rules=rules), dk.Game("8x8", rules=rules), dk.Rng(1)
    while not game.is_over:
        observation = encoding.observation(game)
        fields = {name: observation[where].tolist() for name, where in encoding.fields.items()}
        assert fields == plain_observation(game, game.seat)
        is_passing = len(game.history) % 8 in (3, 4, 5)
        game.play("pass" if is_passing else rng.pick(game.legal_moves()))
    assert game.round > 4
    check_against_single_games("8x8", rules, order="lot")


def test_many_views_are_encoded_as_each_alone():
    encoding, views = Encoding("8x8"), [dk.Game("8x8", game=number) for number in range(3)]
    views[1].play(views[1].legal_moves()[0])
    assert np.array_equal(encoding.observations(views), list(map(encoding.observation, views)))
    assert np.array_equal(encoding.masks(views), list(map(encoding.mask, views)))
    first = encoding.masks(views).argmax(axis=1)
    assert encoding.to_moves(views, first) == [view.legal_moves()[0] for view in views]
    assert encoding.observations([]).shape == (0, encoding.observation_size)
    with pytest.raises(dk.InputError, match="2 actions for 3 views"):
        encoding.to_moves(views, [0, 1])


def check_against_single_games(layout, rules, order=None):
    rows, settings = 5, {"rules": rules, "order": order, "seed": 4}
    env = BatchEnv(layout, games=rows, **settings)
    encoding, step, numbers = env.encoding, env.reset(), list(range(rows))
    games = [dk.Game(layout, game=number, **settings) for number in numbers]
    while min(numbers) < 2 * rows:
        assert env.game_numbers.tolist() == numbers
        assert step.mover.tolist() == [game.seat - 1 for game in games]
        assert np.array_equal(step.observation, [encoding.observation(game) for game in games])
        assert np.array_equal(step.action_mask, [encoding.mask(game) for game in games])
        actions = env.baseline_actions("random")
        step = env.step(actions)
        for row, game in enumerate(games):
            game.play(encoding.to_move(game, actions[row]))
            shares = game.shares or [0] * game.sides
            rewards = [shares[game.side(seat + 1)] for seat in range(game.seats)]
            assert step.rewards[row].tolist() == np.float32(rewards).tolist()
            assert step.terminated[row] == game.is_over
            if game.is_over:
                numbers[row] += rows
                games[row] = dk.Game(layout, game=numbers[row], **settings)


def test_a_batch_plays_the_single_games(variation):
    check_against_single_games(*variation, order="lot")


def test_a_batch_starts_from_a_game_that_has_begun():
    game = dk.Game("8x8", rules={"pass": "free", "cards": "hidden"})
    game.play(game.legal_moves()[0])
    game.play("pass")
    check_against_single_games(game, None)


def test_greedy_is_the_stronger_baseline():
    env, won = BatchEnv("8x8", games=200, seed=1), np.zeros(4)
    step = env.reset()
    for _ in range(150):
        greedy, random = env.baseline_actions("greedy"), env.baseline_actions("random")
        step = env.step(np.where(step.mover == 2, greedy, random))
        won += step.rewards.sum(axis=0)
    assert won[2] > 0.35 * won.sum()


def test_reset_goes_on_to_new_games_unless_it_has_a_seed():
    env = BatchEnv("8x8", games=3, seed=2)
    first = env.reset().observation
    assert not np.array_equal(env.reset().observation, first)
    assert env.game_numbers.tolist() == [3, 4, 5]
    assert np.array_equal(env.reset(seed=2).observation, first)
    assert not np.array_equal(env.reset(seed=3).observation, first)


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda good: [*good[:2], 227], r"actions\[2\]: .*pass"),
        (lambda good: [*good[:2], 228], r"actions\[2\]: there is no action 228, only 0 to 227"),
        (lambda good: [*good[:2], -1], "no action -1"),
        (lambda good: good[:2], "2 actions for 3 games"),
        (lambda good: good / 1, "whole number"),
        (lambda good: [good], "shape"),
    ],
)
def test_a_bad_action_changes_no_game(spoil, words):
    env, untouched = (BatchEnv("8x8", games=3, seed=1) for _ in range(2))
    good = env.baseline_actions("random")
    with pytest.raises(dk.InputError, match=words):
        env.step(spoil(good))
    strided = np.repeat(good, 2)[::2]
    assert np.array_equal(env.step(strided).observation, untouched.step(good).observation)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: BatchEnv("8x8", games=0), "at least 1"),
        (lambda: BatchEnv("8x8", games=10**15), "limit"),
        (lambda: BatchEnv("empires", games=1), "set players"),
        (lambda: Encoding("9x6").observation(dk.Game("8x8")), "differs"),
        (lambda: Encoding("8x8").to_action(dk.Game("8x8"), "attack 1"), "attack 1"),
    ],
)
def test_what_arrays_cannot_hold_is_refused(call, words):
    with pytest.raises(dk.InputError, match=words):
        call()


def test_without_a_seed_each_batch_draws_its_own():
    envs = [BatchEnv("8x8", games=2) for _ in range(2)]
    first, second = (env.reset().observation for env in envs)
    assert not np.array_equal(first, second)
    assert np.array_equal(BatchEnv("8x8", games=2, seed=envs[0].seed).reset().observation, first)

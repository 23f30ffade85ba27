"""The Gymnasium environment."""

import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import digit_kings as dk
from digit_kings.gym import KingsEnv


def play(env, seed=None):
    """Plays one game as `greedy`, and returns its seat and its rewards."""
    (_, info), rewards, ended, rng = env.reset(seed=seed), [], False, dk.Rng(1)
    while not ended:
        game = env.game
        action = env.encoding.to_action(game, rng.pick(game.greedy_moves()))
        assert game.side(game.seat) == game.side(info["seat"])
        assert env.action_masks()[action]
        _, reward, ended, truncated, info = env.step(action)
        assert not truncated
        rewards.append(reward)
    return info["seat"], rewards


@pytest.mark.filterwarnings("error")
def test_gymnasiums_own_checker(variation):
    layout, rules = variation
    check_env(gymnasium.make("DigitKings-v0", layout=layout, rules=rules, order="lot").unwrapped)


@pytest.mark.parametrize("rules", [None, "pairs", "hidden"])
def test_the_last_reward_is_the_sides_share(rules):
    env, seats, total = KingsEnv(rules=rules, opponents="random"), set(), 0
    for number in range(30):
        seat, (*before, last) = play(env, None if number else 6)
        game, dealt = env.game, dk.Game("8x8", rules=rules, seed=6, game=number)
        for move in game.history:
            dealt.play(move)
        assert dealt.to_json() == game.to_json()
        assert not any(before)
        assert last == (game.shares[game.side(seat)] if game.is_over else 0)
        assert game.is_over or game.cells(seat) == 0
        seats, total = seats | {seat}, total + last
    assert seats == {1, 2, 3, 4}
    assert total > 15


@pytest.mark.parametrize("kind", ["greedy", "random"])
def test_the_baselines_shortcut_makes_their_own_moves(kind):
    short, plain = (KingsEnv(opponents=spec) for spec in (kind, f"named={kind}"))
    assert play(short, seed=2) == play(plain, seed=2)
    assert short.game.history == plain.game.history


def test_opponents_sit_in_their_order_after_the_learner():
    asked = []

    class Noting:
        def __init__(self, name):
            self.name = name

        def choose(self, view, rng):
            asked.append((view.seat, self.name))
            return view.legal_moves()[0]

    play(KingsEnv(seat=3, opponents=[Noting(name) for name in "abc"]), seed=1)
    assert set(asked) == {(4, "a"), (1, "b"), (2, "c")}


def test_an_illegal_action_forfeits_and_a_pickle_goes_on():
    env = KingsEnv(seat=2)
    env.reset(seed=1)
    twin = pickle.loads(pickle.dumps(env))
    for each in (env, twin):
        each.step(each.action_masks().argmax())
    assert env.game.history == twin.game.history
    _, reward, ended, _, info = env.step(env.encoding.actions["pass"].start)
    assert (reward, ended) == (0, True)
    assert info["illegal"].startswith("pass: ")
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)


@pytest.mark.filterwarnings("ignore:.*is enclosed")
def test_a_game_that_is_lost_before_the_first_turn_still_counts():
    env = KingsEnv(dk.Game.parse('{"grid": ["19@1 1@2"]}'), seat=2)
    seen, _ = env.reset(seed=1)
    (only,) = np.flatnonzero(seen["action_mask"])
    assert env.step(only)[1:3] == (0, True)


@pytest.mark.parametrize(
    "wrong", [{"seat": 0}, {"seat": 5}, {"opponents": ["greedy"]}, {"render_mode": "rgb_array"}]
)
def test_bad_arguments_are_refused(wrong):
    with pytest.raises(dk.InputError):
        KingsEnv(**wrong)


def test_vector_environments_run():
    envs = gymnasium.make_vec("digit_kings.gym:DigitKings-v0", 3, vectorization_mode="sync")
    seen, _ = envs.reset(seed=1)
    games = 0
    for _ in range(60):
        seen, _, ended, _, info = envs.step(seen["action_mask"].argmax(axis=1))
        assert "illegal" not in info
        games += ended.sum()
    assert games > 3

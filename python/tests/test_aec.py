"""The PettingZoo environment."""

import pickle

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test

import digit_kings as dk
from digit_kings import aec


# PettingZoo says these of every environment with action masks, and excuses its own by name.
@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy|space for each agent probably)")
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
@pytest.mark.filterwarnings("error")
def test_pettingzoos_own_tests(variation):
    layout, rules = variation
    api_test(aec.env(layout, rules=rules), num_cycles=200)
    seed_test(lambda: aec.env(layout, rules=rules, order="lot"), num_cycles=200)


def test_pettingzoos_test_of_rendering():
    render_test(aec.env)


def test_each_seat_collects_its_sides_share(variation):
    layout, rules = variation
    env, rng, collected = aec.env(layout, rules=rules), np.random.default_rng(1), {}
    env.reset(seed=6)
    game = dk.Game(layout, rules=rules, seed=6)
    for agent in env.agent_iter():
        seen, reward, ended, truncated, _ = env.last()
        collected[agent] = collected.get(agent, 0) + reward
        assert (ended, truncated) == (game.is_over, False)
        if ended:
            env.step(None)
            continue
        assert agent == f"seat_{game.seat}"
        assert [other for other in env.agents if env.observe(other)["action_mask"].any()] == [agent]
        action = rng.choice(np.flatnonzero(seen["action_mask"]))
        game.play(env.unwrapped.encoding.to_move(game, action))
        env.step(action)
    seats = range(1, game.seats + 1)
    assert collected == {f"seat_{seat}": game.shares[game.side(seat)] for seat in seats}
    assert env.unwrapped.game.to_json() == game.to_json()


def test_resets_go_through_the_games_of_a_seed():
    env = aec.env("8x8")
    env.reset(seed=8)
    env.reset()
    assert env.unwrapped.game.to_json() == dk.Game("8x8", seed=8, game=1).to_json()


def test_an_illegal_action_changes_nothing_and_a_pickle_goes_on():
    env = aec.KingsEnv("8x8")
    env.reset()
    env.step(env.observe("seat_1")["action_mask"].argmax())
    twin = pickle.loads(pickle.dumps(env))
    with pytest.raises(dk.IllegalMoveError):
        env.step(env.encoding.actions["pass"].start)
    for each in (env, twin):
        each.step(each.observe("seat_2")["action_mask"].argmax())
    assert env.game.history == twin.game.history
    assert len(env.game.history) == 2


def test_copies_that_are_never_seeded_deal_different_games():
    env = aec.env("8x8")
    copies = [pickle.loads(pickle.dumps(env)) for _ in range(2)]
    for copy in copies:
        copy.reset()
    assert copies[0].unwrapped.game.to_layout() != copies[1].unwrapped.game.to_layout()

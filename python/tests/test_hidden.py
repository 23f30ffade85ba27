"""Swapping two face-down cards changes nothing that a player gets."""

import json

import numpy as np
import pytest

import digit_kings as dk
from digit_kings import aec
from digit_kings.rl import BatchEnv

SWAPPED = ("c1", "c3")


def twins(cards="hidden"):
    def game(first, second):
        grid = [f"19@1 4 {first} 8 19@2", "7 0 3 11 6", f"19@3 5 {second} 1 19@4"]
        return dk.Game.parse(json.dumps({"rules": {"cards": cards}, "grid": grid}))

    return game(2, 15), game(15, 2)


def all_that_is_seen(view):
    sample = view.sample(dk.Rng(3))
    return (
        [(view.value(cell), view.owner(cell), sample.peek(cell)) for cell in view.board],
        (view.unseen(), view.legal_moves(), repr(view)),
        view.playout("greedy", dk.Rng(3)),
        view.think("mcts:sims=50", dk.Rng(3)),
    )


def test_views_and_pictures():
    first, second = twins()
    assert (first.peek("c1"), second.peek("c1"), first.value("c1")) == (2, 15, None)
    assert all_that_is_seen(first) == all_that_is_seen(second)
    assert all_that_is_seen(first.view()) == all_that_is_seen(second.view())
    assert first.to_svg() == second.to_svg()
    assert len({first.sample(dk.Rng(seed)).peek("c1") for seed in range(50)}) > 5


def test_an_agent_gets_a_view_alone():
    seen = []

    class Spy:
        def choose(self, view, rng):
            seen.append((type(view), all_that_is_seen(view), rng.word()))
            raise StopIteration

    for game in twins():
        with pytest.raises(dk.AgentError):
            game.finish(Spy)
    assert seen[0] == seen[1]
    assert seen[0][0] is dk.View


@pytest.mark.parametrize("seed", range(8))
def test_environments_differ_only_once_a_swapped_card_is_turned_up(seed):
    singles = [aec.env(game, render_mode="ansi") for game in twins()]
    batches = [BatchEnv(game, games=1, seed=1) for game in twins()]
    steps = [batch.reset() for batch in batches]
    for single in singles:
        single.reset(seed=1)

    def shown(env):
        views = [env.observe(agent) for agent in env.possible_agents]
        return [[part.tolist() for part in view.values()] for view in views], env.render()

    rng = np.random.default_rng(seed)
    while not any(singles[0].unwrapped.game.owner(cell) for cell in SWAPPED):
        assert shown(singles[0]) == shown(singles[1])
        assert all(np.array_equal(*parts) for parts in zip(*steps, strict=True))
        action = rng.choice(np.flatnonzero(steps[0].action_mask[0]))
        steps = [batch.step([action]) for batch in batches]
        for single in singles:
            single.step(action)
        if steps[0].terminated[0]:
            return
    assert shown(singles[0]) != shown(singles[1])
    assert not np.array_equal(steps[0].observation, steps[1].observation)


def test_open_cards_do_differ():
    first, second = (BatchEnv(game, games=1, seed=1).reset().observation for game in twins("open"))
    assert not np.array_equal(first, second)

"""Agents with `choose_batch` play the very games that they would play one at a time."""

import re

import numpy as np
import pytest

import digit_kings as dk
from digit_kings.rl import Encoding


class Uniform:
    spec = "random"

    def __init__(self, batch_size=5):
        self.batch_size = batch_size

    def choose_batch(self, views, rngs):
        assert len(views) <= self.batch_size
        return [rng.pick(view.legal_moves()) for view, rng in zip(views, rngs, strict=True)]


class Answers:
    def __init__(self, answer):
        self.answer = answer

    def choose_batch(self, views, rngs):
        return self.answer(len(views))


@pytest.mark.parametrize(("size", "threads"), [(1, None), (7, 3), (1000, None)])
def test_the_games_are_those_of_the_built_in_agent(size, threads, tmp_path):
    options = {"rules": {"cards": "hidden", "placement": "random"}, "placements": 3, "games": 8}
    ours = dk.fairness("8x8", agent=Uniform(size), threads=threads, **options)
    assert ours == dk.fairness("8x8", agent="random", **options)

    def arena(agent, file):
        result = dk.arena("8x8", [agent, "greedy"], games=24, threads=threads, save=file)
        return result, file.read_text()

    assert arena(Uniform(size), tmp_path / "ours") == arena("random", tmp_path / "theirs")


def test_a_single_game_asks_in_batches_of_one():
    ours, theirs = dk.Game("8x8"), dk.Game("8x8")
    ours.finish(Uniform)
    theirs.finish("random")
    assert ours.history == theirs.history


@pytest.mark.parametrize("container", [np.asarray, list])
def test_a_network_may_answer_with_actions(container):
    encoding, sizes = Encoding("8x8"), []
    # Whole numbers, so that no rounding depends on the size of the batch.
    shape = encoding.observation_size, encoding.action_count
    weights = np.random.default_rng(1).integers(-9, 10, shape)

    def best(observations, masks):
        return np.where(masks, observations @ weights, -(10**9)).argmax(axis=-1)

    class Single:
        spec = "network"

        def choose(self, view, rng):
            return encoding.to_move(view, best(encoding.observation(view), encoding.mask(view)))

    class Batched(Single):
        def choose_batch(self, views, rngs):
            sizes.append(len(views))
            return container(best(encoding.observations(views), encoding.masks(views)))

    assert dk.fairness("8x8", agent=Batched, games=20) == dk.fairness("8x8", agent=Single, games=20)
    assert max(sizes) == 20


def test_an_exception_names_the_game_in_which_it_arises():
    class Fussy(Uniform):
        def choose_batch(self, views, rngs):
            if any(view.points(view.seat) == 99 for view in views):
                raise ZeroDivisionError("99")
            return super().choose_batch(views, rngs)

    messages = set()
    for size in [1, 30]:
        with pytest.raises(dk.AgentError) as caught:
            dk.fairness("8x8", agent=Fussy(size), seed=5)
        assert isinstance(caught.value.__cause__, ZeroDivisionError)
        messages.add(str(caught.value))
    assert len(messages) == 1


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (lambda n: None, "must return a list or an array, with a move or an action for each view"),
        (lambda n: "pass", "for each view, not str"),
        (lambda n: [], "must give a move for each view, but gave 0 for 1"),
        (lambda n: ["pass"] * n, "broke the rules: pass is not legal"),
        (lambda n: ["go north"] * n, "is not a move"),
        (lambda n: np.zeros(n), "or an action's number, not float"),
        (lambda n: np.ones(n, bool), "or an action's number, not bool"),
        (lambda n: np.zeros((n, 3), int), "or an action's number, not list"),
        (lambda n: np.full(n, -1), "there is no action -1"),
        (lambda n: np.full(n, 9999), "there is no action 9999, only 0 to"),
    ],
)
def test_a_wrong_answer_is_an_error(answer, words):
    with pytest.raises(dk.AgentError, match=f"seed 1, game 0: move 1, seat 1.*{re.escape(words)}"):
        dk.fairness("8x8", agent=Answers(answer), games=8)


@pytest.mark.parametrize("size", [0, -1, 2.5, "many"])
def test_a_wrong_batch_size_is_an_error(size):
    with pytest.raises(dk.AgentError, match="batch_size is a whole number from 1"):
        dk.fairness("8x8", agent=Uniform(size))

"""Python classes as agents."""

import contextvars
import re
import threading
import traceback

import pytest

import digit_kings as dk


class Uniform:
    def choose(self, view, rng):
        return rng.pick(view.legal_moves())


class Answers:
    def __init__(self, answer):
        self.answer = answer

    def choose(self, view, rng):
        return self.answer


@pytest.mark.parametrize("threads", [None, 3])
def test_a_class_plays_the_very_games_of_the_built_in_agent_that_it_imitates(threads):
    ours = dk.fairness("8x8", agent=Uniform, games=100, rules="hidden", threads=threads)
    theirs = dk.fairness("8x8", agent="random", games=100, rules="hidden")
    assert ours.to_json() == theirs.to_json().replace('"agent": "random"', '"agent": "Uniform"')


def test_an_agent_can_ask_a_built_in_one():
    class Asks:
        spec = "greedy"

        def choose(self, view, rng):
            return view.think("greedy", rng)["move"]

    assert dk.arena("8x8", [Asks, "random"], games=8) == dk.arena(
        "8x8", ["greedy", "random"], games=8
    )


def test_an_agent_that_looks_ahead_beats_random():
    class Flat:
        def choose(self, view, rng):
            def worth(chosen):
                position = view.sample(rng)
                position.play(chosen)
                return sum(position.playout("random", rng)[view.side(view.seat)] for _ in range(10))

            return max(view.legal_moves(), key=worth)

    flat = dk.arena("8x8", [Flat, "random"], games=120)["agents"][0]
    assert flat["low"] > flat["par"]


class Remembers(Uniform):
    """Fails if it is carried to another seat or another game."""

    def __init__(self):
        self.seen = []

    def choose(self, view, rng):
        assert all(seat == view.seat and moves < len(view.history) for seat, moves in self.seen)
        self.seen.append((view.seat, len(view.history)))
        return super().choose(view, rng)


def test_each_side_of_each_game_has_its_own_copy():
    model = Remembers()
    assert dk.fairness("8x8", agent=model, games=10)["results"][0]["games"] == 10
    assert model.seen == []


def test_an_agent_with_reset_is_used_again():
    made = []

    class Reused(Remembers):
        def __init__(self):
            made.append(self)
            self.reset()

        def reset(self):
            self.seen = []

    dk.fairness("8x8", agent=Reused, games=20, order="fixed")
    assert 4 <= len(made) < 10


@pytest.mark.parametrize("threads", [1, 4])
def test_an_exception_comes_back_with_the_game_and_the_seed(threads):
    class Fussy(Uniform):
        def choose(self, view, rng):
            if view.points(view.seat) == 99:
                raise ZeroDivisionError(" ".join(view.history))
            return super().choose(view, rng)

    with pytest.raises(dk.AgentError) as caught:
        dk.fairness("8x8", agent=Fussy, seed=5, order="fixed", threads=threads)
    cause = caught.value.__cause__
    assert isinstance(cause, ZeroDivisionError)
    assert traceback.extract_tb(cause.__traceback__)[-1].name == "choose"

    number = int(re.search(r"seed 5, game (\d+)", str(caught.value))[1])
    game = dk.Game("8x8", seed=5, game=number)
    with pytest.raises(dk.AgentError) as again:
        game.finish(Fussy)
    assert str(again.value.__cause__) == str(cause)
    assert game.history == []


@pytest.mark.parametrize(
    ("answer", "words"),
    [("pass", "broke the rules"), ("go north", "is not a move"), (3, "must return a move")],
)
def test_a_bad_answer_is_an_error(answer, words):
    with pytest.raises(dk.AgentError, match=f"seed 1, game 0.*{words}"):
        dk.arena("8x8", [Answers(answer), "random"])


def test_failures_outside_choose_come_back_too():
    class Forgetful(Uniform):
        def reset(self):
            raise OSError("no memory")

    class Leaves:
        def choose(self, view, rng):
            raise SystemExit(3)

    with pytest.raises(dk.AgentError, match="in reset: the agent raised OSError: no memory"):
        dk.fairness("8x8", agent=Forgetful)
    with pytest.raises(dk.AgentError, match="missing 1 required positional argument"):
        dk.fairness("8x8", agent=Answers)
    with pytest.raises(SystemExit):
        dk.fairness("8x8", agent=Leaves)


def test_an_agent_may_say_that_it_is_not_reproducible():
    class Moody(Uniform):
        reproducible = False

    with pytest.warns(UserWarning, match="same seed"):
        assert not dk.arena("8x8", [Moody, "random"], games=4)["reproducible"]


@pytest.mark.parametrize(
    "call",
    [
        lambda agent: dk.fairness("8x8", agent=agent, games=2),
        lambda agent: dk.arena("8x8", [agent, "random"], games=4, threads=1),
        lambda agent: dk.study({"layouts": "8x8", "agents": agent, "games": 2}),
        lambda agent: dk.Game("8x8").finish(agent),
        lambda agent: dk.Game("8x8").think(agent, dk.Rng(1)),
    ],
)
def test_an_agent_runs_on_the_callers_thread(call):
    """`torch.no_grad()` is such thread-local state."""
    local, seen = threading.local(), set()
    local.mode = "no_grad"

    class Observant(Uniform):
        def __init__(self):
            self.reset()

        def reset(self):
            seen.add((threading.get_ident(), local.mode))

        def choose(self, view, rng):
            self.reset()
            return super().choose(view, rng)

    call(Observant)
    assert seen == {(threading.get_ident(), "no_grad")}


def test_on_several_threads_agents_run_side_by_side_in_the_callers_context():
    mode, local, threads = contextvars.ContextVar("mode"), threading.local(), []
    both = threading.Barrier(2, timeout=60)

    class Observant(Uniform):
        def choose(self, view, rng):
            assert mode.get() == "inference"
            if not hasattr(local, "session"):
                local.session = True
                threads.append(threading.get_ident())
                both.wait()
            return super().choose(view, rng)

    mode.set("inference")
    dk.fairness("8x8", agent=Observant, games=20, order="fixed", threads=2)
    assert len(threads) == 2


def test_ctrl_c_in_a_batch_is_not_taken_for_the_fault_of_one_game():
    class Interrupted:
        def choose_batch(self, views, rngs):
            if len(views) > 1:
                raise KeyboardInterrupt
            return [views[0].legal_moves()[0]]

    with pytest.raises(KeyboardInterrupt):
        dk.fairness("8x8", agent=Interrupted, games=8)

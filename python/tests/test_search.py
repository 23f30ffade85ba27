"""The search with a Python evaluator, its self-play, and the example that trains with them."""

import copy
import dataclasses
import json
import pickle
import runpy
from functools import partial
from pathlib import Path

import jax.numpy as jnp
import numpy as np
import pytest

import digit_kings as dk
from digit_kings.rl import Encoding, Samples, Search, self_play


def scrambled(observation, mask, seats=4):
    """Depends on all of its own row, and on nothing else: whole numbers add up in any order."""
    digest = observation.astype(np.int64) @ np.arange(1, observation.shape[1] + 1)[:, None]
    return digest * np.arange(mask.shape[1]) % 11 / 10, digest * np.arange(1, seats + 1) % 13 / 12


def joined(chunks):
    chunks, names = list(chunks), [field.name for field in dataclasses.fields(Samples)]
    return {name: np.concatenate([getattr(chunk, name) for chunk in chunks]) for name in names}


def test_samples_are_the_positions_of_real_games(variation):
    layout, rules = variation
    encoding = Encoding(layout, rules=rules)
    search = Search(partial(scrambled, seats=encoding.seats), sims=3)
    (samples,) = self_play(layout, search, games=2, seed=5, rules=rules, order="lot")
    assert np.allclose((samples.policy * samples.action_mask).sum(axis=1), 1)
    assert not samples.policy[~samples.action_mask].any()
    for number in range(2):
        game, movers = dk.Game(layout, rules=rules, order="lot", seed=5, game=number), []
        for row in np.flatnonzero(samples.game == number):
            assert np.array_equal(samples.observation[row], encoding.observation(game))
            assert np.array_equal(samples.action_mask[row], encoding.mask(game))
            movers.append(game.seat)
            game.play(encoding.to_move(game, samples.action[row]))
        shares = np.float32([game.shares[game.side(seat + 1)] for seat in range(game.seats)])
        outcomes = [np.roll(shares, 1 - mover) for mover in movers]
        assert np.array_equal(samples.outcome[samples.game == number], outcomes)


def test_self_play_depends_on_the_seed_and_not_on_the_batch():
    def play(seed, batch_size):
        search = Search(scrambled, sims=4, batch_size=batch_size)
        return joined(self_play("8x8", search, games=5, seed=seed))

    np.testing.assert_equal(play(1, 2), play(1, 256))
    assert not np.array_equal(play(1, 2)["action"], play(2, 2)["action"])


def test_experiments_batch_the_leaves_and_get_the_same_games():
    def run(batch_size):
        sizes = []

        def evaluator(observation, mask):
            sizes.append(len(mask))
            return scrambled(observation, mask)

        search = Search(evaluator, sims=4, batch_size=batch_size, name="own")
        arena = dk.arena("8x8", [search, "random"], games=8, rules={"cards": "hidden"}, threads=1)
        assert "own:version=2,sims=4" in arena.to_json()
        return (arena.to_json(), dk.fairness("8x8", agent=search, games=6).to_json()), max(sizes)

    (alone, one), (together, many) = run(1), run(64)
    assert alone == together
    assert one == 1 < many


def test_an_analysis_is_of_the_move_that_is_played():
    game, search = dk.Game("8x8"), pickle.loads(pickle.dumps(Search(scrambled, sims=20)))
    analysis = search.analyse(game, dk.Rng(1))
    assert analysis["move"] == search.choose(game, dk.Rng(1)) == analysis["candidates"][0]["move"]
    assert analysis["simulations"] == 20
    assert sorted(each["move"] for each in analysis["candidates"]) == sorted(game.legal_moves())
    assert analysis.keys() == game.think("expert", dk.Rng(1)).keys()
    assert copy.deepcopy(search) is search
    game.finish(Search(scrambled, sims=2))
    with pytest.raises(dk.InputError, match="over"):
        search.choose(game, dk.Rng(1))


def test_the_evaluator_sees_the_same_wherever_the_face_down_cards_lie():
    def seen(first, second):
        grid, rows = [f"19@1 {first} 8 19@2", f"7 0 {second} 6", "19@3 5 1 19@4"], []

        def evaluator(observation, mask):
            rows.extend(observation.tolist())
            return scrambled(observation, mask)

        game = dk.Game.parse(json.dumps({"rules": {"cards": "hidden"}, "grid": grid}))
        return Search(evaluator).analyse(game, dk.Rng(1)), rows

    assert seen(2, 15) == seen(15, 2)


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda p, v: None, r"a pair \(priors, values\), not NoneType"),
        (lambda p, v: (p, v, v), "not tuple of 3"),
        (lambda p, v: (v, p), r"priors must be floats of shape \(1, 228\), not float64 .*\(1, 4\)"),
        (lambda p, v: (p, v[:, 0]), r"values must be floats of shape \(1, 4\)"),
        (lambda p, v: (p.astype(int), v), "priors must be floats.*not int64"),
        (lambda p, v: (p, [[1], [1, 2]]), "values are not an array"),
        (lambda p, v: (p * np.nan, v), r"priors\[0, 1\] is NaN"),
        (lambda p, v: (p + np.inf, v), r"priors\[0, 1\] is inf"),
        (lambda p, v: (p - 2, v), "not logits"),
        (lambda p, v: (p, v * np.nan), r"values\[0, 0\] is NaN"),
        (lambda p, v: (p, v - 2), "not a share from 0 to 1"),
        (lambda p, v: 1 / 0, "the evaluator raised ZeroDivisionError"),
    ],
)
def test_a_bad_answer_is_explained_wherever_the_search_plays(spoil, words):
    search = Search(lambda *arrays: spoil(*scrambled(*arrays)), batch_size=1)
    for use in [
        lambda: search.choose(dk.Game("8x8"), dk.Rng(1)),
        lambda: list(self_play("8x8", search, games=1, seed=1)),
        lambda: dk.fairness("8x8", agent=search, games=2),
    ]:
        with pytest.raises(dk.AgentError, match=words):
            use()


def test_the_evaluators_exception_is_kept():
    def failing(exception):
        def evaluator(observation, mask):
            raise exception

        return self_play("8x8", Search(evaluator), games=1, seed=1)

    with pytest.raises(dk.AgentError) as raised:
        next(failing(KeyError("weights")))
    assert isinstance(raised.value.__cause__, KeyError)
    with pytest.raises(KeyboardInterrupt):
        next(failing(KeyboardInterrupt()))


def test_any_floats_in_any_order_will_do():
    def awkward(observation, mask):
        priors, values = scrambled(observation, mask)
        return [np.asfortranarray(np.where(mask, priors, np.nan)), values.tolist()]

    plain, other = (
        self_play("8x8", Search(e, sims=3), games=3, seed=1) for e in (scrambled, awkward)
    )
    np.testing.assert_equal(joined(plain), joined(other))


class Tensor:
    """Like PyTorch's bfloat16 with a gradient: NumPy can read it only after two conversions."""

    def __init__(self, array, obstacles=frozenset({"gradient", "bfloat16"})):
        self.array, self.obstacles = array, obstacles

    def is_floating_point(self):
        return True

    def detach(self):
        return Tensor(self.array, self.obstacles - {"gradient"})

    def cpu(self):
        return self

    def float(self):
        return Tensor(self.array, self.obstacles - {"bfloat16"})

    def __array__(self, dtype=None, copy=None):
        assert not self.obstacles
        return self.array


@pytest.mark.parametrize("convert", [partial(jnp.asarray, dtype=jnp.bfloat16), Tensor])
def test_bfloat16_will_do(convert):
    def exact(observation, mask):
        """Sixteenths need no rounding."""
        return [np.round(16 * part) / 16 for part in scrambled(observation, mask)]

    def converted(observation, mask):
        return [convert(part) for part in exact(observation, mask)]

    plain, other = (
        self_play("8x8", Search(e, sims=3), games=2, seed=1) for e in (exact, converted)
    )
    np.testing.assert_equal(joined(plain), joined(other))


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: Search(scrambled, sims=0), "sims must be a whole number from 1"),
        (lambda: Search(scrambled, batch_size=2.5), "batch_size must be"),
        (lambda: Search("expert"), "callable"),
        (lambda: Search(scrambled).choose_batch([dk.Game("8x8")], []), "0 generators for 1"),
        (lambda: self_play("8x8", scrambled, games=1, seed=1), r"Search\(evaluator\)"),
        (lambda: self_play("8x8", Search(scrambled), games=0, seed=1), "games must be"),
        (lambda: self_play("8x8", Search(scrambled), games=1, seed=1, temperature=np.nan), "NaN"),
        (lambda: self_play("empires", Search(scrambled), games=1, seed=1), "set players"),
    ],
)
def test_bad_arguments_are_refused_at_once(call, words):
    with pytest.raises((dk.InputError, TypeError), match=words):
        call()


def test_the_example_learns_from_a_tiny_run(monkeypatch, capsys):
    path = Path(__file__).parents[1] / "examples" / "alphazero.py"
    monkeypatch.setattr("sys.argv", [path.name, "--rounds", "1", "--games", "16"])
    example = runpy.run_path(str(path), run_name="__main__")
    assert "alphazero:version=2,sims=64" in capsys.readouterr().out
    # It starts with even priors, and has found out that an attack is usually good.
    game = dk.Game("8x8", seed=0)
    while not (attacks := [move for move in game.legal_moves() if "attack" in move]):
        game.play(game.legal_moves()[-1])
    candidates = Search(example["trained"], sims=1).analyse(game, dk.Rng(1))["candidates"]
    priors = {each["move"]: each["prior"] for each in candidates}
    others = [prior for move, prior in priors.items() if move not in attacks]
    assert min(priors[move] for move in attacks) > 10 * max(others)

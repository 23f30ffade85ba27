"""Trains a small network by self-play, as AlphaZero does, and measures it against `greedy`.

It needs the extra `jax`. The network never sees a game of `greedy`.
"""

import argparse
from collections import deque
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax
from numpy.typing import NDArray

import digit_kings as dk
from digit_kings.rl import Encoding, Samples, Search, self_play

LAYOUT = "8x8"
#: Each round trains for so many steps, on the last so many chunks of self-play.
STEPS, CHUNKS = 150, 8

FIELDS, START = Encoding(LAYOUT).fields, dk.Game(LAYOUT)
NEIGHBOURS = jnp.array(
    [[b in START.neighbours(a) for b in START.board] for a in START.board], float
)
STRENGTH = jnp.array([3 * float(dk.strength(points)) for points in range(420)])

Weights = dict[str, Any]


def features(observation: jax.Array) -> tuple[jax.Array, jax.Array, jax.Array]:
    """Inputs for the whole position, for annexing each cell, and for giving each cell away.

    Strength jumps about as points grow, which is hard to learn, so it is looked up. No input
    names a place on the board, so what is learnt in one corner holds in all.
    """
    points, value, size = (observation[:, FIELDS[name]] for name in ["points", "value", "cells"])
    # These are indexed by position, seat and cell. Seat 0 is to move.
    owned = observation[:, FIELDS["owner"]].reshape(len(points), 4, -1).astype(float)
    reach = jnp.minimum(owned @ NEIGHBOURS, 1)
    frontier = reach * (1 - owned.sum(axis=1, keepdims=True))
    now, after = STRENGTH[points][..., None], STRENGTH[points[..., None] + value[:, None]]
    best = (after * frontier).max(axis=2, keepdims=True)
    # These are indexed by position, seat and rival.
    borders, near = jnp.minimum(reach @ owned.mT, 1), jnp.minimum(frontier @ reach.mT, 1)
    beats, could_beat = jnp.sign(now - now.mT), jnp.sign(best - now.mT)

    counts = jnp.stack([size > 0, size / 16, frontier.sum(axis=2) / 8, points // 100], axis=2)
    digits = [jax.nn.one_hot(digit, 10) for digit in (points % 10, points // 10 % 10)]
    pairs = [borders, near, borders * beats, near * beats, near * could_beat]
    whole = jnp.concatenate([now, best, counts, *digits, *pairs], axis=2).reshape(len(points), -1)

    own, touches = after[:, :1], jnp.maximum(borders[:, 1:, :1], reach[:, 1:])
    leads = [touches * jnp.sign(own - theirs[:, 1:]) for theirs in (now, best)]
    last_digit = (points[:, :1] + value)[:, None] % 10 / 9
    annex = jnp.concatenate([own, last_digit, value[:, None] / 10, touches, *leads], axis=1).mT
    return whole, annex, STRENGTH[points[:, :1] - value]


def new_weights(rng: np.random.Generator) -> Weights:
    hidden = {"first": (184, 128), "second": (128, 64), "context": (64, 16), "cell": (12, 16)}
    heads = {"annex": (16, 1), "other": (64, 8), "value": (64, 4)}
    weights = {name: rng.normal(0, shape[0] ** -0.5, shape) for name, shape in hidden.items()}
    weights |= {name: np.zeros(shape) for name, shape in heads.items()}
    return {name: (jnp.array(part), jnp.zeros(part.shape[1])) for name, part in weights.items()}


def network(weights: Weights, observation: jax.Array) -> tuple[jax.Array, jax.Array]:
    """The logits of the actions, and of the seats' shares."""

    def layer(name: str, inputs: jax.Array) -> jax.Array:
        return inputs @ weights[name][0] + weights[name][1]

    whole, annex, give = features(observation)
    trunk = jax.nn.relu(layer("second", jax.nn.relu(layer("first", whole))))
    cells = jax.nn.relu(layer("cell", annex) + layer("context", trunk)[:, None])
    attack, taker, slope, pass_ = jnp.split(layer("other", trunk), [3, 6, 7], axis=1)
    gifts = (taker[..., None] + (slope * give)[:, None]).reshape(len(trunk), -1)
    logits = jnp.concatenate([layer("annex", cells)[..., 0], attack, gifts, pass_], axis=1)
    return logits, jnp.where(observation[:, FIELDS["cells"]] > 0, layer("value", trunk), -1e9)


@jax.jit
def predict(weights: Weights, observation: jax.Array, mask: jax.Array) -> list[jax.Array]:
    logits, values = network(weights, observation)
    return [jax.nn.softmax(logits, where=mask), jax.nn.softmax(values)]


def evaluate(weights: Weights, *arrays: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    # JAX compiles anew for each shape, so the rows are padded to a multiple of 64.
    rows = len(arrays[0])
    padded = [np.resize(array, (rows + -rows % 64, array.shape[1])) for array in arrays]
    priors, values = predict(weights, *padded)
    return np.asarray(priors)[:rows], np.asarray(values)[:rows]


def loss(weights: Weights, batch: list[jax.Array]) -> jax.Array:
    observation, mask, policy, outcome = batch
    logits, values = network(weights, observation)
    policy_loss = optax.softmax_cross_entropy(jnp.where(mask, logits, -1e9), policy)
    return (policy_loss + optax.softmax_cross_entropy(values, outcome)).mean()


def train(rounds: int, games: int) -> Weights:
    optimiser = optax.adamw(optax.cosine_decay_schedule(3e-3, rounds * STEPS, 0.05))

    @jax.jit
    def step(weights: Weights, state: Any, batch: list[jax.Array]) -> tuple[Weights, Any, Any]:
        error, gradient = jax.value_and_grad(loss)(weights, batch)
        updates, state = optimiser.update(gradient, state, weights)
        return optax.apply_updates(weights, updates), state, error

    rng = np.random.default_rng(1)
    weights = new_weights(rng)
    state, memory = optimiser.init(weights), deque[Samples](maxlen=CHUNKS)
    for number in range(1, rounds + 1):
        search = Search(partial(evaluate, weights), sims=16)
        memory.extend(self_play(LAYOUT, search, games=games, seed=number))
        names = ["observation", "action_mask", "policy", "outcome"]
        arrays = [np.concatenate([getattr(chunk, name) for chunk in memory]) for name in names]
        for rows in rng.integers(len(arrays[0]), size=(STEPS, 256)):
            weights, state, error = step(weights, state, [array[rows] for array in arrays])
        print(f"round {number} of {rounds}: loss {error:.2f}", flush=True)
    return weights


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=20, help="of self-play and training")
    parser.add_argument("--games", type=int, default=512, help="of each round and of the arena")
    options = parser.parse_args()
    trained = partial(evaluate, train(options.rounds, options.games))
    # Seed 0 has deals that no round of training had.
    agents: list[Search | str] = [Search(trained, sims=64, name="alphazero"), "greedy"]
    print(dk.arena(LAYOUT, agents, games=options.games, seed=0))

"""Steps a second of this package's environments, of Pgx's Othello and of PettingZoo's Connect Four.

These are different games, so the figures compare environments and not engines. It needs the
packages `pgx`, `pettingzoo` and `pygame`, and a release build of `digit_kings`.

Each environment plays uniformly random legal moves. Only its step is timed, with the observation
and the mask that it yields, and not the choice of the moves. Time is the CPU time of the process,
which is bound to one core. The environments take turns, round after round, so that a busy machine
slows them alike.
"""

import argparse
import os
import platform
import statistics
import time
from collections.abc import Callable
from importlib.metadata import version
from typing import Any, NamedTuple

import numpy as np

from digit_kings import aec
from digit_kings.rl import BatchEnv

#: A game of Othello has 60 moves, apart from passes and rare early ends.
STEPS = 60


class Entry(NamedTuple):
    name: str
    game: str
    batch: int
    #: The bytes of one observation and its mask.
    size: int
    #: Plays a round, and returns its steps a second.
    play: Callable[[], float]


def kings_batch(games: int) -> Entry:
    env = BatchEnv("8x8", games=games, seed=1)
    first = env.reset()
    # Games that start together are cheap in their first moves; these are spread over all phases.
    for _ in range(2 * STEPS):
        env.step(env.baseline_actions("random"))

    def play() -> float:
        spent = 0.0
        for _ in range(STEPS):
            actions = env.baseline_actions("random")
            start = time.process_time()
            env.step(actions)
            spent += time.process_time() - start
        return games * STEPS / spent

    size = first.observation[0].nbytes + first.action_mask[0].nbytes
    return Entry("digit_kings BatchEnv", "Kings 8x8", games, size, play)


def pgx_othello(games: int) -> Entry:
    """Pgx at its best: compiled beforehand, and never paying for a reset."""
    import jax
    import pgx

    jax.config.update("jax_platforms", "cpu")
    env = pgx.make("othello")
    init, step = jax.jit(jax.vmap(env.init)), jax.jit(jax.vmap(env.step))
    first = state = init(jax.random.split(jax.random.PRNGKey(1), games))
    rng, script = np.random.default_rng(1), []
    for _ in range(STEPS):
        mask = np.asarray(state.legal_action_mask)
        script.append(jax.numpy.asarray((mask * (1 + rng.random(mask.shape))).argmax(axis=1)))
        state = step(state, script[-1])
    jax.block_until_ready(state)

    def play() -> float:
        state, start = first, time.process_time()
        for actions in script:
            state = step(state, actions)
        jax.block_until_ready(state)
        return games * STEPS / (time.process_time() - start)

    size = first.observation[0].nbytes + first.legal_action_mask[0].nbytes
    return Entry("Pgx, jit and vmap", "Othello", games, size, play)


def one_at_a_time(name: str, game: str, env: Any) -> Entry:
    rng, steps = np.random.default_rng(1), 2000
    env.reset(seed=1)

    def play() -> float:
        seen, spent = env.last()[0], 0.0
        for _ in range(steps):
            action = rng.choice(np.flatnonzero(seen["action_mask"]))
            start = time.process_time()
            env.step(action)
            seen, _, ended, _, _ = env.last()
            if ended:
                env.reset()
                seen = env.last()[0]
            spent += time.process_time() - start
        return steps / spent

    return Entry(name, game, 1, sum(part.nbytes for part in env.last()[0].values()), play)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--batches", type=int, nargs="+", default=[256, 1024, 4096])
    parser.add_argument("--rounds", type=int, default=5)
    arguments = parser.parse_args()
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    from pettingzoo.classic.connect_four.connect_four import env as connect_four

    ours = [kings_batch(games) for games in arguments.batches]
    theirs = [pgx_othello(games) for games in arguments.batches]
    singles = [
        one_at_a_time("digit_kings aec", "Kings 8x8", aec.env("8x8")),
        one_at_a_time("PettingZoo", "Connect Four", connect_four()),
    ]
    rates: dict[Entry, list[float]] = {entry: [] for entry in ours + theirs + singles}
    for _ in range(arguments.rounds):
        for entry, measured in rates.items():
            measured.append(entry.play())

    print("| environment | game | batch | bytes a step | steps a second | range |")
    print("|---|---|--:|--:|--:|--:|")
    for entry, measured in rates.items():
        median, low, high = statistics.median(measured), min(measured), max(measured)
        figures = f"{entry.size:,} | {median:,.0f} | {low:,.0f} to {high:,.0f}"
        print(f"| {entry.name} | {entry.game} | {entry.batch} | {figures} |")
    best = [max(statistics.median(rates[entry]) for entry in side) for side in (ours, theirs)]
    print(f"\nEach at its best batch, BatchEnv makes {best[0] / best[1]:.1f} times Pgx's steps.")
    packages = ", ".join(f"{name} {version(name)}" for name in ["pgx", "jax", "pettingzoo"])
    print(f"The games differ. Python {platform.python_version()}, {packages}.")


if __name__ == "__main__":
    main()

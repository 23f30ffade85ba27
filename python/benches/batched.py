"""Moves a second of a small NumPy network, in a bare `BatchEnv` loop and through `fairness`.

Both play the network's best legal move, in batches of the same size. It needs a release build of
`digit_kings`. Time is the CPU time of the process, which is bound to one core. The two take turns,
round after round, so that a busy machine slows them alike.
"""

import argparse
import os
import statistics
import time

# NumPy reads this as it loads. Idle threads would spin, and count as CPU time.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np
from network import Network
from numpy.typing import NDArray

import digit_kings as dk
from digit_kings.rl import BatchEnv, Encoding

LAYOUT = "8x8"


class Policy:
    def __init__(self, rules: dict[str, str], batch_size: int) -> None:
        self.rules, self.batch_size = rules, batch_size
        self.encoding = Encoding(LAYOUT, rules=rules)
        self.network = Network(self.encoding)

    def best(self, observation: NDArray[np.int16], mask: NDArray[np.bool_]) -> NDArray[np.intp]:
        logits = np.where(mask, self.network.logits(observation), -np.inf)
        return np.asarray(logits.argmax(axis=1))

    def choose_batch(self, views: list[dk.View], rngs: list[dk.Rng]) -> NDArray[np.intp]:
        return self.best(self.encoding.observations(views), self.encoding.masks(views))


def through_fairness(policy: Policy, games: int) -> tuple[int, float]:
    """The moves of a run, and its moves a second."""
    start = time.process_time()
    result = dk.fairness(LAYOUT, agent=policy, rules=policy.rules, games=games, order="fixed")
    spent, row = time.process_time() - start, result["results"][0]
    moves = round(row["mean_moves"] * row["games"])
    return moves, moves / spent


def bare_loop(policy: Policy, moves: int) -> float:
    env = BatchEnv(LAYOUT, rules=policy.rules, games=policy.batch_size, order="fixed", seed=1)
    step, steps = env.reset(), max(1, moves // policy.batch_size)
    start = time.process_time()
    for _ in range(steps):
        step = env.step(policy.best(step.observation, step.action_mask))
    return steps * policy.batch_size / (time.process_time() - start)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--batches", type=int, nargs="+", default=[256, 1024])
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    print("| cards | batch | `BatchEnv`, moves a second | `fairness`, moves a second | ratio |")
    print("|---|--:|--:|--:|--:|")
    for cards in ["open", "hidden"]:
        for size in arguments.batches:
            policy, loops, runs = Policy({"cards": cards}, size), [], []
            for _ in range(arguments.rounds):
                moves, rate = through_fairness(policy, arguments.games)
                runs.append(rate)
                loops.append(bare_loop(policy, moves))
            loop, run = statistics.median(loops), statistics.median(runs)
            print(f"| {cards} | {size} | {loop:,.0f} | {run:,.0f} | {run / loop:.2f} |")


if __name__ == "__main__":
    main()

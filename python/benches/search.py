"""The part of its time that `rl.Search` spends in a small NumPy network.

It needs a release build of `digit_kings`. Time is the CPU time of the process, which is bound to
one core. Everything but the network's own call counts against it: the tree, the encoding, the
checks of the answer, and the games themselves.
"""

import argparse
import os
import statistics
import time

# Before NumPy starts its threads.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np
from network import Network
from numpy.typing import NDArray

import digit_kings as dk
from digit_kings.rl import Encoding, Search, self_play

LAYOUT = "8x8"


class TimedNetwork(Network):
    seconds, rows = 0.0, 0

    def __call__(
        self, observation: NDArray[np.int16], action_mask: NDArray[np.bool_]
    ) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        start = time.process_time()
        answer = super().__call__(observation, action_mask)
        self.seconds += time.process_time() - start
        self.rows += len(observation)
        return answer


def measure(use: str, games: int, sims: int) -> tuple[float, float]:
    """The network's part of the time, and the evaluations a second."""
    network = TimedNetwork(Encoding(LAYOUT))
    search, start = Search(network, sims=sims), time.process_time()
    if use == "fairness":
        dk.fairness(LAYOUT, agent=search, games=games, threads=1)
    else:
        for _ in self_play(LAYOUT, search, games=games, seed=1):
            pass
    seconds = time.process_time() - start
    return network.seconds / seconds, network.rows / seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=512)
    parser.add_argument("--sims", type=int, default=32)
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})

    print("| search through | time in the network | range | evaluations a second |")
    print("|---|--:|--:|--:|")
    for use in ["fairness", "self_play"]:
        runs = [measure(use, arguments.games, arguments.sims) for _ in range(arguments.rounds)]
        parts, rates = zip(*runs, strict=True)
        spread = f"{min(parts):.0%} to {max(parts):.0%}"
        part, rate = statistics.median(parts), statistics.median(rates)
        print(f"| `{use}` | {part:.0%} | {spread} | {rate:,.0f} |")


if __name__ == "__main__":
    main()

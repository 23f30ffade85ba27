"""The simulations a second of OpenSpiel's own C++ MCTS on Othello, for context.

Othello has a board and a length like those of Kings, but it is different work.
Needs `pip install open_spiel`.
"""

import statistics
import time

import pyspiel

SIMULATIONS = 1000


def rate(seed: int) -> float:
    """Searches the opening with one random playout a simulation."""
    game = pyspiel.load_game("othello")
    playouts = pyspiel.RandomRolloutEvaluator(1, seed)
    bot = pyspiel.MCTSBot(game, playouts, 1.4, SIMULATIONS, 1000, False, seed, False)
    start = time.perf_counter()
    bot.step(game.new_initial_state())
    return SIMULATIONS / (time.perf_counter() - start)


if __name__ == "__main__":
    low, median, high = statistics.quantiles(rate(seed) for seed in range(15))
    print(f"{median:,.0f} simulations a second (quartiles {low:,.0f} to {high:,.0f})")

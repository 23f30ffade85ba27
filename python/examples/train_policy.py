"""Trains a linear policy by REINFORCE against `random`, and measures it in the arena."""

import numpy as np
from numpy.typing import NDArray

import digit_kings
from digit_kings import Rng, View
from digit_kings.rl import BatchEnv, Encoding

LAYOUT, GAMES, UPDATES, STEPS, RATE = "8x8", 256, 20, 64, 4.0
# An annex's feature is the last two digits of the mover's points after it. The other three
# features stand for attack, give and pass.
FEATURES = 103


def features(encoding: Encoding, observations: NDArray[np.int16]) -> NDArray[np.int16]:
    """The one feature of each action in each game."""
    kinds = np.empty((len(observations), encoding.action_count), np.int16)
    points = observations[:, encoding.fields["points"]][:, :1]
    values = observations[:, encoding.fields["value"]]
    kinds[:, encoding.actions["annex"]] = (points + values) % 100
    for feature, kind in enumerate(["attack", "give", "pass"], 100):
        kinds[:, encoding.actions[kind]] = feature
    return kinds


def train(seed: int) -> NDArray[np.float64]:
    """The weight of each feature. The learner has one seat in each game, and `random` the rest."""
    env, rng = BatchEnv(LAYOUT, games=GAMES, seed=seed), np.random.default_rng(seed)
    encoding, step, weights = env.encoding, env.reset(), np.zeros(FEATURES)
    seats = np.arange(GAMES) % encoding.seats
    # For each game, the gradient of the log-probability of the learner's moves so far.
    traces = np.zeros((GAMES, FEATURES))
    for _ in range(UPDATES):
        gradient = np.zeros(FEATURES)
        for _ in range(STEPS):
            actions, own = env.baseline_actions("random"), np.flatnonzero(step.mover == seats)
            kinds = features(encoding, step.observation[own])
            chances = np.exp(weights)[kinds] * step.action_mask[own]
            chances /= chances.sum(axis=1, keepdims=True)
            actions[own] = (chances.cumsum(axis=1) > rng.random((len(own), 1))).argmax(axis=1)
            traces[own, kinds[np.arange(len(own)), actions[own]]] += 1
            row, legal = np.nonzero(chances)
            np.subtract.at(traces, (own[row], kinds[row, legal]), chances[row, legal])

            step = env.step(actions)
            ended = np.flatnonzero(step.terminated)
            gradient += (step.rewards[ended, seats[ended]] - 1 / encoding.seats) @ traces[ended]
            traces[ended] = 0
        weights += RATE * gradient / GAMES
    return weights


class Trained:
    """Plays the legal move of the greatest weight."""

    def __init__(self, weights: NDArray[np.float64]) -> None:
        self.weights, self.encoding = weights, Encoding(LAYOUT)

    def choose(self, view: View, rng: Rng) -> str:
        kinds = features(self.encoding, self.encoding.observation(view)[None])[0]
        scores = np.where(self.encoding.mask(view), self.weights[kinds], -np.inf)
        best = rng.pick(np.flatnonzero(scores == scores.max()).tolist())
        return self.encoding.to_move(view, best)


def main() -> digit_kings.Result:
    # The arena has another seed, and so deals that the policy has never seen.
    trained = Trained(train(seed=1))
    return digit_kings.arena(LAYOUT, [trained, "random"], games=2000, seed=2)


if __name__ == "__main__":
    print(main())

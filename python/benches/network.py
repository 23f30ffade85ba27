"""The small network of the benchmarks."""

import numpy as np
from numpy.typing import NDArray

from digit_kings.rl import Encoding

HIDDEN = 128


class Network:
    """One hidden layer of ReLUs with random weights, and a head each for the policy and values."""

    def __init__(self, encoding: Encoding) -> None:
        rng = np.random.default_rng(1)

        def layer(inputs: int, outputs: int) -> NDArray[np.float32]:
            return rng.normal(0, inputs**-0.5, (inputs, outputs)).astype(np.float32)

        # The observations are not scaled, so the first weights are.
        self.first = layer(encoding.observation_size, HIDDEN) / np.float32(8)
        self.policy = layer(HIDDEN, encoding.action_count)
        self.value = layer(HIDDEN, encoding.seats)

    def hidden(self, observation: NDArray[np.int16]) -> NDArray[np.float32]:
        return np.maximum(observation.astype(np.float32) @ self.first, np.float32(0))

    def logits(self, observation: NDArray[np.int16]) -> NDArray[np.float32]:
        return self.hidden(observation) @ self.policy

    def __call__(
        self, observation: NDArray[np.int16], action_mask: NDArray[np.bool_]
    ) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """As an evaluator. The search masks the priors and scales them itself."""
        hidden = self.hidden(observation)
        values = np.exp(hidden @ self.value)
        return np.exp(hidden @ self.policy), values / values.sum(axis=1, keepdims=True)

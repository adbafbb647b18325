"""A network for train.py that needs only NumPy: one hidden layer, trained with RMSProp."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


class Network:
    def __init__(self) -> None:
        chance = np.random.default_rng(0)
        self.first = chance.normal(0, 0.15, (6 * 7 * 2 + 1, 128)).astype(np.float32)
        self.second = chance.normal(0, 0.01, (128, 7 + 1)).astype(np.float32)
        self.squares = [np.zeros_like(self.first), np.zeros_like(self.second)]

    def forward(self, observations: Array) -> tuple[Array, Array, Array, Array]:
        """The inputs with a constant for the bias, the hidden layer, the priors and the values."""
        inputs = np.ones((len(observations), len(self.first)), np.float32)
        inputs[:, 1:] = observations.reshape(len(observations), -1)
        hidden = np.maximum(inputs @ self.first, 0)
        outputs = hidden @ self.second
        odds = np.exp(outputs[:, :7] - outputs[:, :7].max(axis=1, keepdims=True))
        return inputs, hidden, odds / odds.sum(axis=1, keepdims=True), np.tanh(outputs[:, 7])

    def evaluate(self, observations: Array, masks: Array) -> tuple[Array, Array]:
        return self.forward(observations)[2:]

    def learn(self, observations: Array, policies: Array, targets: Array, rate: float) -> None:
        inputs, hidden, priors, values = self.forward(observations)
        errors = np.column_stack([priors - policies, 2 * (values - targets) * (1 - values**2)])
        slopes = inputs.T @ (errors @ self.second.T * (hidden > 0)), hidden.T @ errors
        layers = self.first, self.second
        for weights, slope, square in zip(layers, slopes, self.squares, strict=True):
            square += 0.1 * (slope**2 - square)
            weights -= rate * slope / (np.sqrt(square) + 1e-6)

    def save(self, folder: Path) -> None:
        np.savez(folder / "network.npz", first=self.first, second=self.second)

"""Stand-ins for a network, and what they need."""

import numpy as np

from connect4 import Game, Rules, Solver

SMALL = Rules(columns=5, rows=4)


def blank(observations, masks):
    return np.ones(masks.shape), np.zeros(len(masks))


def scrambled(observations, masks):
    """An answer that differs from board to board. It is exact, whatever the batch."""
    cells = observations.reshape(len(masks), -1).astype(np.int64)
    weights = np.random.default_rng(1).integers(1 << 20, size=(cells.shape[1], masks.shape[1] + 1))
    numbers = (cells @ weights + weights[0] * 7) % 1009
    return (numbers[:, 1:] + 50) / 1024, numbers[:, 0] / 1024 - 0.5


def games_of(observations, rules):
    return [Game.from_observation(planes, rules) for planes in observations]


def truthful(rules):
    """Equal priors, and the outcome of perfect play as the value."""
    solver = Solver(rules)

    def evaluate(observations, masks):
        return masks, solver.score_batch(games_of(observations, rules), weak=True, jobs=1)

    return evaluate


class Watched:
    """Keeps the size of each batch that a network is given."""

    def __init__(self, network):
        self.network, self.sizes = network, []

    def __call__(self, observations, masks):
        self.sizes.append(len(masks))
        return self.network(observations, masks)

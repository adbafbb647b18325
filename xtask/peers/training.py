"""`Search` beside OpenSpiel's `MCTSBot`, batched grades, and the memory of self-play.

The network is the NumPy one of examples/alphazero, untrained, which must be on the path.
The argument is the number of rounds, of which the best counts.
"""

import resource
import sys
from collections.abc import Callable
from typing import Any

import numpy as np
import pyspiel
from numpy.typing import NDArray
from numpy_network import Network
from open_spiel.python.algorithms.mcts import MCTSBot, SearchNode
from rates import Run, compare, heading

import connect4

Array = NDArray[Any]
Evaluate = Callable[[Array, Array], tuple[Array, Array]]

SIMULATIONS = 200
GAMES = 512
EQUAL_PRIORS, NO_VALUES = np.full((GAMES, 7), 1 / 7, np.float32), np.zeros(GAMES, np.float32)


def free(observations: Array, masks: Array) -> tuple[Array, Array]:
    return EQUAL_PRIORS[: len(masks)], NO_VALUES[: len(masks)]


class SpielEvaluator:
    """Asks the network once for each board, as the evaluator of OpenSpiel's AlphaZero does."""

    def __init__(self, network: Evaluate) -> None:
        self.network = network
        self.answers: dict[str, tuple[list[float], float]] = {}

    def answer(self, state: Any) -> tuple[list[float], float]:
        if (board := str(state)) not in self.answers:
            planes = np.array(state.observation_tensor(), np.int8).reshape(1, 3, 6, 7)
            # OpenSpiel has the first player in plane 0, and the bottom row first.
            sides = [state.current_player(), 1 - state.current_player()]
            observations = planes[:, sides, ::-1].transpose(0, 2, 3, 1)
            priors, values = self.network(observations, np.array([state.legal_actions_mask()]))
            self.answers[board] = priors[0].tolist(), float(values[0])
        return self.answers[board]

    def evaluate(self, state: Any) -> list[float]:
        _, value = self.answer(state)
        return [value, -value] if state.current_player() == 0 else [-value, value]

    def prior(self, state: Any) -> list[tuple[int, float]]:
        priors, _ = self.answer(state)
        return [(action, priors[action]) for action in state.legal_actions()]


def mcts_bot(network: Evaluate, positions: list[str]) -> Run:
    rules, states = pyspiel.load_game("connect_four"), []
    for position in positions:
        states.append(rules.new_initial_state())
        for column in connect4.Game(position).moves:
            states[-1].apply_action(column)

    def run() -> int:
        evaluator = SpielEvaluator(network)
        bot = MCTSBot(rules, 1.5, SIMULATIONS, evaluator, child_selection_fn=SearchNode.puct_value)
        return sum(bot.mcts_search(state).explore_count for state in states)

    return run


def search(network: Evaluate, positions: list[str], at_once: int) -> Run:
    def run() -> int:
        # A new search has an empty cache.
        own = connect4.Search(network, simulations=SIMULATIONS)
        starts = range(0, len(positions), at_once)
        return sum(int(own.search(positions[at : at + at_once]).sum()) for at in starts)

    return run


def time_searches(network: Evaluate, rounds: int) -> None:
    # Few of these have a proof within reach, which would make simulations cheap.
    positions = connect4.sample_positions(4 * GAMES, plies=(4, 12), quiet=True, seed=1)
    few = positions[:64]
    heading("Simulations per second")
    for title, evaluate, own, at_once in [
        (f"The small network, {GAMES} games at once", network, positions, GAMES),
        ("The small network, one game at a time", network, few, 1),
        (f"A network that costs nothing, {GAMES} games at once", free, positions, GAMES),
    ]:
        compare(title, search(evaluate, own, at_once), mcts_bot(evaluate, few), rounds)


def time_grades(network: Evaluate, rounds: int) -> None:
    def singly(game: connect4.Game) -> int:
        mask = game.action_mask()
        priors, _ = network(game.observation()[None], mask[None])
        return int(np.where(mask, priors[0], -1).argmax())

    def grade(player: Callable[[connect4.Game], int], seeds: list[int]) -> Run:
        return lambda: connect4.grade(player, seed=seeds.pop(), jobs=1).positions

    heading("Positions graded per second")
    batched = connect4.batched(network)
    title = "`batched` beside one position at a time"
    connect4.grade_positions()
    compare(title, grade(batched, [0] * 4 * rounds), grade(singly, [0] * 4 * rounds), 4 * rounds)
    title = "The same in a first grade, which also solves the positions"
    compare(title, grade(batched, [1]), grade(singly, [2]), 1)


def grade_the_solvers_values() -> None:
    solver = connect4.Solver(memory_mb=256)

    def truthful(observations: Array, masks: Array) -> tuple[Array, Array]:
        games = map(connect4.Game.from_observation, observations)
        return masks, solver.score_batch(games, weak=True)

    print("\n| With the solver's values and equal priors | Best outcome kept |\n|---|---|")
    for simulations in 10, 50, SIMULATIONS:
        report = connect4.grade(connect4.Search(truthful, simulations=simulations))
        print(f"| {simulations} simulations | {report.kept_outcome:.1%} |", flush=True)


def measure_memory(network: Evaluate) -> None:
    unit = 1 if sys.platform == "darwin" else 1024
    print("\n| Games of self-play | Peak memory | Ratio to the first |\n|---|---|---|")
    first = 0
    for number in range(1, 41):
        connect4.self_play(network, GAMES, simulations=50, seed=number)
        if number in (4, 20, 40):
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit
            first = first or peak
            print(f"| {number * GAMES:,} | {peak / 1e6:.0f} MB | {peak / first:.2f}x |", flush=True)


def main(rounds: int) -> None:
    network = Network().evaluate
    # It comes first, since the peak is that of the whole process.
    measure_memory(network)
    time_searches(network, rounds)
    time_grades(network, rounds)
    grade_the_solvers_values()


if __name__ == "__main__":
    main(int(sys.argv[1]))

"""One hard position, split into tasks for a Ray cluster.

Every task asks whether a position's score reaches some value, and gives up after a while. A
question that was too hard is replaced by one for each move. The likeliest move is tried alone,
since it may settle the matter; once it has failed, all the others are tried at once.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from connect4_rs import _cluster
from connect4_rs._native import Game, Rules, Solver

# A task gets this many seconds at first, which is long beside the cost of sending it.
FIRST_SLICE = 4.0
# The share of a slice that the net gets to order the moves of a question that was too hard.
ORDERING_SHARE = 0.02


def solve(
    position: str | Game | Sequence[int],
    rules: Rules | None = None,
    *,
    weak: bool = False,
    memory_mb: int = 64,
    backend: _cluster.Backend = "local",
) -> int:
    """The score of one position, which `backend="ray"` splits over the whole cluster.

    Each worker has a table of `memory_mb`. With `weak`, only the sign of the score is found.
    """
    game = position if isinstance(position, Game) and rules is None else Game(position, rules)
    on_ray, solver = _cluster.uses_ray(backend), Solver(game.rules, memory_mb=memory_mb)
    try:
        return solver.score(game, weak=weak, timeout=FIRST_SLICE if on_ray else None)
    except TimeoutError:
        del solver

    def reaches(score: int) -> bool:
        return _Proof(game, score, memory_mb).run()

    # Each answer leaves the workers' tables well filled for the next one outwards.
    if reaches(1):
        score = 1
        while not weak and reaches(score + 1):
            score += 1
    else:
        score = 0
        while not (weak and score < 0) and not reaches(score):
            score -= 1
    return score


@dataclass(eq=False)
class _Question:
    game: Game
    score: int
    seconds: float
    answer: bool | None = None
    # The questions after each move, the likeliest best first. One "no" among them is a "yes" here.
    replies: list["_Question"] = field(default_factory=list)

    def open_leaves(self, seen: set["_Question"]) -> Iterator["_Question"]:
        """Settles what its replies decide, and gives the questions that are worth a task now."""
        if self.answer is not None or self in seen:
            return
        seen.add(self)
        if not self.replies:
            yield self
            return
        leaves = list(self.replies[0].open_leaves(seen))
        if self.replies[0].answer:
            leaves += [leaf for reply in self.replies[1:] for leaf in reply.open_leaves(seen)]
        answers = {reply.answer for reply in self.replies}
        if False in answers or answers == {True}:
            self.answer = False in answers
        else:
            yield from leaves


class _Proof:
    """The tree of one question. Orders of moves that lead to one board share their question."""

    def __init__(self, game: Game, score: int, memory_mb: int) -> None:
        self.root = _Question(game, score, FIRST_SLICE)
        self.memory_mb = memory_mb
        self.by_board: dict[bytes, _Question] = {}

    def run(self) -> bool:
        import ray

        attempt: Any = ray.remote(num_cpus=1, max_retries=_cluster.RETRIES)(_attempt)
        running: dict[Any, _Question] = {}
        try:
            while True:
                leaves = list(self.root.open_leaves(set()))
                if self.root.answer is not None:
                    return self.root.answer
                for task in [task for task, asked in running.items() if asked not in leaves]:
                    ray.cancel(task)
                    del running[task]
                for leaf in leaves:
                    if leaf not in running.values():
                        task = attempt.remote(leaf.game, leaf.score, leaf.seconds, self.memory_mb)
                        running[task] = leaf
                if running:
                    [done], _ = ray.wait(list(running))
                    self.note(running.pop(done), ray.get(done), len(leaves))
        finally:
            for task in running:
                ray.cancel(task)

    def note(self, question: _Question, result: bool | list[int], backlog: int) -> None:
        if isinstance(result, bool):
            question.answer = result
        elif backlog > 2 * _cluster.cores():
            # One worker's table serves a whole subtree best, so a busy cluster splits no further.
            question.seconds *= 2
        else:
            question.replies = [self.after(question, column) for column in result]

    def after(self, question: _Question, column: int) -> _Question:
        game = question.game.copy()
        game.play(column)
        board = min(game.grid().tobytes(), game.grid()[:, ::-1].tobytes())
        return self.by_board.setdefault(board, _Question(game, 1 - question.score, FIRST_SLICE))


def _attempt(game: Game, score: int, seconds: float, memory_mb: int) -> bool | list[int]:
    """The answer or, if time runs out, the columns in the order in which to try them."""
    solver = _cluster.solver(game.rules, memory_mb)
    try:
        return solver.reaches(game, score, timeout=seconds)
    except TimeoutError:
        columns = sorted(game.legal_columns, key=lambda own: abs(2 * own + 1 - game.rules.columns))
    try:
        estimates = solver.analyze(game, think=seconds * ORDERING_SHARE)["estimates"]
    except ValueError:
        # The net has not learned these rules.
        return columns
    return sorted(columns, key=lambda column: -estimates[column])

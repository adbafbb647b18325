"""Our players against the `negamax` agent of Kaggle's ConnectX, from the empty board.

The arguments are the players. The agent takes about a second for each game.
"""

import random
import sys
from types import SimpleNamespace

from kaggle_environments.envs.connectx.connectx import negamax_agent

import connect4

GAMES = 200
BOARD = SimpleNamespace(columns=7, rows=6, inarow=4)


class Negamax:
    def new_game(self, seed: int) -> None:
        # The agent breaks its ties with this generator.
        random.seed(seed)

    def __call__(self, game: connect4.Game) -> int:
        seen = SimpleNamespace(board=game.grid().ravel().tolist(), mark=game.to_move)
        return int(negamax_agent(seen, BOARD))


def main(players: list[str]) -> None:
    print("| Against `negamax` | Wins | Draws | Losses | Elo, with its 95% error |")
    print("|---|---|---|---|---|")
    for player in players:
        [row] = connect4.tournament([player, Negamax()], games=GAMES).pairings
        results = " | ".join(str(row[name]) for name in ("wins", "draws", "losses"))
        print(
            f"| `{player}` | {results} | {row['elo']:+.0f} ± {row['elo_error']:.0f} |", flush=True
        )


if __name__ == "__main__":
    main(sys.argv[1:])

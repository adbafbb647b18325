"""Plays where it adds most to its own lines, and takes most from the other player's."""

from typing import Any

from lines import lines_through


def agent(observation: Any, configuration: Any) -> int:
    board, columns = observation.board, configuration.columns

    def worth(column: int) -> float:
        cell = max(cell for cell in range(column, len(board), columns) if board[cell] == 0)
        total = 0.0
        for line in lines_through(cell, columns, configuration.rows, configuration.inarow):
            discs = [board[own] for own in line if board[own]]
            if len(set(discs)) < 2:
                total += 30 ** len(discs) * (8 if observation.mark in discs else 1)
        return total

    return max((column for column in range(columns) if board[column] == 0), key=worth)

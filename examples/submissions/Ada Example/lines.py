"""The lines of a board, which is a flat list with the top row first."""

from functools import cache


@cache
def lines_through(cell: int, columns: int, rows: int, length: int) -> list[list[int]]:
    row, column = divmod(cell, columns)
    found = []
    for down, right in [(0, 1), (1, 0), (1, 1), (1, -1)]:
        for start in range(1 - length, 1):
            places = [(row + n * down, column + n * right) for n in range(start, start + length)]
            if all(0 <= r < rows and 0 <= c < columns for r, c in places):
                found.append([r * columns + c for r, c in places])
    return found

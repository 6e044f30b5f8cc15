"""A bot that plays into a corner: pocket2048 selfplay --bot "python3 examples/bot.py"."""

import json
import sys
from itertools import groupby


def merges(board: list[list[int]], direction: str) -> int:
    """How many pairs of tiles merge in this move."""
    lines = board if direction in ("left", "right") else zip(*board)
    runs = (list(run) for line in lines for _, run in groupby(tile for tile in line if tile))
    return sum(len(run) // 2 for run in runs)


def choose(board: list[list[int]], legal: list[str]) -> str:
    """Left or down, whichever merges more. Otherwise right, and up only when nothing else moves."""
    safe = [direction for direction in ("left", "down") if direction in legal]
    return max(safe, key=lambda direction: merges(board, direction), default=legal[-1])


for line in sys.stdin:
    turn = json.loads(line)
    print(choose(turn["board"], turn["legal"]), flush=True)

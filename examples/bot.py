"""A bot that attacks when it can, and otherwise annexes the card that suits it best.

kings arena 8x8 --agent "exec:python3 examples/bot.py" --agent random
"""

import json
import random
import sys
from typing import Any


def fill(points: int) -> float:
    """Return the default strength: how full the digits of the points are."""
    return sum(map(int, str(points))) / (9 * max(2, len(str(points))))


def score(move: str, view: dict[str, Any]) -> float:
    """Rate a move such as "annex b1", "attack 2", "give b1 2" or "pass"."""
    verb, _, cell = move.partition(" ")
    if verb != "annex":
        return 2 if verb == "attack" else -1
    letters = cell.rstrip("0123456789")
    column = sum((ord(letter) - 96) * 26**place for place, letter in enumerate(letters[::-1]))
    value = view["values"][int(cell[len(letters) :]) - 1][column - 1]  # None if face down
    return 0 if value is None else fill(view["empires"][view["seat"] - 1]["points"] + value)


for line in sys.stdin:
    view = json.loads(line)
    if view["protocol"] != 1:
        sys.exit("this bot speaks protocol 1")
    random.Random(f"{view['seed']} {len(view['history'])}").shuffle(view["legal"])
    best = max(view["legal"], key=lambda move: score(move, view))
    print(json.dumps({"move": best}), flush=True)

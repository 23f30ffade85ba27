"""The games whose replay pages are tested."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from playwright.sync_api import Page

from support import Kings

GAMES = {
    "cards": "8x8 --agent greedy",
    "hidden": "9x9-sides --agent greedy --set cards=hidden",
    "border": "9x6 --agent random --set conquest=border --set round_limit=40",
    "pairs": "settlement --rules pairs --agent greedy --agent random",
    "empires": "empires --agent random",
}

# With the 1, seat 1 has 20 points, which are weaker than 19. With the 9 it would have been safe.
BLUNDER = {"grid": ["19@1 1 19@2", "9 # 0"], "moves": ["annex b1", "attack 1"]}


@cache
def replay(kings: Kings, name: str) -> Path:
    kings.run(f"play {GAMES[name]} --save {name}.json")
    kings.run(f"draw {name}.json --out {name}.html")
    return kings.folder / f"{name}.html"


def record(kings: Kings, name: str) -> dict[str, Any]:
    document: dict[str, Any] = json.loads(replay(kings, name).with_suffix(".json").read_text())
    return document


def played(page: Page) -> int:
    return int(page.locator("#slider").input_value())


def go_to(page: Page, moves: int) -> None:
    page.locator("#slider").fill(str(moves))

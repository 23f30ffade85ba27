"""The Play screen, used as a person would."""

import json
import re
from pathlib import Path
from typing import Any

import pytest
from playwright.sync_api import Locator, expect

from browsing import DESKTOP, PHONE, App

# Seat 1 has 28 points after a2, and after b1 only 20, next to seat 2.
TRAP = {"grid": ["19@1 1 19@2", "9 # 5"], "notes": {"agents": ["human", "greedy"]}}
OVER = re.compile("wins?$|^A tie")
# A person is to move, or the game waits for one, or it is over.
WAITING = """(after) => Number(document.querySelector(".game")?.dataset.moves ?? -1) > after
    && /^Your move|to move$|^You are out|wins?$|^A tie/
        .test(document.querySelector("h2").textContent)"""


def in_firefox_at(width: int) -> pytest.MarkDecorator:
    """Runs a test of `app` at both widths, but in Firefox, which is slow, at only one."""
    other = PHONE if width == DESKTOP else DESKTOP
    widths = [pytest.param(width, marks=pytest.mark.firefox), other]
    return pytest.mark.parametrize("app", widths, indirect=True)


def play_square(app: App, name: str) -> None:
    """A mouse needs one click. A finger's first tap only points."""
    square = app.page.locator(f"[data-square={name}]").first
    app.press_at(square)
    if app.page.evaluate("navigator.maxTouchPoints > 0"):
        expect(app.page.locator(".guide .moves")).to_contain_text(name)
        app.press_at(square)


class Player:
    def __init__(self, app: App) -> None:
        self.app, self.page = app, app.visit("#play")
        self.taps: bool = self.page.evaluate("navigator.maxTouchPoints > 0")
        self.status = self.page.locator(".status h2")
        self.guide = self.page.locator(".guide")
        self.result = self.page.get_by_role("region", name="Result")

    def choose(self, game: str = "Kings", seed: int = 7, **settings: str) -> None:
        """Fills in the form for a new game."""
        self.app.press(game)
        self.app.unfold("Settings")
        self.page.get_by_label("Seed", exact=True).fill(str(seed))
        for key, value in settings.items():
            field = self.page.locator(f"[name={key}]")
            if field.evaluate("(field) => field.tagName") == "SELECT":
                field.select_option(value)
            else:
                field.fill(value)
                field.blur()

    def variation(self, name: str) -> Locator:
        return self.page.get_by_role("checkbox", name=name)

    def seat(self, seat: int, player: str) -> None:
        self.page.get_by_label(f"Seat {seat}", exact=True).select_option(label=player)

    def start(self, game: str = "Kings", seed: int = 7, **settings: str) -> None:
        self.choose(game, seed, **settings)
        self.app.press("Start")
        expect(self.status).to_be_visible()

    def open(self, record: dict[str, Any]) -> None:
        self.app.upload("Open a record", "game.json", json.dumps(record))
        self.wait()

    def hurry(self) -> None:
        self.app.unfold("Players, pace and record")
        self.page.get_by_label("The computer moves without a pause").check()

    def wait(self, after: int = -1) -> None:
        self.page.wait_for_function(WAITING, arg=after)

    def moves(self) -> int:
        return int(self.page.locator(".game").get_attribute("data-moves") or "")

    def listed(self, move: str = "") -> Locator:
        return self.page.locator(".all-moves button" + (f"[data-move^='{move}']" if move else ""))

    def safe(self, move: str) -> Locator:
        return self.listed(move).filter(has_text="Safe.")

    def square(self, name: str) -> Locator:
        return self.page.locator(f"[data-square={name}]").first

    def play(self, move: Locator | str = "") -> None:
        """Plays the first listed move that begins so, and waits for the replies."""
        before = self.moves()
        self.app.press((self.listed(move) if isinstance(move, str) else move).first)
        self.wait(before)

    def play_on_board(self, square: str) -> None:
        before = self.moves()
        play_square(self.app, square)
        self.wait(before)

    def finish(self) -> None:
        """Plays the first listed move each turn, and watches the rest if conquered."""
        self.hurry()
        self.wait()
        while self.listed().count():
            # Unlike a second tap in one place, a key need not wait.
            before = self.moves()
            self.listed().first.press("Enter")
            self.wait(before)
        if self.status.inner_text() == "You are out":
            self.app.press("Finish")
        expect(self.status).to_have_text(OVER)

    def expect_moves(self, moves: int) -> None:
        expect(self.page.locator(".game")).to_have_attribute("data-moves", str(moves))

    def record(self) -> dict[str, Any]:
        """The record that was stored last."""
        record: dict[str, Any] = json.loads(self.app.stored("games")[0]["record"])
        return record

    def save(self, folder: Path) -> dict[str, Any]:
        """Downloads the record as game.json, and reads it."""
        self.app.unfold("Players, pace and record")
        file = self.app.download("Save the record", folder)
        record: dict[str, Any] = json.loads(file.read_text())
        return record

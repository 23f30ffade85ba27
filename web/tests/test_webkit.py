"""The main jobs, in WebKit."""

from collections.abc import Iterator

import pytest

from browsing import DESKTOP, PHONE
from designing import link
from webkit import WebKit, launch_webkit

pytestmark = [pytest.mark.webkit, pytest.mark.parametrize("width", [PHONE, DESKTOP])]


@pytest.fixture(scope="module")
def window(tmp_path_factory: pytest.TempPathFactory) -> Iterator[WebKit]:
    with launch_webkit(tmp_path_factory.mktemp("webkit")) as window:
        yield window


def play(window: WebKit, move: str) -> None:
    window.press(f"//*[contains(@class, 'all-moves')]//button[starts-with(@data-move, '{move}')]")


def test_a_game_is_played_and_its_mistake_is_reviewed_and_retried(
    window: WebKit, width: int
) -> None:
    window.visit("#play", width)
    window.press("Learn in four moves")
    play(window, "annex b1")
    window.expect(".guide", "The 2 is dangerous")
    play(window, "annex c1")
    window.expect(".result", "Playing annex c1 had left you open to attack")
    window.assert_fits_and_is_quiet()
    window.press("Review the game")
    window.expect(".review-progress", "Judged 4 of 4 moves")
    window.press("Retry your mistakes")
    window.expect(".guide", "Here annex c1 was played")
    window.press("Best move")
    window.expect(".status h2", "mended")
    window.assert_fits_and_is_quiet()


def test_a_puzzle_is_solved(window: WebKit, width: int) -> None:
    window.visit("#puzzles", width)
    window.press("Hint")
    window.expect(".guide .note", "Try annex")
    hint = window.driver.find_element("css selector", ".guide .note").text
    play(window, hint.removeprefix("Try ").rstrip("."))
    play(window, "attack")
    window.expect(".status h2", "solved")
    window.assert_fits_and_is_quiet()


def test_a_design_is_measured_before_and_after_an_edit(window: WebKit, width: int) -> None:
    window.visit(link(), width)
    window.expect(".outcome .progress label", "300 games")
    gap = window.driver.find_element("css selector", ".verdicts .now b").text
    window.press("//button[@aria-label='Add a column']")
    window.expect(".compared", "Before: 4 by 3")
    window.expect(".verdicts .before b", gap)
    window.expect(".outcome .progress label", "300 games")
    window.assert_fits_and_is_quiet()


def test_a_console_error_and_a_request_are_heard(window: WebKit, width: int) -> None:
    window.visit("#review", width)
    window.expect("h2", "Learn from a game")
    run = window.driver.execute_script
    run("console.error('wrong'); return fetch('licences.txt').then((reply) => reply.text())")
    assert run("return [innerWidth, ...heard()]") == [width, "wrong", f"{window.url}licences.txt"]

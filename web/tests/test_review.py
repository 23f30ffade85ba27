"""The Review screen. `tests/pages` tests the replay that it shares with the program's pages."""

import json

import pytest
from playwright.sync_api import expect

from browsing import App
from replays import BLUNDER, go_to, played
from support import Kings


def open_blunder(app: App) -> None:
    app.visit("#review")
    app.upload("Open a record", "blunder.json", json.dumps(BLUNDER))
    expect(app.page.get_by_text("Judged 2 of 2 moves")).to_be_visible()


@pytest.mark.firefox
def test_a_mistake_is_shown_on_the_board_and_survives_a_reload(app: App) -> None:
    open_blunder(app)
    page = app.page
    app.press("To the end")
    expect(page.locator("#story")).to_contain_text("attacked seat 1 with strength 10/18")
    app.press(page.locator("#mistakes button"))
    expect(page.locator("[data-square=b1]")).to_contain_text("played")
    expect(page.locator("[data-square=a2]")).to_contain_text("better")
    expect(page.locator("#chances .lines > g")).to_have_text(["1", "2"])
    app.assert_fits()

    app.press("A move on")
    page.wait_for_function("() => location.hash === '#review?move=1'")
    app.reload()
    expect(page.locator("#story")).to_contain_text("Seat 1 annexed b1")


def test_the_figures_are_the_programs(desktop: App, kings: Kings) -> None:
    kings.run("play 8x8 --agent random --set round_limit=1 --save game.json")
    moves = kings.json("review game.json")["moves"]
    page = desktop.visit("#review")
    desktop.upload("Open a record", "game.json", (kings.folder / "game.json").read_bytes())
    expect(page.get_by_text("Judged 4 of 4 moves")).to_be_visible()
    for move in moves:
        go_to(page, move["number"] - 1)
        value = int(100 * move["value"] + 0.5)
        expect(page.locator("#verdict")).to_contain_text(f"{move['move']}: {value}% to win")


def test_the_game_just_played_can_be_reviewed(phone: App) -> None:
    page = phone.visit("#play")
    phone.upload("Open a record", "blunder.json", json.dumps(BLUNDER))
    page.locator(".game").wait_for()
    phone.press(page.get_by_role("link", name="Review"))
    phone.press("Review your last game")
    expect(page.locator("#mistakes")).to_contain_text("better: annex a2")
    expect(phone.button("Review your last game")).to_have_count(0)


def test_a_damaged_file_is_named_and_the_review_stays(phone: App) -> None:
    open_blunder(phone)
    illegal = json.dumps({**BLUNDER, "moves": ["annex b1", "annex a2"]})
    for name, contents, cause in [
        ("cut.json", json.dumps(BLUNDER)[:30], "line 1"),
        ("<b>illegal.json", illegal, "move 2"),
        ("empty.json", "", "empty"),
    ]:
        phone.upload("Open a record", name, contents)
        expect(phone.page.get_by_role("alert")).to_contain_text(f"{name}: ")
        assert cause in phone.page.get_by_role("alert").inner_text()
        expect(phone.page.locator("#mistakes")).to_contain_text("better: annex a2")


def test_a_map_can_be_stepped_and_left_while_it_is_judged(desktop: App, kings: Kings) -> None:
    kings.run("play empires --agent random --save world.json")
    page = desktop.visit("#review")
    desktop.upload("Open a record", "world.json", (kings.folder / "world.json").read_bytes())
    desktop.press("A move on")
    assert played(page) == 1
    expect(page.locator("#verdict")).to_contain_text("among its nearest rivals")
    expect(page.get_by_role("progressbar")).to_be_visible()

    with page.workers[-1].expect_event("close"):
        desktop.press(page.get_by_role("link", name="Design"))
    # The replay's keys and its address have gone with it.
    page.keyboard.press("End")
    assert "move=" not in page.url

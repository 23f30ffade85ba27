"""What Play tells a person, what it keeps from them, and what it keeps for them."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest
from playwright.sync_api import expect

from browsing import SAMPLES, App
from playing import TRAP, Player

OFF_SCREEN = """(parts) => parts.filter((part) => {
    const { left, top, right, bottom } = part.getBoundingClientRect();
    return left < 0 || top < 0 || right > innerWidth || bottom > innerHeight || right === left;
}).map((part) => part.textContent)"""
# The page, the table under the cards, and the text.
IS_DARK = """() => [["body", "backgroundColor"], [".board-view .paper", "fill"], ["h2", "color"]]
    .map(([part, property]) => getComputedStyle(document.querySelector(part))[property])
    .map((colour) => Number(colour.match(/[0-9]+/)) < 128)"""


@pytest.mark.firefox
def test_a_phone_shows_the_board_the_strengths_and_the_buttons_at_once(phone: App) -> None:
    player, page = Player(phone), phone.page
    player.start()
    parts = page.locator(".board-view, .standings .digits b, .controls > button, .guide p")
    expect(parts).to_have_count(11)
    # What a browser's own bars leave of a phone of 390 by 844 pixels.
    for width, height in [(390, 664), (844, 340)]:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("scrollTo(0, 0)")
        page.wait_for_function("document.querySelector('.squares').getScreenCTM().a * 60 >= 36")
        assert page.evaluate(OFF_SCREEN, parts.element_handles()) == []
        assert page.evaluate(OFF_SCREEN, page.locator("[data-square]").element_handles()) == []
        phone.assert_fits()
    expect(page.locator(".standings .digits b")).to_have_text(["56%"] * 4)
    phone.press("Rules")
    expect(page.get_by_role("dialog")).to_contain_text("Mind your digits")


def test_danger_is_shown_before_a_move_and_explained_after_it(app: App) -> None:
    player = Player(app)
    # After c1 seat 1 is stronger than before, but not as strong as seat 2.
    record = {"grid": ["1 19@1 10 99@2 # 19@3 0", "# # # 1 # # #"]}
    player.open(record | {"notes": {"agents": ["human", "greedy", "greedy"]}})
    for square, label, colour, signs in [("c1", "61%", "#b8232f", 1), ("a1", "11%", "#00784f", 0)]:
        expect(player.square(square)).to_contain_text(label)
        expect(player.square(square).locator("rect").last).to_have_attribute("fill", colour)
        expect(player.square(square).locator(".warning-sign")).to_have_count(signs)
    app.press_at(player.square("d1"))
    expect(player.guide.get_by_role("img")).to_have_accessible_name(
        "99 points, strength 100% (18/18)"
    )
    app.press_at(player.square("d2"))
    expect(player.guide).to_contain_text("d2 neighbours no cell of seat 1")
    if player.taps:
        app.press_at(player.square("c1"))
    else:
        player.square("c1").hover(force=True)
    expect(player.guide).to_contain_text("Danger. Stronger; open to attack by seat 2")
    assert player.guide.locator(".digit").all_inner_texts() == ["2", "9"]
    expect(app.page.locator("[data-mark=danger]")).to_have_count(1)
    assert player.moves() == 0
    app.press_at(player.square("c1"))
    expect(player.status).to_have_text("You are out")
    why = (
        "In round 1 seat 2 conquered you with strength 100% against 61%. "
        "Playing annex c1 had left you open to attack, though 1 other move was safe."
    )
    expect(player.result).to_contain_text(why)
    # The second half of a double press must not land on what comes in its place.
    app.press_at(app.button("Finish"), twice=True)
    expect(player.status).to_have_text("Seat 2 wins")
    expect(player.result).to_contain_text(why)
    expect(app.button("Redo")).to_be_disabled()
    app.press("Undo")
    player.expect_moves(0)
    app.press("Hint")
    expect(player.guide).to_contain_text("to win, if everybody plays like Master")


def test_a_proven_hint_a_dark_theme_and_the_way_back(phone: App) -> None:
    player, page = Player(phone), phone.page
    player.open(TRAP)
    phone.press("Hint")
    expect(player.guide).to_contain_text("Annex a2")
    expect(player.listed("annex b1").locator(".value")).to_have_text("proven loss")
    phone.press(player.guide.get_by_role("button"))
    expect(page.locator(".events")).to_contain_text("You annexed a2")
    page.go_back()
    expect(page.get_by_role("heading", name="New game")).to_be_focused()
    page.go_forward()
    expect(page.locator(".events")).to_contain_text("You annexed a2")
    assert page.evaluate(IS_DARK) == [False, False, True]
    page.emulate_media(color_scheme="dark")
    assert page.evaluate(IS_DARK) == [True, True, False]


def test_the_keyboard_alone_plays(desktop: App) -> None:
    player = Player(desktop)
    player.open(TRAP)
    desktop.page.get_by_role("application").focus()
    for key in ["n", "n", "Enter"]:
        desktop.page.keyboard.press(key)
    player.wait(0)
    expect(desktop.page.locator(".events")).to_contain_text("You annexed a2")
    player.listed().first.focus()
    desktop.page.keyboard.press("Enter")
    player.wait(2)
    expect(desktop.page.get_by_role("application")).to_be_focused()


def test_a_square_with_two_treaties_asks_which(app: App) -> None:
    record = {
        "grid": ["# 10@2 #", "9@1 1 10@3"],
        "moves": ["annex b2", "pass", "pass"],
        "notes": {"agents": ["human"]},
    }
    player = Player(app)
    player.open(record)
    player.app.press_at(player.square("b2"))
    expect(player.guide.get_by_role("button")).to_have_count(2)
    app.press(player.guide.get_by_role("button", name="Give b2 to seat 3"))
    expect(app.page.locator(".events")).to_contain_text("to seat 3 by treaty")


def test_the_page_is_the_same_wherever_the_face_down_cards_lie_and_a_peek_is_noted(
    new_app: Callable[..., App],
) -> None:
    pages = []
    for grid in [["19@1 1 7 19@2", "9 4 QH 5"], ["19@1 QH 5 19@2", "4 9 1 7"]]:
        # The list of games is in the page too, with the time of each.
        desktop = new_app()
        desktop.page.clock.set_fixed_time(1_000_000)
        player = Player(desktop)
        player.open({"grid": grid, "rules": {"cards": "hidden"}})
        desktop.press("Hint")
        expect(player.guide).to_contain_text("to win, if")
        game = desktop.page.locator(".game")
        html = game.evaluate('(game) => game.innerHTML.replace(/ (id|for)="[^"]*"/g, \'\')')
        pages.append((html, game.aria_snapshot()))
        player.play("annex b1")
        expect(desktop.page.locator(".events")).to_contain_text("You annexed b1")
    assert pages[0] == pages[1]
    assert "peeks" not in player.record()["notes"]
    desktop.press("Undo")
    expect(desktop.page.get_by_text("You have seen cards that now lie face down")).to_be_visible()
    assert player.record()["notes"]["peeks"] == 1
    desktop.press("New game")
    assert "QH" not in desktop.page.locator("#app").inner_html()


def test_settlement_shows_only_the_suit_of_a_face_down_card(desktop: App) -> None:
    player, pages = Player(desktop), []
    for seed in [1, 2]:
        player.start("Settlement", seed, cards="hidden")
        desktop.press("Lay the article's first eight cards")
        expect(desktop.page.get_by_text("Card 9 of 56")).to_be_visible()
        expect(player.status).to_contain_text("Lay a face-down ♠")
        pages.append(desktop.page.locator(".table").inner_html())
        desktop.press("New game")
    assert pages[0] == pages[1]


def test_an_old_settlement_opens_and_a_damaged_store_is_reported_and_kept(
    desktop: App, tmp_path: Path
) -> None:
    player = Player(desktop)
    illegal = json.dumps(TRAP | {"moves": ["attack 2"]})
    for text in [" ", '{"grid": ["19@1', illegal, '{"laying_format":1}', '{"laying_format":2}']:
        desktop.store({"digit-kings.game": text})
        expect(desktop.page.get_by_role("alert")).to_contain_text("could not be restored")
    assert desktop.download("Save what was stored", tmp_path).read_text() == text
    player.start()
    expect(desktop.page.get_by_role("alert")).to_have_count(0)
    desktop.page.evaluate("localStorage.clear()")
    desktop.store({"digit-kings.game": (SAMPLES / "laying-1.json").read_text()})
    expect(desktop.page.get_by_text("Card 3 of 54")).to_be_visible()


def test_play_works_without_a_store(desktop: App) -> None:
    desktop.page.add_init_script(
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('denied'); } })"
    )
    player = Player(desktop)
    player.open(TRAP)
    player.play("annex a2")
    expect(desktop.page.get_by_text("will not store the game")).to_be_visible()


def test_bad_input_is_refused_and_the_game_kept(desktop: App) -> None:
    player, alert = Player(desktop), desktop.page.get_by_role("alert")
    player.open(TRAP)
    desktop.press("New game")
    desktop.upload("Open a record", "bad.json", json.dumps(TRAP | {"moves": ["annex c2"]}))
    expect(alert).to_contain_text("bad.json: move 1")
    player.choose("Duel", sides="pairs")
    expect(alert).to_contain_text("pairs")
    expect(desktop.page.locator(".field .problem")).to_contain_text("pairs")
    player.choose(base="99")
    expect(alert).to_contain_text("base must be from 2 to 36")
    desktop.press("Start")
    desktop.press("Back to the game")
    expect(player.listed()).to_have_count(2)


def test_a_long_think_holds_up_nothing_and_a_bot_is_replaced(desktop: App, tmp_path: Path) -> None:
    agents = ["human", "flat:sims=1000000000", "exec:bot", "mcts:ms=5"]
    grid = ["19@1 1 2 19@2", "3 4 5 6", "19@3 7 8 19@4"]
    record: dict[str, Any] = {"grid": grid, "notes": {"agents": agents}}
    player = Player(desktop)
    player.open(record)
    assert player.save(tmp_path)["notes"]["agents"] == [*agents[:2], "expert", "expert"]
    desktop.press(player.listed().first)
    expect(player.status).to_have_text("Seat 2 is thinking")
    desktop.press("Undo")
    expect(player.status).to_have_text("Your move")
    desktop.press("New game")
    duel = ["19@1 1 2 3 4 5", "6 7 8 9 1 2", "3 4 5 6 7 19@2"]
    player.open({"grid": duel, "notes": {"agents": ["perfect:nodes=1", "human"]}})
    expect(desktop.page.get_by_text("so Master plays on for it")).to_be_visible()
    assert player.record()["notes"]["agents"] == ["expert:sims=1000", "human"]

"""What Play tells a person, what it keeps from them, and what it keeps for them."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest
from playwright.sync_api import expect

from browsing import SAMPLES, App
from playing import TRAP, Player


def test_a_move_is_explained_before_and_after_and_can_be_undone(app: App) -> None:
    player = Player(app)
    player.open(TRAP)
    if player.taps:
        player.app.press_at(player.square("b1"))
    else:
        player.square("b1").hover(force=True)
    expect(player.guide).to_contain_text("Weaker; open to attack by seat 2")
    expect(player.guide.get_by_role("img")).to_have_accessible_name("20 points, strength 2/18")
    assert player.guide.locator(".digit").all_inner_texts() == ["2", "0"]
    expect(app.page.locator("[data-mark=danger]")).to_have_count(1)
    assert player.moves() == 0
    player.app.press_at(player.square("b1"))
    expect(player.status).to_have_text("Seat 2 wins")
    expect(player.guide).to_contain_text("Seat 2 attacked you with strength 10/18 against 2/18")
    app.press("Undo")
    expect(player.status).to_have_text("Your move")
    assert player.moves() == 0
    expect(app.button("Undo")).to_be_disabled()


def test_a_cell_that_is_no_move_says_why(phone: App) -> None:
    player = Player(phone)
    player.open(TRAP)
    player.app.press_at(player.square("c1"))
    expect(player.guide).to_contain_text("seat 2 does not border seat 1")
    player.app.press_at(player.square("c2"))
    expect(player.guide).to_contain_text("c2 neighbours no cell of seat 1")


def test_a_hint_gives_the_values(phone: App) -> None:
    player = Player(phone)
    player.open(TRAP)
    phone.press("Hint")
    expect(player.guide).to_contain_text("Annex a2")
    expect(player.listed("annex b1").locator(".value")).to_have_text("0%, proven")
    phone.press(player.guide.get_by_role("button"))
    expect(phone.page.locator(".events")).to_contain_text("You annexed a2")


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


def test_the_page_is_the_same_wherever_the_face_down_cards_lie(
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
        expect(player.guide).to_contain_text("The best move found")
        game = desktop.page.locator(".game")
        html = game.evaluate('(game) => game.innerHTML.replace(/ (id|for)="[^"]*"/g, \'\')')
        pages.append((html, game.aria_snapshot()))
        player.play("annex b1")
        expect(desktop.page.locator(".events")).to_contain_text("You annexed b1")
        desktop.press("New game")
    assert pages[0] == pages[1]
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


@pytest.mark.firefox
def test_a_game_survives_a_reload(phone: App, tmp_path: Path) -> None:
    player = Player(phone)
    player.start()
    player.hurry()
    player.play()
    before = player.save(tmp_path)
    phone.reload()
    player.wait()
    assert player.save(tmp_path) == before
    phone.press("Undo")
    expect(phone.page.locator(".game")).to_have_attribute("data-moves", "0")


def test_a_stored_settlement_of_format_1_opens(desktop: App) -> None:
    desktop.visit()
    desktop.store({"digit-kings.game": (SAMPLES / "laying-1.json").read_text()})
    expect(desktop.page.get_by_text("Card 3 of 54")).to_be_visible()


def test_a_damaged_store_is_reported_and_kept(desktop: App, tmp_path: Path) -> None:
    player = Player(desktop)
    illegal = json.dumps(TRAP | {"moves": ["attack 2"]})
    for text in [" ", '{"grid": ["19@1', illegal, '{"laying_format":1}', '{"laying_format":2}']:
        desktop.store({"digit-kings.game": text})
        expect(desktop.page.get_by_role("alert")).to_contain_text("could not be restored")
    assert desktop.download("Save what was stored", tmp_path).read_text() == text
    player.start()
    expect(desktop.page.get_by_role("alert")).to_have_count(0)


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

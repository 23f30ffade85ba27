"""Whole games through the controls, whose records the program accepts."""

import json
import re

import pytest
from playwright.sync_api import expect

from browsing import App
from playing import Player
from support import Kings


def assert_the_program_agrees(player: Player, kings: Kings) -> None:
    """`kings replay` accepts the record, and finds the winners and cells that the screen shows."""
    player.save(kings.folder)
    replay = kings.json("replay game.json")
    assert replay["over"]
    rows = player.page.locator(".standings li")
    shown = {int(row.get_attribute("data-seat") or ""): row.text_content() for row in rows.all()}
    assert shown
    for seat, text in shown.items():
        cells = replay["cells"][seat - 1]
        assert cells == 0 or f" {cells} cell" in (text or "")
        share = replay["shares"][(seat - 1) % len(replay["shares"])]
        assert ("win" in (text or "")) == (share > 0)
    player.app.assert_fits()


@pytest.mark.firefox
def test_a_whole_game_is_dealt_as_by_the_program_and_leads_to_review(
    app: App, kings: Kings
) -> None:
    player = Player(app)
    player.start(seed=7)
    player.hurry()
    player.play_on_board(player.listed("annex").first.inner_text().split()[1])
    player.finish()
    assert_the_program_agrees(player, kings)
    kings.run("play 8x8 --seed 7 --save own.json")
    own = json.loads((kings.folder / "own.json").read_text())
    assert player.save(kings.folder)["grid"] == own["grid"]
    app.press("Review the game")
    expect(app.page).to_have_url(re.compile("#review"))


@pytest.mark.parametrize(
    ("variation", "settings", "expected"),
    [
        ("Pairs", {"cards": "hidden"}, {"sides": "pairs", "cards": "hidden"}),
        ("Weakness", {"neighbours": "8"}, {"contest": "weakness", "neighbours": 8}),
        (
            "Border war",
            {"pass": "free", "capitals": "19,19,29,29", "base": "12", "round_limit": "9"},
            {"conquest": "border", "pass": "free", "base": 12, "round_limit": 9},
        ),
    ],
)
def test_variations(
    phone: App, kings: Kings, variation: str, settings: dict[str, str], expected: dict[str, object]
) -> None:
    player = Player(phone)
    player.start(variation, 3, **settings)
    player.finish()
    assert_the_program_agrees(player, kings)
    assert expected.items() <= player.save(kings.folder)["rules"].items()


def test_every_level_plays_and_people_take_turns(desktop: App, kings: Kings) -> None:
    player = Player(desktop)
    player.choose(round_limit="2")
    for seat, level in [(2, "Person"), (3, "Skilled"), (4, "Master")]:
        player.seat(seat, level)
    desktop.press("Start")
    player.hurry()
    player.play()
    expect(player.status).to_have_text("Seat 2 to move")
    player.seat(2, "Beginner")
    player.wait(1)
    player.finish()
    record = player.save(kings.folder)
    assert record["notes"]["agents"] == ["human", "random", "expert", "expert:sims=1000"]
    assert len(record["moves"]) == 8


def test_empires_begins_at_home_and_lists_the_neighbours_first(app: App, kings: Kings) -> None:
    player = Player(app)
    player.choose("Empires", round_limit="6")
    app.page.get_by_label("The others").select_option(label="Beginner")
    app.press("Start")
    player.hurry()
    player.wait()
    home = player.safe("annex").first.inner_text().split()[1]
    box = player.square(home).bounding_box()
    assert box is not None
    assert box["width"] >= 40
    player.play_on_board(home)
    rows = app.page.locator(".standings").first.locator("li").all_inner_texts()
    assert "You" in rows[0]
    assert rows[1:]
    assert all(re.search("attack|neighbour", row) for row in rows[1:])
    seats = len(json.loads(app.stored("games")[0]["record"])["order"])
    assert app.page.locator(".events li").count() < seats / 2
    player.finish()
    assert_the_program_agrees(player, kings)


def test_the_worked_example_is_laid_and_the_settlement_played(app: App, kings: Kings) -> None:
    player = Player(app)
    player.start("Settlement", round_limit="3")
    app.page.get_by_label("Choose for every suit").check()
    # The article's b2, c2, c3, b3, b1, c1, d3 and a3. The rows shift when one is added at the top.
    squares = ["b2", "c2", "c3", "b3", "b1", "c2", "d4", "a4"]
    for card, (square, best) in enumerate(zip(squares, [1, 4, 3, 1, 2, 1, 2, 2], strict=True)):
        expect(app.page.get_by_text(f"Card {card + 1} of 56")).to_be_visible()
        expect(app.page.locator("[data-mark=move]")).to_have_count(best)
        player.app.press_at(player.square(square))
    expect(app.page.get_by_text("Card 9 of 56")).to_be_visible()
    app.reload()
    expect(app.page.get_by_text("Card 9 of 56")).to_be_visible()
    app.page.get_by_label("Choose for every suit").uncheck()
    app.press("Undo")
    expect(app.page.get_by_text("Card 5 of 56")).to_be_visible()
    player.app.press_at(app.page.locator("[data-mark=move]").first)
    # The computer lays the other three suits.
    expect(app.page.get_by_text("Card 9 of 56")).to_be_visible()
    app.press("Lay the rest by lot")
    player.finish()
    assert_the_program_agrees(player, kings)


def test_a_game_of_the_program_goes_on_in_the_app(desktop: App, kings: Kings) -> None:
    kings.run("play 9x6 --rules border --set round_limit=4 --save own.json")
    record = json.loads((kings.folder / "own.json").read_text())
    record["moves"] = record["moves"][:6]
    player = Player(desktop)
    player.open(record)
    expect(desktop.page.locator("li[data-seat='3']")).to_contain_text("You")
    player.finish()
    assert_the_program_agrees(player, kings)
    assert player.save(kings.folder)["moves"][:6] == record["moves"]


def test_a_layout_and_a_table_of_ones_own(desktop: App, kings: Kings) -> None:
    player = Player(desktop)
    player.choose(values="uniform")
    player.app.unfold("Layout")
    desktop.upload("Open a layout or map", "<b>ring.csv", "1;.;.\r\n.;#;.\r\n.;.;2\r\n")
    expect(desktop.page.locator("summary", has_text="Layout: <b>ring.csv")).to_be_visible()
    table = "".join(f"{points},{points + 1000}\n" for points in range(200))
    desktop.upload("Open a table of strengths", "table.csv", table)
    expect(desktop.button("Remove the table of strengths")).to_be_visible()
    desktop.press("Start")
    expect(desktop.page.locator("li[data-seat='1']")).to_contain_text("1019")
    player.finish()
    assert_the_program_agrees(player, kings)

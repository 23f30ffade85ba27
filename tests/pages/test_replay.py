"""The replay page, checked against what the engine says of the same moves."""

import json
import shlex
from functools import cache
from pathlib import Path

import pytest
from playwright.sync_api import Page, expect

from support import SIZES, WIDTHS, Kings, Tab

GAMES = {
    "cards": "8x8",
    "hidden": "9x9-sides --set cards=hidden",
    "border": "9x6 --agent random --set conquest=border --set round_limit=40",
    "pairs": "settlement --rules pairs",
    "empires": "empires --agent random",
}

# By seat, the squares whose centre is inside the empire's drawn border.
DRAWN = """() => [...document.querySelectorAll("#board .empires path")].map((path) => {
    const [squares, box, [across, down]] = [[], path.getBBox(), game.pitch];
    for (let y = Math.floor(box.y / down); y * down < box.y + box.height; y++) {
        for (let x = Math.floor(box.x / across); x * across < box.x + box.width; x++) {
            const centre = new DOMPoint((x + 0.5) * across, (y + 0.5) * down);
            if (path.isPointInFill(centre)) squares.push(y * game.width + x);
        }
    }
    return squares;
}).filter((squares) => squares.length)"""


@cache
def replay(kings: Kings, name: str) -> Path:
    kings.run(f"play {GAMES[name]} --save {name}.json")
    kings.run(f"draw {name}.json --out {name}.html")
    return kings.folder / f"{name}.html"


def played(page: Page) -> int:
    return int(page.locator("#slider").input_value())


def length(page: Page) -> int:
    return int(page.locator("#slider").get_attribute("max") or "")


@pytest.mark.parametrize("width", WIDTHS)
@pytest.mark.parametrize("name", GAMES)
def test_it_fits_and_can_be_read(kings: Kings, tab: Tab, name: str, width: int) -> None:
    page = tab.open(replay(kings, name), width)
    tab.assert_readable(".side figure > svg")
    page.keyboard.press("End")
    tab.assert_readable(".side figure > svg")
    expect(page.locator("#play")).to_be_in_viewport()


@pytest.mark.parametrize("name", GAMES)
def test_any_move_shows_the_engines_position(kings: Kings, tab: Tab, name: str) -> None:
    page = tab.open(replay(kings, name))
    record = json.loads((kings.folder / f"{name}.json").read_text())
    end = len(record["moves"])
    for moves in [end, end // 3, 2 * end // 3, 0]:
        (kings.folder / "part.json").write_text(
            json.dumps({**record, "moves": record["moves"][:moves]})
        )
        position = kings.json("replay part.json")
        page.locator("#slider").fill(str(moves))

        drawn = page.evaluate(DRAWN)
        assert [len(squares) for squares in drawn] == [n for n in position["cells"] if n]
        assert page.locator(".capitals > g:visible").count() == len(drawn)
        rows = page.locator("#empires tbody tr").all_inner_texts()
        assert rows
        for row in rows:
            _, seat, *figures = row.split()
            cells, points = position["cells"][int(seat) - 1], position["points"][int(seat) - 1]
            assert figures[:2] == ([str(cells), str(points)] if cells else ["out"])

        # The still picture comes straight from the engine: its empires cover the same squares.
        still = kings.run("draw part.json")
        page.evaluate(
            """(still) => {
                const layer = document.querySelector("#board .empires");
                const picture = new DOMParser().parseFromString(still, "image/svg+xml");
                layer.replaceChildren(...picture.querySelector(".empires").children);
                window.restore = () => layer.replaceChildren(...board.empires);
            }""",
            still,
        )
        assert page.evaluate(DRAWN) == drawn
        page.evaluate("restore()")


def test_buttons_and_keys_step(kings: Kings, tab: Tab) -> None:
    page = tab.open(replay(kings, "cards"))
    end = length(page)
    steps = [
        ("A move back", "ArrowLeft", 0),
        ("A move on", "ArrowRight", 1),
        ("A round on", "Shift+ArrowRight", 4),
        ("A move on", "ArrowRight", 5),
        ("A round back", "Shift+ArrowLeft", 4),
        ("A round back", "Shift+ArrowLeft", 0),
        ("To the end", "End", end),
        ("A move on", "ArrowRight", end),
        ("A move back", "ArrowLeft", end - 1),
        ("To the start", "Home", 0),
    ]
    for button, _, moves in steps:
        page.get_by_role("button", name=button).click(force=True)
        assert played(page) == moves, button
    page.locator("#slider").focus()
    for _, key, moves in steps:
        page.keyboard.press(key)
        assert played(page) == moves, key
    expect(page.locator("#status")).to_have_text("Seat 1 to move")
    page.keyboard.press("End")
    expect(page.locator("#status")).to_contain_text("win")


def test_it_plays_pauses_and_stops_at_the_end(kings: Kings, timed_tab: Tab) -> None:
    page = timed_tab.open(replay(kings, "cards"))
    page.keyboard.press("Space")
    page.clock.run_for(2_000)
    page.get_by_role("button", name="Pause").click()
    paused = played(page)
    assert 0 < paused < length(page)
    page.clock.run_for(2_000)
    assert played(page) == paused

    page.get_by_label("Speed").select_option("16")
    page.get_by_role("button", name="Play").click()
    page.clock.run_for(5_000)
    assert played(page) == length(page)
    expect(page.locator("#play")).to_have_text("Play")


def test_cards_turn_up_as_they_are_taken(kings: Kings, tab: Tab) -> None:
    page = tab.open(replay(kings, "hidden"))
    backs = DRAWN.replace(".empires path", ".backs")
    assert len(page.evaluate(backs)[0]) == 52
    page.keyboard.press("Shift+ArrowRight")
    assert len(page.evaluate(backs)[0]) == 48


def test_any_empire_of_a_map_can_be_followed(kings: Kings, tab: Tab) -> None:
    page = tab.open(replay(kings, "empires"))
    assert length(page) > 1_000
    lines = page.locator("#points .lines > g")
    expect(lines).to_have_count(3)
    while (ticked := page.locator("#empires input:checked")).count():
        ticked.first.click()
    expect(lines).to_have_count(0)

    page.get_by_label("Follow seat").fill("17")
    page.get_by_role("button", name="Add").click()
    page.locator(".capitals > g").nth(20).click()
    expect(lines).to_have_text(["17", "21"])
    expect(page.locator("#strength .lines > g")).to_have_text(["17", "21"])


def test_a_map_shows_its_numbers_once_they_can_be_read(kings: Kings, tab: Tab) -> None:
    page = tab.open(replay(kings, "empires"), 400)
    expect(page.locator(".faces text").first).to_be_hidden()
    page.get_by_label("Zoom").select_option("4")
    expect(page.locator(".faces text").first).to_be_visible()
    assert min(page.evaluate(SIZES, ".faces text")) >= 11
    tab.assert_readable(".side figure > svg")


def test_the_largest_map_plays(kings: Kings, tab: Tab) -> None:
    size = "--set width=256 --set height=256 --set round_limit=8"
    kings.run(f"play empires --agent random {size} --save large.json")
    kings.run("draw large.json --out large.html")
    page = tab.open(kings.folder / "large.html")
    assert length(page) > 10_000
    page.keyboard.press("End")
    left = sum(1 for cells in kings.json("replay large.json")["cells"] if cells)
    expect(page.locator("#progress")).to_contain_text(f"{left:,} empires")


def test_each_picture_can_be_saved(kings: Kings, tab: Tab) -> None:
    page = tab.open(replay(kings, "cards"))
    saved = [tab.save(link) for link in page.get_by_role("link", name="Save as SVG").all()]
    assert [name for name, _ in saved] == ["board.svg", "points.svg", "strength.svg"]
    assert len(saved[1][1].findall(".//*[@class='lines']/*")) == 4


def test_names_stay_text_in_a_game_without_moves(kings: Kings, tab: Tab) -> None:
    name = "</script><b>x</b><!--"
    record = {"grid": ["19@1 4 19@2"], "notes": {"layout": name, "agents": [name]}}
    (kings.folder / "named.json").write_text(json.dumps(record))
    kings.run(f"draw named.json --out {shlex.quote('named page.html')}")
    page = tab.open(kings.folder / "named page.html")
    expect(page.locator(".kicker")).to_have_text(f"A game on {name}")
    expect(page.locator(".scope")).to_contain_text(f"played by {name}")
    expect(page.locator("b")).to_have_count(0)
    page.get_by_role("button", name="Play").click()
    expect(page.locator("#play")).to_have_text("Play")
    expect(page.locator("#status")).to_have_text("Seat 1 to move")

"""The replay page, checked against what the engine says of the same moves."""

import html
import json
import re
import shlex

import pytest
from playwright.sync_api import Page, expect

from replays import BLUNDER, GAMES, go_to, played, record, replay
from support import WIDTHS, Kings, Tab

# For each of some paths, the squares whose centres it covers. The paths are those of
# the page, or of a picture that is given.
COVERED = """([selector, picture]) => {
    const holder = document.body.appendChild(document.createElement("div"));
    holder.innerHTML = picture ?? "";
    // Where height is short, the page's cards are square.
    const high = picture ? 76 : document.querySelector(".ground rect")?.height.baseVal.value + 10;
    const [across, down] = document.querySelector(".board-view.map") ? [24, 24] : [60, high];
    const covered = [...(picture ? holder : document).querySelectorAll(selector)].map((path) => {
        const [squares, box] = [[], path.getBBox()];
        for (let y = Math.floor(box.y / down); y * down < box.y + box.height; y++) {
            for (let x = Math.floor(box.x / across); x * across < box.x + box.width; x++) {
                const centre = new DOMPoint((x + 0.5) * across, (y + 0.5) * down);
                if (path.isPointInFill(centre)) squares.push([x, y]);
            }
        }
        return squares;
    });
    holder.remove();
    return covered;
}"""


def covered(page: Page, selector: str, picture: str | None = None) -> list[list[list[int]]]:
    return sorted(page.evaluate(COVERED, [selector, picture]))


def length(page: Page) -> int:
    return int(page.locator("#slider").get_attribute("max") or "")


@pytest.mark.parametrize("width", WIDTHS)
@pytest.mark.parametrize("name", GAMES)
def test_it_fits_and_can_be_read(kings: Kings, tab: Tab, name: str, width: int) -> None:
    page = tab.open(replay(kings, name), width)
    tab.assert_readable(".chart > svg")
    page.keyboard.press("End")
    tab.assert_readable(".chart > svg")
    expect(page.locator("#play")).to_be_in_viewport()


@pytest.mark.parametrize("name", GAMES)
def test_any_move_shows_the_engines_position(kings: Kings, tab: Tab, name: str) -> None:
    page = tab.open(replay(kings, name))
    game = record(kings, name)
    end = len(game["moves"])
    for moves in [end, end // 3, 2 * end // 3, 0]:
        part = {**game, "moves": game["moves"][:moves]}
        (kings.folder / "part.json").write_text(json.dumps(part))
        position = kings.json("replay part.json")
        go_to(page, moves)

        drawn = covered(page, ".empires path")
        assert sorted(map(len, drawn)) == sorted(n for n in position["cells"] if n)
        assert page.locator(".capital").count() == len(drawn)
        rows = page.locator("#empires tbody tr").all()
        assert rows
        for row in rows:
            seat = int(row.get_attribute("data-seat") or "") - 1
            figures = row.locator("td").all_inner_texts()
            cells, points = position["cells"][seat], position["points"][seat]
            assert figures[0] == str(cells or "out")
            assert figures[1] == str(points) or not cells

        # The still picture comes straight from the engine: its empires cover the same squares.
        assert covered(page, ".empires path", kings.run("draw part.json")) == drawn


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


def test_the_keys_work_whatever_was_clicked(kings: Kings, timed_tab: Tab) -> None:
    page = timed_tab.open(replay(kings, "cards"))
    for control in [
        page.get_by_role("button", name="A move on"),
        page.get_by_label("Speed"),
        page.get_by_label("Go to round"),
        page.locator("#empires input").first,
        page.locator(".board-view"),
    ]:
        page.locator("h1").click()
        control.focus()
        for key, moves in [("End", length(page)), ("Home", 0), ("ArrowRight", 1)]:
            page.keyboard.press(key)
            assert played(page) == moves, (control, key)
        for label in ["Pause", "Play"]:
            page.keyboard.press("Space")
            assert page.locator("#play").inner_text() == label, control
    assert page.get_by_label("Speed").input_value() == "1"
    expect(page.locator("#empires input").first).to_be_checked()

    # Whoever uses only the keyboard can still press a button with Space.
    page.locator("#play").focus()
    page.keyboard.press("Home")
    page.keyboard.press("Tab")
    page.keyboard.press("Space")
    assert (played(page), page.locator("#play").inner_text()) == (1, "Play")


def test_an_attack_says_who_beat_whom_and_shows_what_was_taken(kings: Kings, tab: Tab) -> None:
    (kings.folder / "attack.json").write_text(json.dumps(BLUNDER))
    kings.run("draw attack.json --out attack.html")
    page = tab.open(kings.folder / "attack.html")
    page.get_by_role("button", name="The next attack").click()
    story = "Seat 2 attacked seat 1 with strength 10/18 against 2/18"
    expect(page.locator("#story")).to_contain_text(story)
    expect(page.locator("#empires [data-seat='1'] td")).to_have_text(["out", "20", "2/18 (0.11)"])
    assert covered(page, ".last") == [[[0, 0], [1, 0]]]


@pytest.mark.parametrize("name", ["cards", "border"])
def test_attacks_are_marked_and_can_be_jumped_to(kings: Kings, tab: Tab, name: str) -> None:
    page = tab.open(replay(kings, name))
    moves = record(kings, name)["moves"]
    attacks = [number for number, move in enumerate(moves, 1) if move.startswith("attack")]
    ticks = page.locator("#attacks path").get_attribute("d") or ""
    assert [int(tick) for tick in re.findall(r"M(\d+)", ticks)] == attacks
    for number in attacks[:3]:
        page.keyboard.press("]")
        assert played(page) == number
    page.keyboard.press("[")
    assert played(page) == attacks[1]


def test_partners_and_agents_are_shown(kings: Kings, tab: Tab) -> None:
    page = tab.open(replay(kings, "pairs"))
    expect(page.locator("#empires small")).to_have_text(
        ["with seat 3, greedy", "with seat 4, random", "with seat 1, greedy", "with seat 2, random"]
    )
    # The app names a player for each seat, and partners may differ.
    notes = {"agents": ["expert", "random", "human", "greedy"]}
    (kings.folder / "seats.json").write_text(json.dumps(record(kings, "pairs") | {"notes": notes}))
    kings.run("draw seats.json --out seats.html")
    page = tab.open(kings.folder / "seats.html")
    expect(page.locator("#empires small")).to_contain_text(notes["agents"])


def test_a_position_has_a_link_and_survives_reload_and_back(kings: Kings, tab: Tab) -> None:
    page = tab.open(replay(kings, "cards"))
    for _ in range(5):
        page.keyboard.press("ArrowRight")
    expect(page.get_by_role("link", name="Link to this move")).to_have_attribute("href", "#move=5")
    page.wait_for_url("**#move=5")
    page.reload()
    assert played(page) == 5
    page.keyboard.press("End")
    page.go_back()
    expect(page.locator("#slider")).to_have_value("5")
    for fragment, moves in [("move=99999", length(page)), ("move=-1", 0), ("move=7", 7)]:
        page.evaluate("(fragment) => { location.hash = fragment }", fragment)
        expect(page.locator("#slider")).to_have_value(str(moves))


def test_a_round_can_be_typed_or_clicked_in_a_chart(kings: Kings, tab: Tab) -> None:
    page = tab.open(replay(kings, "empires"))
    page.get_by_label("Go to round").fill("10")
    page.keyboard.press("Enter")
    still = kings.run("draw empires.json --round 10")
    assert f"After move {played(page)}, with 10 rounds complete" in still
    before = played(page)
    page.keyboard.press("ArrowRight")
    assert played(page) == before + 1

    page.locator("#points > svg").click(position={"x": 5, "y": 100})
    assert played(page) == 0


def test_any_empire_of_a_map_can_be_followed(kings: Kings, tab: Tab) -> None:
    page = tab.open(replay(kings, "empires"))
    assert length(page) > 1_000
    lines = page.locator("#points .lines > g")
    expect(lines).to_have_count(3)
    while (ticked := page.locator("#empires input:checked")).count():
        ticked.first.click()
    expect(lines).to_have_count(0)

    page.set_viewport_size({"width": 1400, "height": 1100})
    page.get_by_label("Follow seat").fill("17")
    page.get_by_role("button", name="Add").click()
    page.locator(".capital", has_text=re.compile("^21$")).click()
    expect(lines).to_have_text(["17", "21"])
    expect(page.locator("#strength .lines > g")).to_have_text(["17", "21"])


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
    game = {"grid": ["19@1 4 19@2"], "notes": {"layout": name, "agents": [name]}}
    (kings.folder / "named.json").write_text(json.dumps(game))
    kings.run(f"draw named.json --out {shlex.quote('named page.html')}")
    page = tab.open(kings.folder / "named page.html")
    expect(page.locator("h1")).to_have_text(f"A game on {name}")
    expect(page.locator(".scope")).to_contain_text(f"played by {name}")
    expect(page.locator("#empires small").first).to_have_text(name)
    expect(page.locator("b")).to_have_count(0)
    page.get_by_role("button", name="Play").click()
    expect(page.locator("#play")).to_have_text("Play")
    expect(page.locator("#status")).to_have_text("Seat 1 to move")


def test_it_works_in_a_notebooks_frame(kings: Kings, tab: Tab) -> None:
    source = html.escape(replay(kings, "cards").read_text())
    frame = f'<meta charset="utf-8"><iframe width="900" height="800" srcdoc="{source}"></iframe>'
    (kings.folder / "notebook.html").write_text(frame)
    inner = tab.open(kings.folder / "notebook.html").frame_locator("iframe")
    inner.get_by_role("button", name="A move on").click()
    inner.get_by_role("button", name="To the end").click()
    expect(inner.locator("#status")).to_contain_text("win")

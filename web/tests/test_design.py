"""Editing a design, and measuring it."""

import json
import re
from collections.abc import Callable
from pathlib import Path

import pytest
from playwright.sync_api import expect

from browsing import App
from designing import (
    field,
    fill,
    layout,
    link,
    run_command,
    saved_results,
    square,
    tallies,
    use_workers,
    wait_for_games,
)
from support import Kings

# In one call, since the board is drawn anew whenever its figures change.
CENTRES = """(names) => names
    .map((name) => document.querySelector(`[data-square=${name}]`).getBoundingClientRect())
    .map(({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 }))"""


@pytest.mark.firefox
def test_a_painted_design_gets_the_tallies_of_the_program(app: App, kings: Kings) -> None:
    page = app.visit("#design")
    field(app, "Skill").select_option("greedy")
    app.unfold("Games")
    fill(app, "Games", "400")
    app.press("Add a row")
    app.press("Paint holes")
    app.press(square(app, "e3"))
    app.press("Move kings")
    app.press(square(app, "a1"))
    app.press(square(app, "b2"))
    app.press("Add or remove kings")
    app.press(square(app, "e7"))
    app.unfold("Rules")
    field(app, "sequence").select_option("snake")
    fill(app, "Seed", "18446744073709551615")
    expect(field(app, "Command")).to_have_value(re.compile("--games 400 --seed 1844"))
    app.assert_fits()
    expect(page.locator(".notice")).to_contain_text("values = drawn")

    assert layout(app, kings.folder) == (
        "........2 .1....... ....#.... ......... ......... 4.......3 ....5...."
    )
    ours = saved_results(app, kings.folder)
    assert tallies(ours) == tallies(run_command(app, kings))
    rules = app.download("Save the rules", kings.folder).name
    by_files = f"fairness 9x6.txt --rules {rules} --games 400 --seed 18446744073709551615"
    assert tallies(ours) == tallies(kings.json(f"{by_files} --agent greedy"))
    shares = [100 * side["share"] for result in ours["results"] for side in result["sides"]]
    shown = [float(text.rstrip("%")) for text in page.locator(".chance").all_inner_texts()]
    assert shown == pytest.approx(shares, abs=0.051)


@pytest.mark.parametrize(
    ("workers", "games", "changes"),
    [
        (1, 99, {"settings": {"sides": "pairs", "cards": "hidden"}, "order": "farthest"}),
        (5, 99, {"settings": {"seats": "2"}, "tolerance": "5%"}),
        (3, 9, {"settings": {"placement": "random"}}),
        (2, 9, {"agent": "expert"}),
        (2, 9, {"grid": None, "generated": "settlement", "order": "farthest"}),
        (3, 3, {"grid": None, "generated": "empires", "settings": {"width": "16", "height": "12"}}),
    ],
)
def test_any_number_of_workers_gives_the_programs_anytime_results(
    desktop: App, kings: Kings, workers: int, games: int, changes: dict[str, object]
) -> None:
    use_workers(desktop, workers)
    desktop.visit(link(games=str(games), **changes))
    wait_for_games(desktop, games)
    if "generated" not in changes:
        layout(desktop, kings.folder)
    assert saved_results(desktop, kings.folder) == run_command(desktop, kings)


def test_the_verdict_settles_while_a_run_goes_on_and_it_can_be_paused(
    desktop: App, kings: Kings
) -> None:
    page = desktop.visit(link(games="1e12"))
    desktop.press("Start from…")
    desktop.press("9x6")
    expect(field(desktop, "Command")).to_have_value(re.compile("9x6"))
    expect(page.locator(".finding")).to_contain_text("The turn order is the cause")
    expect(page.locator(".verdict")).to_have_text("unfair")
    desktop.press("Pause")
    # The shards that are out still come in.
    counts = [-1, saved_results(desktop, kings.folder)["results"][0]["games"]]
    while counts[-1] != counts[-2]:
        page.wait_for_timeout(500)
        counts.append(saved_results(desktop, kings.folder)["results"][0]["games"])
    so_far = f" --games {counts[-1]} "
    expect(field(desktop, "Command")).to_have_value(re.compile(so_far))
    # The command gives the screen's bounds, and the saved results give the same command.
    layout(desktop, kings.folder)
    ours = saved_results(desktop, kings.folder)["results"]
    theirs = run_command(desktop, kings)["results"]
    for key in ["gap", "sides", "verdict"]:
        assert [result[key] for result in ours] == [result[key] for result in theirs]
    assert field(desktop, "Command").input_value() in kings.run("report 9x6.json --format markdown")
    desktop.press("Go on")
    expect(field(desktop, "Command")).not_to_have_value(re.compile(so_far))


def drag(app: App, *names: str) -> None:
    """Drags a finger or the mouse through some squares."""
    app.page.locator(".canvas").scroll_into_view_if_needed()
    points = app.page.evaluate(CENTRES, list(names))
    if app.is_phone:
        screen = app.context.new_cdp_session(app.page)
        for point in points:
            kind = "touchStart" if point is points[0] else "touchMove"
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        # A finger that lifts at speed is a fling, and Chromium spends the next tap on stopping it.
        app.page.wait_for_timeout(200)
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        return
    app.page.mouse.move(points[0]["x"], points[0]["y"])
    app.page.mouse.down()
    for point in points[1:]:
        app.page.mouse.move(point["x"], point["y"])
    app.page.mouse.up()


def test_a_drag_paints_or_moves_a_king_and_is_one_step_to_undo(app: App, tmp_path: Path) -> None:
    app.visit(link())
    drag(app, "a1", "b2", "d1")
    assert layout(app, tmp_path) == "2..1 .##. 4..3"
    app.press("Paint holes")
    drag(app, "a1", "d1", "d2")
    assert layout(app, tmp_path) == "2##1 .### 4..3"
    app.press("Paint squares")
    drag(app, "b2", "c2")
    assert layout(app, tmp_path) == "2##1 ...# 4..3"
    for button in ["Undo", "Undo", "Undo", "Redo"]:
        app.press(button)
    assert layout(app, tmp_path) == "2..1 .##. 4..3"


def test_the_keyboard_alone_edits_a_design(desktop: App, tmp_path: Path) -> None:
    page = desktop.visit(link())
    desktop.button("Add or remove kings").press("Enter")
    to_corner = ["ArrowUp"] * 3 + ["ArrowLeft"] * 3
    for key in ["Tab"] * 3 + to_corner + ["Enter", "ArrowRight", "Space", "ArrowDown", "Enter"]:
        page.keyboard.press(key)
    assert layout(desktop, tmp_path) == ".4.1 .5#. 3..2"
    page.keyboard.press("Control+z")
    assert layout(desktop, tmp_path) == ".4.1 .##. 3..2"


def test_kings_stay_on_a_shrinking_board(phone: App, tmp_path: Path) -> None:
    phone.visit(link())
    for button in ["Remove a column", "Remove a column", "Remove a row"]:
        phone.press(button)
    assert layout(phone, tmp_path) == "12 43"
    expect(phone.button("Remove a row")).to_be_disabled()
    expect(phone.page.locator(".verdict")).to_be_visible()


def test_a_design_that_cannot_be_played_says_why_until_it_is_mended(phone: App) -> None:
    page = phone.visit(link(grid={"width": 3, "squares": "......", "kings": [0]}))
    expect(page.get_by_role("alert")).to_contain_text("at least two kings")
    expect(phone.button("Play it")).to_be_disabled()
    phone.press("Add or remove kings")
    phone.press(square(phone, "c2"))
    wait_for_games(phone, 300)
    phone.unfold("Rules")
    fill(phone, "base", "99")
    expect(page.get_by_role("alert")).to_contain_text("base must be from 2 to 36, not 99")
    phone.press("Undo")
    wait_for_games(phone, 300)


def test_a_design_survives_a_reload_and_its_link_opens_elsewhere(
    phone: App, new_app: Callable[..., App], tmp_path: Path
) -> None:
    phone.visit(link(settings={"conquest": "border"}, seed="7"))
    wait_for_games(phone, 300)
    before = field(phone, "Link").input_value()
    phone.press("Add a column")
    expect(field(phone, "Link")).not_to_have_value(before)
    address = field(phone, "Link").input_value()
    expect(phone.page).to_have_url(address)
    phone.page.goto("about:blank")
    for app, route in [(phone, "#design"), (new_app(), address.removeprefix(phone.url))]:
        app.visit(route)
        wait_for_games(app, 300)
        assert layout(app, tmp_path) == "1..2. .##.. 4..3."
        assert "--set conquest=border" in field(app, "Command").input_value()
        assert "--seed 7" in field(app, "Command").input_value()


def test_a_design_can_be_played(phone: App, kings: Kings) -> None:
    page = phone.visit(link(settings={"conquest": "border"}, order="3,1,2,4"))
    phone.press("Add a column")
    layout(phone, kings.folder)
    phone.press("Play it")
    phone.press("Start")
    page.locator(".game").wait_for()
    record = json.loads(phone.stored("games")[0]["record"])
    settings = "--set conquest=border --set values=drawn --order 3,1,2,4"
    dealt = kings.json(f"deal ring.txt {settings} --seed {record['notes']['seed']}")
    for key in ["grid", "rules", "order"]:
        assert record[key] == dealt[key]
    page.go_back()
    phone.press("Undo")
    assert layout(phone, kings.folder) == "1..2 .##. 4..3"


def test_an_edit_just_before_leaving_is_there_on_going_back(phone: App, tmp_path: Path) -> None:
    page = phone.visit(link())
    # In one call, so that the address has had no time to follow the edit.
    phone.button("Add a column").evaluate("(add) => { add.click(); location.hash = '#play'; }")
    phone.button("Start").wait_for()
    page.go_back()
    expect(page).not_to_have_url(phone.url + link())
    assert layout(phone, tmp_path) == "1..2. .##.. 4..3."


def test_the_first_answer_is_the_skilled_players_and_says_so(app: App) -> None:
    page = app.visit("#design")
    expect(page.locator(".headline")).to_contain_text("for Skilled (expert)")
    assert "--agent expert:" in field(app, "Command").input_value()
    app.assert_fits()


@pytest.mark.parametrize(
    ("linked", "shown"), [("0.07", "7"), ("2.5%", "2.5"), ("1", "1"), ("", "")]
)
def test_the_tolerance_is_typed_in_points(desktop: App, linked: str, shown: str) -> None:
    page = desktop.visit(link(tolerance=linked))
    desktop.unfold("Games")
    expect(field(desktop, "Tolerance")).to_have_value(shown)
    fill(desktop, "Tolerance", "0,5")
    expect(page.locator(".gap")).to_contain_text("Up to 0.5 is fair")
    fill(desktop, "Tolerance", "1")
    expect(page.locator(".gap")).to_contain_text("Up to 1.0 is fair")
    fill(desktop, "Tolerance", "101")
    expect(field(desktop, "Tolerance")).to_have_accessible_description(re.compile("under 100"))


@pytest.mark.parametrize(
    ("key", "value", "cause"),
    [
        ("capitals", "19,19,29,29", "capitals needs a value for each of 3 seats"),
        ("sides", "pairs", "pairs need four seats"),
        ("seats", "2", "and there are 3"),
    ],
)
def test_a_setting_that_does_not_fit_the_kings_is_refused_at_its_field(
    phone: App, key: str, value: str, cause: str
) -> None:
    grid = {"width": 4, "squares": "." * 12, "kings": [0, 3, 11]}
    phone.visit(link(grid=grid, settings={key: value, "base": "12"}))
    expect(phone.page.locator(".field .problem")).to_be_visible()
    expect(field(phone, key)).to_have_accessible_description(re.compile(cause))
    phone.assert_fits()


def test_a_note_names_the_square_on_the_screen(desktop: App) -> None:
    rows = ["######", "######", "#...#.", "#...##"]
    page = desktop.visit(link(grid={"width": 6, "squares": "".join(rows), "kings": [13, 21]}))
    expect(page.locator(".notice").first).to_contain_text("no empire can ever reach f3")


def test_a_tap_on_copy_takes_what_has_just_been_typed(phone: App) -> None:
    phone.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page = phone.visit(link(games="3"))
    wait_for_games(phone, 3)
    phone.unfold("Games")
    # As on an iPhone, where a button does not take the focus.
    page.evaluate("addEventListener('mousedown', (event) => event.preventDefault())")

    def copied(what: str, label: str, text: str) -> str:
        button = phone.button(f"Copy the {what}")
        expect(button).to_have_text("Copy")
        field(phone, label).select_text()
        field(phone, label).press_sequentially(text)
        phone.press(button)
        expect(button).to_have_text("Copied")
        clipboard: str = page.evaluate("navigator.clipboard.readText()")
        return clipboard

    assert "--seed 77" in copied("command", "Seed", "77")
    assert "fairness loop.txt" in copied("command", "Name", "loop")
    other = phone.new_tab()
    other.visit(copied("link", "Name", "hoop").removeprefix(phone.url))
    expect(field(other, "Name")).to_have_value("hoop")

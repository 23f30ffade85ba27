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
    setting,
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
    page = app.visit(link(settings={"base": "12"}))
    app.press("Start from…")
    app.press("A blank board")
    field(app, "Mirror").select_option(label="Mirror both ways")
    app.press(square(app, "a1"))
    app.press("Paint holes")
    app.press(square(app, "d3"))
    field(app, "Mirror").select_option(label="Mirror by a half turn")
    app.press("Move kings")
    app.press(square(app, "a1"))
    app.press(square(app, "b2"))
    app.unfold("Rules")
    expect(field(app, "Number base")).to_have_value("")
    expect(page.get_by_role("group", name="The map of Empires")).to_have_count(0)
    field(app, "Turns in each round").select_option(label="There and back")
    app.unfold("Games")
    fill(app, "Seed", "18446744073709551615")
    expect(field(app, "Command")).to_have_value(re.compile("--games 300 --seed 1844"))
    expect(page.locator(".verdicts")).to_be_in_viewport(ratio=1)
    app.assert_fits()
    expect(page.locator(".notice")).to_contain_text("values = drawn")

    assert layout(app, kings.folder) == (
        "........2 .1....... ...#.#... ...#.#... .......3. 4........"
    )
    ours = saved_results(app, kings.folder)
    assert tallies(ours) == tallies(run_command(app, kings))
    rules = app.download("Save the rules", kings.folder).name
    by_files = f"fairness My-board.txt --rules {rules} --games 300 --seed 18446744073709551615"
    assert tallies(ours) == tallies(kings.json(f"{by_files} --agent greedy --explain"))
    shares = [100 * side["share"] for result in ours["results"] for side in result["sides"]]
    shown = [float(text.rstrip("%")) for text in page.locator(".chance").all_inner_texts()]
    assert shown == pytest.approx(shares, abs=0.051)
    app.press("Reset the rules")
    expect(setting(app, "sequence")).to_have_value("cycle")


@pytest.mark.firefox
def test_a_gap_is_explained_and_mended_and_shown_before_and_after(app: App, kings: Kings) -> None:
    use_workers(app, 2)
    rows = ["......", "###...", "......"]
    grid = {"width": 6, "squares": "".join(rows), "kings": [17, 0, 2]}
    page = app.visit(link(grid=grid, agent="expert", games="60"))
    wait_for_games(app, 60)
    skilled, quick = page.locator(".verdicts tbody tr").all()
    expect(skilled).to_contain_text(re.compile(r"Skilled \(expert\).*unfair"))
    expect(quick).to_contain_text(re.compile(r"Casual \(greedy\)"))
    expect(page.locator(".verdicts")).to_be_in_viewport(ratio=1)
    layout(app, kings.folder)
    app.download("Save the results", kings.folder)
    reason = page.locator(".reason").inner_text().removeprefix("Why? ")
    assert reason in " ".join(kings.run("report ring.json").split())
    glance = kings.json("fairness ring.txt --set values=drawn --agent greedy --games 60")
    gap = 100 * glance["results"][0]["gap"]["value"]
    assert float(quick.locator(".now b").inner_text()) == pytest.approx(gap, abs=0.051)

    app.unfold("Games")
    fill(app, "Games", "8")
    wait_for_games(app, 8)
    app.press("Find remedies")
    theirs = run_command(app, kings, "Command for the remedies")
    expect(page.locator(".remedies .rule")).to_have_text(theirs["advice"])
    listed = page.locator(".remedies li")
    expect(listed).to_contain_text([remedy["sentence"] for remedy in theirs["remedies"]])
    gaps = page.locator(".verdicts .now").all_text_contents()
    chances = page.locator(".chances").first.locator(".chance").all_text_contents()
    app.press("Use head start")
    start = next(each for each in theirs["remedies"] if each["name"] == "head start")
    expect(setting(app, "capitals")).to_have_value(",".join(map(str, start["rules"]["capitals"])))
    wait_for_games(app, 8)
    expect(page.locator(".verdicts .before")).to_have_text(gaps)
    expect(page.locator(".earlier")).to_have_text(chances)
    app.assert_fits()
    app.press("Go back to it")
    expect(page.locator(".verdicts .now")).to_have_text(gaps)
    expect(app.button("Use head start")).to_have_attribute("aria-pressed", "false")


@pytest.mark.parametrize(
    ("workers", "games", "changes"),
    [
        (1, 99, {"settings": {"sides": "pairs", "cards": "hidden"}, "order": "farthest"}),
        (5, 99, {"settings": {"seats": "2"}, "tolerance": "5%"}),
        (3, 9, {"settings": {"placement": "random"}}),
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
    grid = {"width": 9, "squares": "." * 54, "kings": [0, 8, 53, 45]}
    page = desktop.visit(link(name="9x6", grid=grid, games="1e12"))
    expect(field(desktop, "Command")).to_have_value(re.compile("9x6"))
    expect(page.locator(".finding")).to_contain_text("The turn order is the cause")
    expect(page.locator(".verdicts .verdict")).to_have_text("unfair")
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
    page = app.visit(link())
    if app.is_phone:
        drag(app, "b3", "b2", "b1")
        page.wait_for_function("scrollY > 0")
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
    expect(phone.page.locator(".chance").first).to_be_visible()


def test_a_design_that_cannot_be_played_says_why_until_it_is_mended(phone: App) -> None:
    page = phone.visit(link(grid={"width": 3, "squares": "......", "kings": [0]}))
    expect(page.get_by_role("alert")).to_contain_text("at least two kings")
    expect(phone.button("Play it")).to_be_disabled()
    phone.press("Add or remove kings")
    phone.press(square(phone, "c2"))
    wait_for_games(phone, 300)
    phone.unfold("Rules")
    fill(phone, "Number base", "99")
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


def test_a_design_can_be_printed_and_played(phone: App, kings: Kings) -> None:
    page = phone.visit(link(settings={"conquest": "border"}, order="3,1,2,4"))
    phone.press("Add a column")
    layout(phone, kings.folder)
    picture = phone.download("Save a picture", kings.folder).read_text()
    kings.run("draw ring.txt --out drawn.svg")
    assert picture == (kings.folder / "drawn.svg").read_text().replace("ring.txt", "ring")
    page.evaluate("() => { window.print = () => (window.hasPrinted = true); }")
    phone.press("Print the board")
    page.wait_for_function("window.hasPrinted")
    page.emulate_media(media="print")
    expect(page.get_by_role("img", name="The board")).to_be_visible()
    expect(page.locator(".sheet")).to_contain_text("conquest = border")
    expect(page.locator("main button:visible")).to_have_count(0)
    page.emulate_media(media="screen")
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


def test_the_first_design_is_for_skilled_players_and_every_setting_has_a_field(
    phone: App, tmp_path: Path
) -> None:
    use_workers(phone, 1)
    page = phone.visit("#design")
    expect(page.locator(".canvas")).to_be_in_viewport(ratio=1)
    phone.press("Pause")
    expect(page.locator(".verdicts tbody th").first).to_contain_text("Skilled (expert)")
    expect(page.locator(".verdicts .verdict").last).to_have_text("unfair")
    phone.visit(link(games="1", settings={"suit_order": "cdhs", "land": "0.5"}))
    rules = saved_results(phone, tmp_path)["results"][0]["rules"]
    names = page.locator(".settings [name]").evaluate_all("(all) => all.map((it) => it.name)")
    assert sorted(names) == sorted(rules)


def test_the_tolerance_is_typed_in_points(desktop: App) -> None:
    for linked, shown in [("0.07", "7"), ("2.5%", "2.5"), ("1", "1"), ("", "")]:
        page = desktop.visit(link(tolerance=linked))
        expect(field(desktop, "Tolerance")).to_have_value(shown)
    desktop.unfold("Games")
    fill(desktop, "Tolerance", "0,5")
    expect(page.locator(".definition")).to_contain_text("at most 0.5 percentage points")
    fill(desktop, "Tolerance", "1")
    expect(page.locator(".definition")).to_contain_text("at most 1 percentage point,")
    fill(desktop, "Tolerance", "101")
    expect(field(desktop, "Tolerance")).to_have_accessible_description(re.compile("under 100"))


def test_a_setting_that_does_not_fit_the_kings_is_refused_at_its_field(phone: App) -> None:
    grid = {"width": 4, "squares": "." * 12, "kings": [0, 3, 11]}
    for key, value, cause in [
        ("capitals", "19,19,29,29", "capitals needs a value for each of 3 seats"),
        ("sides", "pairs", "pairs need four seats"),
        ("seats", "2", "and there are 3"),
    ]:
        phone.visit(link(grid=grid, settings={key: value, "base": "12"}))
        expect(setting(phone, key)).to_have_accessible_description(re.compile(cause))
        expect(phone.page.locator(".field .problem")).to_be_visible()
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

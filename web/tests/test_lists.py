"""The lists of games and designs: nothing that a person made is lost, whatever the tabs do."""

import json
from collections.abc import Callable
from pathlib import Path

import pytest
from playwright.sync_api import expect

from browsing import SAMPLES, App
from designing import field, fill, layout, link, wait_for_games
from playing import TRAP, Player

# Two people with room to move.
TABLE = {"grid": ["19@1 1 2 3 4 19@2", "9 8 7 6 5 9"], "notes": {"agents": ["human"]}}
RING = "1..2 .##. 4..3"


def stored_moves(app: App) -> list[list[str]]:
    return sorted(json.loads(game["record"])["moves"] for game in app.stored("games"))


def store_sample(app: App, name: str) -> dict[str, str]:
    texts: dict[str, str] = json.loads((SAMPLES / name).read_text())
    app.visit("#play")
    app.store(texts)
    return texts


@pytest.mark.firefox
def test_a_move_in_a_stale_tab_makes_a_copy_and_each_tab_keeps_its_own(desktop: App) -> None:
    first = Player(desktop)
    first.open(TABLE)
    second = Player(desktop.new_tab())
    second.wait()
    first.play("annex a2")
    first.play("annex f2")
    expect(second.app.listed("round 2")).to_be_visible()
    second.play("annex b1")
    expect(second.page.get_by_text("this is now a copy")).to_be_visible()
    expect(desktop.listed()).to_have_count(2)
    assert stored_moves(desktop) == [["annex a2", "annex f2"], ["annex b1"]]
    for player, moves in [(first, 2), (second, 1)]:
        player.app.reload()
        player.wait()
        assert player.moves() == moves


def test_a_tab_that_is_watched_leaves_the_game_of_another_alone(desktop: App) -> None:
    watcher = Player(desktop)
    watcher.choose()
    watcher.seat(1, "Casual")
    desktop.press("Start")
    expect(desktop.button("Pause")).to_be_visible()
    player = Player(desktop.new_tab())
    player.app.press("New game")
    player.open(TABLE)
    player.play("annex a2")
    desktop.press("Finish")
    expect(watcher.result).to_be_visible()
    player.app.reload()
    expect(player.status).to_have_text("Seat 2 to move")
    assert len(stored_moves(desktop)) == 2


def test_starting_or_opening_a_game_keeps_the_last(app: App) -> None:
    player = Player(app)
    player.open(TABLE)
    player.play("annex a2")
    app.press("New game")
    player.start(seed=7)
    app.press("New game")
    player.open(TRAP)
    app.reload()
    expect(app.listed()).to_have_count(3)
    expect(app.listed("8x8, seed 7")).to_be_visible()
    app.press(app.listed("Seat 2 to move"))
    expect(app.page.locator(".events")).to_contain_text("annexed a2")
    app.assert_fits()


def test_a_game_is_deleted_once_and_can_be_restored(phone: App) -> None:
    player = Player(phone)
    player.open(TABLE)
    phone.press("New game")
    player.start()
    expect(phone.listed()).to_have_count(2)
    before = phone.stored("games")
    phone.press_at(phone.button("Delete A record"), twice=True)
    assert phone.stored("games") == before[:1]
    phone.press("Restore")
    assert phone.stored("games") == before
    phone.press("Delete 8x8, seed 7")
    expect(phone.button("Start")).to_be_visible()
    phone.press("Restore")
    assert phone.stored("games") == before


def test_a_friends_link_leaves_your_own_design_in_the_list(app: App, tmp_path: Path) -> None:
    app.visit(link(name="mine"))
    app.press("Add a row")
    app.visit(link(name="theirs"))
    expect(field(app, "Name")).to_have_value("theirs")
    assert len(app.stored("designs")) == 1
    field(app, "Skill").select_option("random")
    app.reload()
    expect(field(app, "Skill")).to_have_value("random")
    app.press(app.listed("mine"))
    expect(field(app, "Name")).to_have_value("mine")
    assert layout(app, tmp_path) == f"{RING} ...."
    app.assert_fits()


def test_starting_from_another_layout_keeps_the_design(desktop: App) -> None:
    desktop.visit(link())
    desktop.press("Add a row")
    desktop.press("Start from…")
    desktop.press("8x8")
    expect(field(desktop, "Name")).to_have_value("8x8")
    desktop.press("Add a row")
    assert [design["name"] for design in desktop.stored("designs")] == ["8x8", "ring"]


def test_two_tabs_keep_their_edits_of_one_design(desktop: App) -> None:
    desktop.visit(link())
    desktop.press("Add a row")
    other = desktop.new_tab()
    other.visit("#design")
    expect(other.page.get_by_text("4 rows")).to_be_visible()
    desktop.press("Add a row")
    expect(other.listed("4 by 5")).to_be_visible()
    other.press("Add a column")
    expect(desktop.listed()).to_have_count(2)
    for app, size in [(desktop, "4 by 5"), (other, "5 by 4")]:
        app.reload()
        expect(app.listed(size)).to_have_attribute("aria-current", "true")


def test_going_back_shows_the_design_that_is_stored(phone: App, tmp_path: Path) -> None:
    page = phone.visit(link())
    phone.press("Add a row")
    expect(page).not_to_have_url(phone.url + link())
    phone.press("Play it")
    phone.press(page.get_by_role("link", name="Design").first)
    phone.press("Add a column")
    page.go_back()
    phone.button("Start").wait_for()
    page.go_back()
    for _ in range(2):
        assert layout(phone, tmp_path) == "1..2. .##.. 4..3. ....."
        assert [design["grid"]["width"] for design in phone.stored("designs")] == [5]
        phone.reload()


@pytest.mark.firefox
@pytest.mark.parametrize("sample", ["app-storage-1.json", "app-storage-2.json"])
def test_what_each_version_stored_opens_whole(desktop: App, tmp_path: Path, sample: str) -> None:
    first = json.loads((SAMPLES / "app-storage-1.json").read_text())
    store_sample(desktop, sample)
    player = Player(desktop)
    record, played = player.save(tmp_path), json.loads(first["digit-kings.game"])
    assert played.pop("rules").items() <= record.pop("rules").items()
    assert record == played
    expect(desktop.page.get_by_label("The computer moves without a pause")).to_be_checked()
    expect(desktop.listed()).to_have_count(2)
    desktop.visit("#review")
    expect(desktop.page.locator("#mistakes")).to_contain_text("better: annex a2")
    desktop.visit("#design")
    wait_for_games(desktop, 300)
    assert layout(desktop, tmp_path) == f"{RING} ...."
    expect(field(desktop, "Tolerance")).to_have_value("5")
    assert [len(desktop.stored(name)) for name in ["games", "designs"]] == [2, 1]
    keys = desktop.page.evaluate("Object.keys(localStorage)")
    assert not {"digit-kings.game", "digit-kings.review", "digit-kings.design"} & set(keys)


def test_a_stored_game_keeps_its_redo_and_its_peek_and_puzzles_their_progress(desktop: App) -> None:
    store_sample(desktop, "app-storage-3.json")
    player = Player(desktop)
    player.expect_moves(2)
    expect(desktop.page.get_by_text("You have seen cards that now lie face down")).to_be_visible()
    desktop.press("Redo")
    player.expect_moves(4)
    assert desktop.stored("games")[0]["setup"]["settings"] == {"cards": "hidden"}
    desktop.visit("#puzzles")
    expect(player.status).to_have_text("Easy puzzle 2: win this")
    desktop.press("Previous")
    expect(player.status).to_have_text("Easy puzzle 1 ✓: win this")


FILL_THE_STORE = """() => {
    for (let size = 1 << 22, key = 0; size >= 1; ) {
        try { localStorage[key++] = "x".repeat(size); } catch { size >>= 1; }
    }
}"""


def test_a_full_store_keeps_what_it_has_and_the_tab_keeps_the_rest(
    desktop: App, tmp_path: Path
) -> None:
    page = desktop.visit("#design")
    texts = store_sample(desktop, "app-storage-1.json")
    page.evaluate(FILL_THE_STORE)
    desktop.visit("#design")
    desktop.press("Add a column")
    expect(page.get_by_text("will not store the design")).to_be_visible()
    desktop.visit("#play")
    desktop.visit("#design")
    assert layout(desktop, tmp_path) == "1..2. .##.. 4..3. ....."
    assert page.evaluate("localStorage['digit-kings.design']") == texts["digit-kings.design"]
    page.evaluate("localStorage.removeItem(0)")
    desktop.press("Add a row")
    expect(page.get_by_text("will not store the design")).to_have_count(0)
    assert len(desktop.stored("designs")) == 1


def test_a_damaged_or_newer_item_is_reported_and_left_as_it_is(desktop: App) -> None:
    entry = {"format": 1, "title": "Odd", "about": "", "time": 1, "data": None}
    texts = {
        "digit-kings.games.a.1": "{",
        "digit-kings.games.b.1": json.dumps(entry),
        "digit-kings.games.c.1": json.dumps(entry | {"format": 2, "title": "Newer"}),
    }
    page = desktop.visit()
    desktop.store(texts)
    for title, cause in [("Damaged", "line 1"), ("Odd", "damaged"), ("Newer", "a newer version")]:
        desktop.press(desktop.listed(title))
        expect(page.get_by_role("alert")).to_contain_text(cause)
    assert page.evaluate("({ ...localStorage })") == texts


def test_the_store_is_asked_to_persist_and_a_file_carries_the_lists(
    desktop: App, new_app: Callable[..., App], tmp_path: Path
) -> None:
    desktop.page.add_init_script("navigator.storage.persist = async () => (window.asked = true)")
    player = Player(desktop)
    player.open(TABLE)
    player.play("annex a2")
    assert desktop.page.evaluate("window.asked")
    desktop.visit(link())
    fill(desktop, "Name", "<b>mine")
    other = new_app()
    for route, name in [("#play", "games"), ("#design", "designs")]:
        for app in [desktop, other]:
            app.visit(route)
            app.unfold(f"Your {name}")
        file = desktop.download("Save all to a file", tmp_path)
        other.upload("Add from a file", "wrong.json", json.dumps(TRAP))
        expect(other.page.get_by_role("alert")).to_contain_text(f"not a list of {name}")
        other.upload("Add from a file", file.name, file.read_bytes())
        expect(other.listed()).to_have_count(1)
        assert other.stored(name) == desktop.stored(name)
    expect(other.listed("<b>mine")).to_be_visible()

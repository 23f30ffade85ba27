"""The Review screen. `tests/pages` tests the replay that it shares with the program's pages."""

import json
import re

from playwright.sync_api import expect

from browsing import DESKTOP, App
from playing import in_firefox_at, play_square
from replays import BLUNDER, go_to, played
from support import Kings


def open_blunder(app: App) -> None:
    app.visit("#review")
    record = {**BLUNDER, "notes": {"agents": ["human", "greedy"]}}
    app.upload("Open a record", "blunder.json", json.dumps(record))
    expect(app.page.get_by_text("Judged 2 of 2 moves")).to_be_visible()


@in_firefox_at(DESKTOP)
def test_a_mistake_is_explained_and_retried_and_any_move_can_be_tried(app: App) -> None:
    open_blunder(app)
    page = app.page
    expect(page.locator(".review-source")).to_contain_text("you were seat 1")
    expect(page.locator("#empires small")).to_have_text(["human", "Casual"])
    expect(page.locator(".review option:checked")).to_have_text("You (seat 1)")
    expect(page.locator("#accuracy li")).to_have_text(["You (seat 1) 0%", "Seat 2 100%"])
    app.press("To the end")
    expect(page.locator("#story")).to_contain_text("attacked you with strength 56%")
    app.press(page.locator("#mistakes button"))
    expect(page.locator("[data-square=b1]")).to_contain_text("played")
    expect(page.locator("[data-square=a2]")).to_contain_text("better")
    expect(page.locator("#verdict")).to_contain_text("A proven mistake")
    app.assert_fits()
    app.press("Show on the board: What follows")
    app.press("Next move")
    expect(page.locator("[data-square=a1] title")).to_have_text("2. attack 1")
    app.press("Close")

    app.press("Retry your mistakes")
    heading, verdict = page.locator(".status h2"), page.locator(".judged")
    play_square(app, "b1")
    expect(heading).to_have_text("Mistake 1 of 1: not yet")
    expect(page.locator(".guide")).to_contain_text("Then seat 2 conquers")
    app.press("Take back")
    app.press(page.locator(".all-moves [data-move='annex a2']"))
    expect(heading).to_have_text("Mistake 1 of 1: mended")
    expect(verdict).to_contain_text("proven to keep a win")
    app.assert_fits()
    app.press("Back to the review")

    app.press("A move on")
    app.press("Try a move here")
    app.press(page.locator(".all-moves [data-move='annex c2']"))
    expect(verdict).to_contain_text("Seat 2 plays annex c2")
    app.press("Take back")
    app.press("Best move")
    expect(heading).to_have_text("Analysis: the game is over")
    app.press("Back to the review")
    page.wait_for_function("() => location.hash === '#review?move=1'")
    app.reload()
    expect(page.locator("#story")).to_contain_text("You annexed b1")
    assert json.loads(app.stored("games")[0]["record"])["moves"] == BLUNDER["moves"]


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

    unfinished = {**BLUNDER, "rules": {"cards": "hidden"}, "moves": []}
    desktop.upload("Open a record", "hidden.json", json.dumps(unfinished))
    expect(page.get_by_text("There is no move to review")).to_be_visible()
    desktop.press("Try a move here")
    expect(page.get_by_role("alert")).to_contain_text("would show face-down cards")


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


def test_a_map_opens_on_your_empire_and_is_judged_on_after_a_reload(
    desktop: App, kings: Kings
) -> None:
    kings.run("play empires --agent random --save world.json")
    record = json.loads((kings.folder / "world.json").read_text())
    # The first seat to be conquered, whose few moves are judged first.
    you = next(int(move[7:]) for move in record["moves"] if move.startswith("attack"))
    record["notes"]["agents"] = ["human" if seat == you else "random" for seat in record["order"]]
    page = desktop.visit("#review")
    desktop.upload("Open a record", "world.json", json.dumps(record))
    expect(page.locator("#empires")).to_contain_text(f"You (seat {you})")
    go_to(page, you - 1)
    assert played(page) == you - 1
    expect(page.locator("#verdict")).to_contain_text(re.compile("You play.*the nearest rivals"))

    page.wait_for_function("() => document.querySelector('progress').value > 30")
    # The first report after the reload comes before any search.
    page.add_init_script("""new MutationObserver(() => {
        if (document.querySelector(".review:not([hidden])"))
            window.first ??= document.querySelector("progress").value;
    }).observe(document, { subtree: true, attributes: true })""")
    desktop.reload()
    expect(page.locator(".review")).to_be_visible()
    assert page.evaluate("first") > 30

    with page.workers[-1].expect_event("close"):
        desktop.press(page.get_by_role("link", name="Design"))
    # The replay's keys and its address have gone with it.
    page.keyboard.press("End")
    assert "move=" not in page.url

"""Whatever is undone can be redone, and a double press does one thing."""

import json
import re
from pathlib import Path

from playwright.sync_api import expect

from browsing import DESKTOP, App
from designing import link
from playing import Player, in_firefox_at

ROW = {"grid": ["19@1 0 0 0 0 0 0 0 0 0 0 0 19@2"], "notes": {"agents": ["human"]}}


def people(app: App) -> list[int]:
    agents = json.loads(app.stored("games")[0]["record"])["notes"]["agents"]
    return [seat for seat, agent in enumerate(agents, 1) if agent == "human"]


@in_firefox_at(DESKTOP)
def test_the_moves_are_looked_through_undone_and_redone_across_reloads(app: App) -> None:
    player, page = Player(app), app.page
    moves = [f"annex {column}1" for column in "blck"]
    player.open(ROW | {"moves": moves, "notes": {"agents": ["human", "greedy"]}})
    record = player.record()
    expect(page.locator(".rounds button")).to_have_text(["1 b1", "2 l1", "1 c1", "2 k1"])
    app.press("Round 1, seat 1: annex b1")
    expect(player.guide).to_contain_text("You annexed b1")
    app.press("One move back")
    expect(player.status).to_have_text("The start")
    for move in ["You annexed b1", "Seat 2 annexed l1"]:
        app.press("One move forward")
        expect(player.guide).to_contain_text(move)
    assert player.record() == record
    app.press("Play from here")
    player.expect_moves(2)
    app.press("Undo")
    player.expect_moves(0)
    app.reload()
    expect(page.locator(".undone")).to_contain_text(", ".join(moves))
    for played in [2, 4]:
        app.press("Redo")
        player.expect_moves(played)
    assert player.record() == record
    expect(app.button("Redo")).to_be_disabled()


def test_playing_on_keeps_a_long_undone_line_as_another_game(desktop: App) -> None:
    moves = [f"annex {column}1" for column in "blckdj"]
    player = Player(desktop)
    player.open(ROW | {"moves": moves})
    for left in reversed(range(6)):
        desktop.press("Undo")
        player.expect_moves(left)
    player.play("annex b1")
    expect(desktop.button("Redo")).to_be_disabled()
    desktop.press(desktop.listed("6 moves to redo"))
    for played in range(7):
        player.expect_moves(played)
        if played < len(moves):
            desktop.press("Redo")


def test_people_keep_their_seats_on_a_map_and_newcomers_get_living_ones(desktop: App) -> None:
    # Seat 2 has conquered seat 3, which lies farthest from the person's seat and from the ends.
    grid = ["9@1 0 # 19@2 10@3 # 9@4 0 # 9@5 0 # 9@6 0 # 9@7 0"]
    moves = ["annex b1", "attack 3", "annex h1", "annex k1", "annex n1"]
    agents = ["greedy"] * 6 + ["human"]
    player = Player(desktop)
    player.open({"grid": grid, "moves": moves, "notes": {"agents": agents}})
    desktop.unfold("Players, pace and record")
    for count, seats in [(2, [4, 7]), (3, [2, 4, 7]), (1, [7]), (2, [4, 7])]:
        desktop.page.get_by_label("People").select_option(str(count))
        expect(
            desktop.page.locator(".standings b", has_text=re.compile("Person|You"))
        ).to_have_count(count)
        assert people(desktop) == seats
    desktop.press("Undo")
    player.expect_moves(2)
    desktop.press("Redo")
    player.expect_moves(5)


def test_a_double_press_on_a_move_plays_one_persons_turn(app: App) -> None:
    player = Player(app)
    player.open(ROW | {"rules": {"pass": "free"}})
    for moves, control in enumerate([player.listed().first, app.button("Pass").first], 1):
        app.press_at(control, twice=True)
        app.page.locator(".shield").last.wait_for(state="detached")
        player.expect_moves(moves)


def test_a_double_press_on_a_stepper_steps_twice(desktop: App) -> None:
    desktop.visit(link())
    desktop.press_at(desktop.button("Add a column"), twice=True)
    expect(desktop.page.get_by_text("6 columns")).to_be_visible()


def test_a_settlement_keeps_who_chooses_and_its_lots_can_be_undone(
    app: App, tmp_path: Path
) -> None:
    player = Player(app)
    player.start("Settlement")
    choice = app.page.get_by_label("Choose for every suit")
    choice.check()
    app.press_at(app.page.locator("[data-mark=move]").first, twice=True)
    expect(app.page.get_by_text("Card 2 of 56")).to_be_visible()
    app.reload()
    expect(choice).to_be_checked()
    expect(player.status).to_contain_text("best square")
    app.press("Lay the rest by lot")
    player.wait()
    record = player.save(tmp_path)
    app.reload()
    for button, card in [("Undo", 2), ("Undo", 1), ("Redo", 2)]:
        app.press(button)
        expect(app.page.get_by_text(f"Card {card} of 56")).to_be_visible()
    app.press("Redo")
    player.wait()
    assert player.save(tmp_path) == record

"""Whole games through the controls, whose records the program accepts."""

import json
import re

from playwright.sync_api import expect

from browsing import DESKTOP, PHONE, App
from playing import TRAP, Player, in_firefox_at
from support import SIZES, Kings


def assert_the_program_agrees(player: Player, kings: Kings) -> None:
    """`kings replay` accepts the record, and finds the winners and cells that the screen shows."""
    player.save(kings.folder)
    replay = kings.json("replay game.json")
    assert replay["over"]
    read = "(rows) => rows.map((row) => [Number(row.dataset.seat), row.textContent])"
    shown = dict(player.page.locator(".standings li").evaluate_all(read))
    assert shown
    for seat, text in shown.items():
        cells = replay["cells"][seat - 1]
        assert cells == 0 or f" {cells} cell" in text
        share = replay["shares"][(seat - 1) % len(replay["shares"])]
        assert ("win" in text) == (share > 0)
    player.app.assert_fits()


@in_firefox_at(DESKTOP)
def test_a_whole_game_is_dealt_as_by_the_program_and_leads_to_more(app: App, kings: Kings) -> None:
    player = Player(app)
    player.start(seed=7)
    expect(app.page.get_by_role("application")).to_be_focused()
    player.hurry()
    player.play_on_board(player.listed("annex").first.inner_text().split()[1])
    player.finish()
    assert_the_program_agrees(player, kings)
    grid = kings.json("deal 8x8 --seed 7")["grid"]
    assert player.record()["grid"] == grid
    app.press("Same deal")
    player.expect_moves(0)
    assert player.record()["grid"] == grid
    app.press(app.listed("win"))
    app.press("Rematch")
    player.expect_moves(0)
    assert player.record()["grid"] != grid
    assert player.record()["notes"]["agents"] == ["human", "greedy", "greedy", "greedy"]
    app.press(app.listed("win"))
    app.press("Review the game")
    expect(app.page).to_have_url(re.compile("#review"))


def test_the_programs_record_keeps_its_named_people_and_has_a_rematch(
    desktop: App, kings: Kings
) -> None:
    kings.run("play 9x6-duel --agent greedy --set round_limit=1 --save game.json")
    record = json.loads((kings.folder / "game.json").read_text())
    record["notes"]["agents"] = ["Ann=human", "Bob=human"]
    player = Player(desktop)
    player.open(record)
    desktop.press("Rematch")
    player.expect_moves(0)
    rematch = player.record()
    assert rematch["notes"]["agents"] == ["human", "human"]
    assert rematch["rules"] == record["rules"]
    assert rematch["grid"] != record["grid"]


@in_firefox_at(PHONE)
def test_the_first_game_teaches_and_leads_to_kings(app: App) -> None:
    player = Player(app)
    app.press("Learn in four moves")
    player.play_on_board("a2")
    expect(player.guide).to_contain_text("undo to return to the lesson")
    app.press("Undo")
    expect(player.guide).to_contain_text("Choose the 10")
    player.play_on_board("b1")
    expect(player.guide).to_contain_text("The 2 is dangerous")
    expect(app.page.locator("[data-square]:has(.warning-sign)")).to_have_attribute(
        "data-square", "c1"
    )
    player.play_on_board("b2")
    expect(player.guide).to_contain_text("neither is stronger")
    expect(app.page.locator(".standings .digits b")).to_have_text(["61%", "61%"])
    player.play_on_board("a2")
    expect(player.guide).to_contain_text("33 points are weak")
    expect(app.page.locator("li[data-seat='2'] .digit")).to_have_text(["3", "3"])
    player.play("attack 2")
    expect(player.result).to_contain_text("you conquered seat 2 with strength 67% against 33%")
    app.press("Play Kings")
    expect(app.page.locator(".standings li")).to_have_count(4)


def test_variations_combine_and_people_keep_their_seats(app: App, kings: Kings) -> None:
    player = Player(app)
    player.seat(1, "Beginner")
    player.seat(3, "Person")
    for name in ["Face down", "Border war", "Weakness"]:
        player.variation(name).check()
    app.press("Duel")
    expect(player.variation("Pairs")).to_be_disabled()
    expect(app.page.get_by_label(re.compile("^Seat .$"))).to_have_count(2)
    player.choose("Kings", 3, round_limit="3", base="12", capitals="0,0,9,9")
    player.variation("Pairs").check()
    app.press("Start")
    player.finish()
    assert_the_program_agrees(player, kings)
    record = player.record()
    assert record["notes"]["agents"] == ["random", "greedy", "human", "greedy"]
    chosen = {"sides": "pairs", "cards": "hidden", "conquest": "border", "contest": "weakness"}
    assert (chosen | {"base": 12}).items() <= record["rules"].items()
    cells = kings.json("replay game.json")["cells"]
    totals = [f"1 + 3: {cells[0] + cells[2]} cells", f"2 + 4: {cells[1] + cells[3]} cells"]
    expect(app.page.locator(".pairs li")).to_have_text(totals)
    expect(player.result).to_contain_text("Round 3 was the last, so cells decide")


def test_a_duel_is_proven_and_perfect_wins_what_it_can(app: App) -> None:
    player = Player(app)
    expect(app.page.get_by_label("Seat 2", exact=True)).not_to_contain_text("Perfect")
    if app.is_phone:
        player.open(TRAP | {"grid": ["19@1 8 19@2"]})
        expect(player.guide).to_contain_text("This deal is a proven win for seat 2.")
        app.press("New game")
    player.start("Duel", 3)
    expect(player.guide).to_contain_text("This deal is a proven win for you.")
    app.unfold("Players, pace and record")
    player.seat(2, "Person")
    expect(player.guide).to_contain_text("This deal is a proven win for seat 1.")
    player.seat(1, "Perfect")
    player.wait(0)
    if not app.is_phone:
        player.finish()
        expect(player.status).to_have_text("Seat 1 wins")
        expect(player.result).to_contain_text("This deal is a proven win for seat 1.")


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


def test_empires_follows_you_and_tells_of_rivals(app: App, kings: Kings) -> None:
    player, page = Player(app), app.page
    player.choose("Empires", round_limit="4")
    app.press("Start")
    player.hurry()
    player.wait()
    home = player.safe("annex").first.inner_text().split()[1]
    player.play_on_board(home)
    assert min(page.evaluate(SIZES, ".squares text")) >= 10
    assert page.locator(".events li").count() < len(player.record()["order"]) / 2
    expect(page.locator(".standings li").first).to_contain_text("You")

    def look_far_away() -> None:
        app.unfold(r"\d+ other empires")
        app.press(page.locator(".far button").last)
        expect(player.square(home)).to_have_count(0)

    look_far_away()
    app.press("Return to your empire")
    expect(player.square(home)).to_be_in_viewport()
    look_far_away()
    app.press_at(page.locator(".capital").nth(page.locator(".capital").count() // 2))
    expect(player.guide.locator(".empire")).to_contain_text(re.compile(r"Casual \d+ cells?.*%"))
    player.play(player.safe("annex"))
    expect(player.square(home)).to_be_in_viewport()

    read = (
        "(lands) => Object.fromEntries(lands.map((l) => [l.dataset.seat, l.getAttribute('fill')]))"
    )
    colours = page.locator(".empires path").evaluate_all(read)
    assert len(set(colours.values())) == len(colours) > 40
    app.reload()
    player.wait()
    assert page.locator(".empires path").evaluate_all(read) == colours
    player.finish()
    assert_the_program_agrees(player, kings)


def test_the_worked_example_is_laid_and_the_settlement_played(phone: App, kings: Kings) -> None:
    player = Player(phone)
    player.start("Settlement", round_limit="3")
    phone.page.get_by_label("Choose for every suit").check()
    # The article's b2, c2, c3, b3, b1, c1, d3 and a3. The rows shift when one is added at the top.
    squares = ["b2", "c2", "c3", "b3", "b1", "c2", "d4", "a4"]
    for card, (square, best) in enumerate(zip(squares, [1, 4, 3, 1, 2, 1, 2, 2], strict=True)):
        expect(phone.page.get_by_text(f"Card {card + 1} of 56")).to_be_visible()
        expect(phone.page.locator("[data-mark=move]")).to_have_count(best)
        phone.press_at(player.square(square))
    expect(phone.page.get_by_text("Card 9 of 56")).to_be_visible()
    phone.reload()
    expect(phone.page.get_by_text("Card 9 of 56")).to_be_visible()
    phone.page.get_by_label("Choose for every suit").uncheck()
    phone.press("Undo")
    expect(phone.page.get_by_text("Card 5 of 56")).to_be_visible()
    phone.press_at(phone.page.locator("[data-mark=move]").first)
    # The computer lays the other three suits.
    expect(phone.page.get_by_text("Card 9 of 56")).to_be_visible()
    phone.press("Lay the rest by lot")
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

"""The page of `kings review`, checked against the same review as JSON."""

import json
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from replays import BLUNDER, go_to, played
from support import WIDTHS, Kings, Tab


def percent(chance: float) -> str:
    return f"{int(100 * chance + 0.5)}%"


@pytest.mark.parametrize("width", WIDTHS)
def test_a_mistake_is_shown_beside_the_better_move(kings: Kings, tab: Tab, width: int) -> None:
    (kings.folder / "blunder.json").write_text(json.dumps(BLUNDER))
    kings.run("review blunder.json --out blunder.html")
    page = tab.open(kings.folder / "blunder.html", width)
    page.keyboard.press("End")
    expect(page.locator("[data-mark]")).to_have_count(0)
    page.get_by_role("button", name="annex b1 (0%) better: annex a2").click()
    assert played(page) == 0
    expect(page.locator("[data-square=b1]")).to_contain_text("played")
    expect(page.locator("[data-square=a2]")).to_contain_text("better")
    expect(page.locator("[data-square=a2]")).to_be_in_viewport()
    expect(page.locator("#verdict")).to_contain_text("A proven mistake")
    expect(page.locator("#accuracy li")).to_have_text(["Seat 1 0%", "Seat 2 100%"])
    expect(page.locator("#lines h3")).to_have_text(["What follows", "Better: annex a2"])
    expect(page.locator("#lines p").first).to_contain_text("Then seat 2 conquers seat 1")
    tab.assert_readable(".chart > svg")

    page.get_by_role("button", name="Show on the board: Better").click()
    expect(page.locator("[data-square=a2] title")).to_have_text("1. annex a2")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#story")).to_contain_text("Seat 1 annexed a2")
    page.keyboard.press("Escape")
    expect(page.locator("[data-square=b1]")).to_contain_text("played")
    assert played(page) == 0


@pytest.mark.parametrize("width", WIDTHS)
def test_it_has_the_programs_figures(kings: Kings, tab: Tab, width: int) -> None:
    kings.run("play 8x8 --rules pairs --agent random --save judged.json")
    command = "review judged.json --agent mcts:sims=20 --nodes 1000"
    moves = kings.json(command)["moves"]
    kings.run(f"{command} --out judged.html")
    page = tab.open(kings.folder / "judged.html", width)
    expect(page.locator(".scope")).to_contain_text("judged by mcts:version=3,sims=20")
    expect(page.locator("#chances .lines > g")).to_have_text(["1+3", "2+4"])
    tab.assert_readable(".chart > svg")
    for move in moves[::7]:
        go_to(page, move["number"] - 1)
        expect(page.locator("#verdict")).to_contain_text(
            f"Seat {move['seat']} plays {move['move']}: {percent(move['value'])} to win"
        )

    marked = (move for move in moves if move["mistake"] or move["doubtful"])
    mistakes = sorted(marked, key=lambda move: -move["severity"])
    names = [
        f"Seat {m['seat']}, move {m['number']}, round {m['round']}, "
        + ("proven" if m["mistake"] else "doubtful")
        for m in mistakes
    ]
    expect(page.locator("#mistakes .who")).to_have_text(names[:5])
    page.get_by_role("button", name="Show all").click()
    expect(page.locator("#mistakes .who")).to_have_text(names)
    expect(page.locator("#chances .ring")).to_have_count(len(names))
    # Even a low window keeps the whole board.
    page.set_viewport_size({"width": width, "height": 560})
    page.locator("#mistakes button").first.click()
    for corner in ["a1", "h8"]:
        expect(page.locator(f"[data-square={corner}]").first).to_be_in_viewport()
    seat = f"Seat {mistakes[0]['seat']}"
    page.get_by_role("combobox", name="By").select_option(label=seat)
    expect(page.locator("#mistakes .who")).to_have_text([n for n in names if n.startswith(seat)])


def test_a_map_is_judged_locally_and_says_so(kings: Kings, tab: Tab) -> None:
    size = "--set width=20 --set height=12 --set players=12"
    kings.run(f"play empires {size} --agent random --save local.json")
    kings.run("review local.json --agent mcts:sims=4 --out local.html")
    page = tab.open(kings.folder / "local.html")
    expect(page.locator("#verdict")).to_contain_text("among the nearest rivals")
    expect(page.locator(".review .note")).to_contain_text("the chart has no chances")
    moves = kings.json("review local.json --agent mcts:sims=4")["moves"]
    # A jump to an attack does not zoom to a mistake that follows it.
    attack = next(
        move["number"]
        for move, following in pairwise(moves)
        if move["move"].startswith("attack") and following["mistake"]
    )
    go_to(page, attack - 1)
    whole = page.locator(".layers").get_attribute("transform")
    page.get_by_role("button", name="The next attack").click()
    expect(page.locator("#verdict")).to_contain_text("A mistake")
    assert page.locator(".layers").get_attribute("transform") == whole
    chances = next(move["chances_before"] for move in moves if not move["local"])
    sides = [str(side) for side, chance in enumerate(chances, 1) if chance]
    expect(page.locator("#chances .lines > g")).to_have_text(sides)

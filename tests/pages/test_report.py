"""The report on each kind of result."""

import re
import shlex
from functools import cache
from pathlib import Path

import pytest
from playwright.sync_api import expect

from support import WIDTHS, Kings, Tab

MARKUP = "<b>x</b>"
MANY = " ".join(f"--agent a{number}={'greedy' if number % 2 else 'random'}" for number in range(9))
RUNS = {
    "one": "fairness --agent greedy 9x6 --games 20k",
    "ten": "fairness --agent greedy --games 2k",
    "skill": "fairness 8x8 9x6 --agent random --agent greedy --agent flat:sims=2 --games 20",
    "tied": "fairness --agent greedy tied.txt --set values=uniform --games 100",
    "pairs": "fairness --agent greedy 8x8 --rules pairs --games 2k --order 3,1,2,4",
    "placements": "fairness --agent greedy 8x8 --set placement=random --placements 20 --games 500",
    "settlement": "fairness --agent greedy settlement --placements 10 --games 200",
    "empires": "fairness empires --agent random --placements 2 --games 10 --order fixed",
    "map": "fairness map.json --agent random --games 40 --order fixed",
    "shard": "fairness --agent greedy 8x8 --games 1000 --shard 2/3",
    "one-game": "fairness --agent greedy 8x8 --games 1",
    "study": "study article-quick --only spread --only joker --only settlement --only pairs"
    " --only empires --max-games 20",
    "balance": "balance 9x6 --agent greedy --games 2k --confirm 2k --out found.txt",
    "duel": "arena 8x8 --agent greedy --agent random --games 200",
    "field": "arena 8x8 --agent greedy --agent random --agent a-very-long-name-indeed=greedy",
    "many": f"arena 9x6-duel {MANY} --games 1000",
}


@cache
def report(kings: Kings, name: str) -> Path:
    run = (RUNS | {"one-grid": "study article-quick --only joker --max-games 20"})[name]
    (kings.folder / "tied.txt").write_text("1#2\n###\n4#3\n")
    if name == "map":
        (kings.folder / "map.json").write_text(kings.run("deal empires"))
    kings.run(f"{run} --report {name}.html")
    return kings.folder / f"{name}.html"


@pytest.mark.parametrize("width", WIDTHS)
@pytest.mark.parametrize("name", RUNS)
def test_it_fits_and_can_be_read(kings: Kings, tab: Tab, name: str, width: int) -> None:
    page = tab.open(report(kings, name), width)
    expect(page.locator("h1")).to_be_in_viewport(ratio=1)
    expect(page.locator("header")).to_contain_text(re.compile("reconstruct(ed|ion)"))
    assert page.locator("figure > svg").count() >= 3
    page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
    tab.assert_readable("figure > svg")


def test_the_verdict_comes_first_and_the_board_has_the_chances(kings: Kings, tab: Tab) -> None:
    page = tab.open(report(kings, "one"))
    result = kings.json(RUNS["one"])["results"][0]
    expect(page.locator("h1")).to_have_text(f"9x6 is {result['verdict']} in fixed order for greedy")
    board = page.locator("figure").first
    for side in result["sides"]:
        expect(board).to_contain_text(f"{side['share'] * 100:.1f}")


def test_a_gap_is_drawn_where_it_stands_to_the_tolerance(kings: Kings, tab: Tab) -> None:
    page = tab.open(report(kings, "one"))
    result = kings.json(RUNS["one"])["results"][0]
    plot = page.locator("figure[id$='gaps'] > svg")
    band = plot.locator("g rect").first.bounding_box()
    dot = plot.locator("circle").first.bounding_box()
    assert band
    assert dot
    drawn = (dot["x"] + dot["width"] / 2 - band["x"]) / band["width"] * result["tolerance"]
    assert drawn == pytest.approx(result["gap"]["value"], rel=0.02)


def test_contents_lead_to_a_layout_and_tables_open(kings: Kings, tab: Tab) -> None:
    page = tab.open(report(kings, "ten"))
    expect(page.locator("nav a")).to_have_count(1 + 10)
    page.get_by_role("link", name="9x9-sides").click()
    section = page.locator("section:target")
    expect(section.locator("h2")).to_contain_text("9x9-sides")
    expect(section.locator("h2")).to_be_in_viewport()
    expect(section.locator("table").first).to_be_hidden()
    section.locator("summary").first.click()
    expect(section.locator("table").first).to_be_visible()


@pytest.mark.parametrize("name", ["one", "one-grid"])
def test_on_a_phone_the_answer_comes_before_the_terms(kings: Kings, tab: Tab, name: str) -> None:
    page = tab.open(report(kings, name), 390)
    answer, terms = page.locator(".lead").first, page.locator(".terms")
    expect(answer).to_be_in_viewport(ratio=1)
    expect(terms).to_contain_text("Par is")
    tops = [each.evaluate("(element) => element.offsetTop") for each in [answer, terms]]
    assert tops[0] < tops[1]


def test_the_skill_plots_of_all_layouts_have_one_scale(kings: Kings, tab: Tab) -> None:
    plots = tab.open(report(kings, "skill")).locator("figure[id$='skill'] > svg").all()
    ticks = [plot.locator("text[text-anchor=end]").all_text_contents() for plot in plots]
    heights = [plot.locator("text[text-anchor=end]").first.get_attribute("y") for plot in plots]
    assert ticks[0] == ticks[1]
    assert heights[0] == heights[1]


def test_the_balanced_layout_can_be_saved(kings: Kings, tab: Tab) -> None:
    page = tab.open(report(kings, "balance"))
    with page.expect_download() as download:
        page.get_by_role("link", name="balanced.txt").click()
    assert Path(download.value.path()).read_text() == (kings.folder / "found.txt").read_text()


def test_the_data_is_saved_as_the_programs_csv(kings: Kings, tab: Tab) -> None:
    page = tab.open(report(kings, "placements"))
    with page.expect_download() as download:
        page.locator("#data a").click()
    assert download.value.suggested_filename == "fairness-of-8x8.csv"
    saved = Path(download.value.path()).read_text()
    assert saved == kings.run(f"{RUNS['placements']} --format csv")


def test_a_study_lists_every_question_and_shows_its_figures(kings: Kings, tab: Tab) -> None:
    page = tab.open(report(kings, "study"))
    expect(page.locator("nav a")).to_have_count(5)
    expect(page.locator(".badge")).to_have_count(0)
    expect(page.locator("#section-5 figure").first).to_be_hidden()
    page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
    hidden = "(boxes) => boxes.map((box) => box.scrollWidth - box.clientWidth)"
    assert page.locator(".scroll").evaluate_all(hidden) == [0] * 5


def test_each_plot_can_be_saved_under_the_programs_name_for_it(kings: Kings, tab: Tab) -> None:
    page = tab.open(report(kings, "placements"))
    (kings.folder / "saved.json").write_text(kings.run(f"{RUNS['placements']} --format json"))
    kings.run("report saved.json --pictures saved")
    saved = [tab.save(link) for link in page.get_by_role("link", name="Save as SVG").all()]
    assert [name for name, _ in saved] == sorted(f.name for f in (kings.folder / "saved").iterdir())
    assert all(picture.get("aria-label") for _, picture in saved)


@pytest.mark.parametrize("command", ["fairness", "arena"])
def test_names_stay_text(kings: Kings, tab: Tab, command: str) -> None:
    layout = f"{MARKUP}'$HOME'.txt"
    (kings.folder / layout).parent.mkdir(exist_ok=True)
    (kings.folder / layout).write_text("1..2\n....\n4..3\n")
    agents = ["--agent", f"{MARKUP}=greedy", "--agent", "</script>=random"]
    words = [command, layout, "--set", "values=uniform", "--games", "100"]
    kings.run(shlex.join(words + agents * (command == "arena")) + " --report named.html")
    page = tab.open(kings.folder / "named.html")
    expect(page.locator("b")).to_have_count(0)
    expect(page.locator("h1")).to_contain_text(MARKUP)
    expect(page.locator("script")).to_have_count(1)
    assert layout in shlex.split(page.locator("#reproduce code").inner_text())

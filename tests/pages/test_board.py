"""The board's drawing, zoom and gestures, on the replay page."""

import re

import pytest
from playwright.sync_api import Page, expect

from replays import go_to, replay
from support import SIZES, Kings, Tab

# The pairs of touching empires that have one colour, and the number of colours.
COLOURS = """() => {
    const paths = [...document.querySelectorAll(".empires path")];
    const owners = new Map();
    for (const path of paths) {
        const box = path.getBBox();
        for (let y = Math.floor(box.y / 24); y * 24 < box.y + box.height; y++) {
            for (let x = Math.floor(box.x / 24); x * 24 < box.x + box.width; x++) {
                if (path.isPointInFill(new DOMPoint(x * 24 + 12, y * 24 + 12))) {
                    owners.set(y * 100 + x, path);
                }
            }
        }
    }
    const fill = (path) => path?.getAttribute("fill");
    const clashes = [...owners].filter(([square, path]) => [1, 100]
        .map((step) => owners.get(square + step))
        .some((other) => other !== path && fill(other) === fill(path)));
    return [clashes.length, paths.length, new Set(paths.map(fill)).size];
}"""

# Whether each row and column label is wholly inside the board's view.
LABELS_IN_VIEW = """() => {
    const view = document.querySelector(".board-view").getBoundingClientRect();
    return [...document.querySelectorAll(".labels text")].map((label) => {
        const { left, right, top, bottom } = label.getBoundingClientRect();
        return left >= view.left && right <= view.right && top >= view.top && bottom <= view.bottom;
    });
}"""


def labels(page: Page) -> list[str]:
    return page.locator(".labels text").all_text_contents()


def middle(page: Page) -> tuple[float, float]:
    box = page.locator(".board-view").bounding_box()
    assert box
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def square_at(page: Page, x: float, y: float) -> str:
    find = "([x, y]) => document.elementFromPoint(x, y).closest('[data-square]').dataset.square"
    return str(page.evaluate(find, [x, y]))


def scale(page: Page) -> float:
    return float(page.evaluate("document.querySelector('.squares').getScreenCTM().a"))


def test_neighbours_and_the_last_empires_differ_in_colour(kings: Kings, tab: Tab) -> None:
    page = tab.open(replay(kings, "empires"))
    end = int(page.locator("#slider").get_attribute("max") or "")
    counts = []
    for moves in range(0, end, end // 8):
        go_to(page, moves)
        clashes, empires, colours = page.evaluate(COLOURS)
        assert clashes == 0
        assert colours == empires or empires > 11
        counts.append(empires)
    assert counts[0] > 22
    assert 1 < counts[-1] <= 11


def test_face_down_cards_are_not_in_the_page_or_its_picture(kings: Kings, tab: Tab) -> None:
    page = tab.open(replay(kings, "hidden"), 390)
    page.keyboard.press("End")
    page.keyboard.press("Home")
    assert page.locator(".squares .back").count() == 52
    # Four kings, each with its value and its seat.
    kings_only = sorted(["19"] * 4 + ["1", "2", "3", "4"])
    assert sorted(page.locator(".squares text").all_text_contents()) == kings_only
    _, picture = tab.save(page.get_by_role("link", name="Save as SVG").first)
    saved = picture.findall(".//*[@class='squares']//{*}text")
    assert sorted(text.text or "" for text in saved) == kings_only
    assert page.locator("#game").count() == 0

    page.locator("[data-square]:has(.back)").first.click()
    page.keyboard.press("w")
    expect(page.locator(".board-voice")).to_have_text(re.compile(r"^\w+, face down$"))
    page.keyboard.press("Shift+ArrowRight")
    assert page.locator(".squares .back").count() == 48


@pytest.mark.parametrize("name", ["empires", "pairs"])
def test_zoom_makes_a_phones_board_legible(kings: Kings, tab: Tab, name: str) -> None:
    page = tab.open(replay(kings, name), 390)
    # On a taller screen the cards are large enough, and there is no zoom.
    page.set_viewport_size({"width": 390, "height": 600})
    page.get_by_role("button", name="Zoom in").wait_for()
    whole = labels(page)
    if name == "empires":
        assert page.locator(".squares text").count() == 0
    for _ in range(3):
        page.get_by_role("button", name="Zoom in").click()
    assert min(page.evaluate(SIZES, ".squares text")) >= 11
    shown = page.evaluate(LABELS_IN_VIEW)
    assert len(shown) > 4
    assert all(shown)
    assert labels(page) != whole
    tab.assert_readable(".chart > svg")
    page.get_by_role("button", name="Show the whole board").click()
    assert labels(page) == whole


def test_the_wheel_zooms_about_the_pointer_and_a_drag_pans(kings: Kings, tab: Tab) -> None:
    page = tab.open(replay(kings, "empires"))
    x, y = middle(page)
    page.mouse.move(x, y)
    page.locator(".board-view").press("+")
    before, square = scale(page), square_at(page, x, y)
    page.mouse.wheel(0, -100)
    page.wait_for_function(
        f"() => document.querySelector('.squares').getScreenCTM().a > {before * 1.1}"
    )
    assert square_at(page, x, y) == square
    page.mouse.down()
    page.mouse.move(x - 120, y - 70, steps=3)
    page.mouse.up()
    assert square_at(page, x - 120, y - 70) == square
    assert all(page.evaluate(LABELS_IN_VIEW))
    # The label above a square is its column's.
    box = page.locator(f"[data-square={square}] > rect").first.bounding_box()
    label = page.locator(".labels").get_by_text(square.rstrip("0123456789"), exact=True)
    above = label.bounding_box()
    assert box
    assert above
    assert box["x"] < above["x"] + above["width"] / 2 < box["x"] + box["width"]


def test_two_fingers_zoom(kings: Kings, tab: Tab) -> None:
    page = tab.open(replay(kings, "empires"), 390)
    (x, y), before = middle(page), scale(page)
    screen = page.context.new_cdp_session(page)
    for kind, apart in [("touchStart", 30), ("touchMove", 60), ("touchMove", 90)]:
        fingers = [{"id": 0, "x": x - apart, "y": y}, {"id": 1, "x": x + apart, "y": y}]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    screen.detach()
    assert scale(page) == pytest.approx(3 * before, rel=0.01)


def test_keys_zoom_and_move_over_the_squares(kings: Kings, tab: Tab) -> None:
    page = tab.open(replay(kings, "pairs"), 390)
    view, whole = page.locator(".board-view"), scale(page)
    for key in "+++" + "a" * 20 + "w" * 20:
        view.press(key)
    expect(page.locator(".board-voice")).to_contain_text("a1, ")
    assert {"a", "1"} <= set(labels(page))
    assert scale(page) > 2 * whole
    view.press("0")
    assert scale(page) == whole

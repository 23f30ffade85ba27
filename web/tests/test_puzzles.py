"""The Puzzles screen."""

import re

from playwright.sync_api import expect

from browsing import PHONE, App
from playing import in_firefox_at, play_square


@in_firefox_at(PHONE)
def test_a_wrong_move_is_refuted_and_the_right_ones_beat_the_defence(app: App) -> None:
    page = app.visit()
    app.press(page.get_by_role("link", name="Puzzles"))
    heading, guide = page.locator(".status h2"), page.locator(".guide")
    expect(guide).to_contain_text("can force a win in 2 moves")
    expect(app.button("Next puzzle")).to_be_in_viewport()
    app.assert_fits()

    app.press(page.locator(".all-moves button").last)
    expect(heading).to_have_text("Easy puzzle 1: the win is gone")
    expect(guide).to_contain_text(re.compile("A proven mistake.*Seat [12] wins"))
    app.press("Take back")

    app.press("Hint")
    expect(guide).to_contain_text("Try annex")
    play_square(app, guide.locator(".note").inner_text().split()[-1].rstrip("."))
    app.press(page.locator(".all-moves [data-move^=attack]"))
    expect(heading).to_have_text("Easy puzzle 1 ✓: solved")
    app.press("Next puzzle")
    app.reload()
    expect(heading).to_have_text("Easy puzzle 2: win this")
    expect(page.get_by_role("button", name="Easy")).to_contain_text(
        re.compile(r"\b1 of \d+ solved")
    )
    app.press(page.get_by_role("button", name="Hard"))
    expect(guide).to_contain_text("can force a win in 8 moves")

"""Seeded damage to what TypeScript parses: a link's code, and the entries of the lists.

The JSON inside them goes to the engine, which the fuzz targets `design` and `storage` try.
"""

import copy
import json
import random
import re
from collections.abc import Iterator
from typing import Any

from playwright.sync_api import expect

from browsing import SAMPLES, App
from designing import field, link

ODD_VALUES: list[Any] = [None, True, -1, 1e300, "", "<b>", "{", [], [None], [[None]], {}, [{}]]

# In one call each, since most of a test's time goes on its calls to the browser.
FOLLOW_LINKS = """async ([whole, damaged]) => {
    const alert = () => document.querySelector("[role=alert]")?.textContent;
    const follow = async (route, isThere) => {
        location.hash = route;
        while (!isThere()) await new Promise((wake) => setTimeout(wake, 5));
        return alert();
    };
    const alerts = [];
    for (const route of damaged) {
        alerts.push(await follow(route, alert));
        await follow(whole, () => !alert());
    }
    return alerts;
}"""


def test_a_link_changed_at_random_is_refused(desktop: App) -> None:
    rng, whole = random.Random(1), link(games="1")
    page, start = desktop.visit(whole), len("#design?")
    expect(field(desktop, "Name")).to_have_value("ring")
    damaged = []
    for _ in range(25):
        # The last letter has spare bits, so a change there may be harmless.
        first = rng.randrange(start + 1, len(whole) - 1)
        end = rng.choice([first + 1, first + 4, len(whole)])
        damaged.append(whole[:first] + rng.choice(["", "%20", "é", "AAAA", "_"]) + whole[end:])
    alerts = page.evaluate(FOLLOW_LINKS, [whole, [each for each in damaged if each != whole]])
    assert set(alerts) == {"This link cannot be opened: it was cut short or changed on its way."}


def places(value: object) -> Iterator[tuple[Any, Any]]:
    """Every container in some JSON, with each of its keys."""
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield value, key
            yield from places(item)


def damaged_entry(data: object, title: str, rng: random.Random) -> str:
    entry = {"format": 1, "title": title, "about": "", "time": 1, "data": copy.deepcopy(data)}
    container, key = rng.choice(list(places(entry)))
    if rng.randrange(4):
        container[key] = rng.choice(ODD_VALUES)
    else:
        del container[key]
    return json.dumps(entry)


OPEN_EACH = """async () => {
    const items = () => document.querySelectorAll(".saved li > :first-child");
    const pause = () => new Promise((wake) => setTimeout(wake, 60));
    const alerts = new Set();
    for (let index = 0; index < items().length; index++) {
        items()[index].click();
        await pause();
        [...document.querySelectorAll("button")].find((it) => it.textContent === "Redo")?.click();
        await pause();
        alerts.add(document.querySelector("[role=alert]")?.textContent ?? "");
    }
    return [...alerts];
}"""


def test_a_damaged_entry_of_a_list_fails_no_screen_and_is_kept(desktop: App) -> None:
    rng, texts = random.Random(1), json.loads((SAMPLES / "app-storage-2.json").read_text())
    design, _, ended = (json.loads(text)["data"] for text in texts.values() if text[0] == "{")
    laying = json.loads((SAMPLES / "laying-1.json").read_text())
    samples = {
        "designs": [design | {"games": "1"}],
        "games": [
            ended | {"undone": [["pass"]]},
            {"laying": laying, "undone": [{"laying": laying}]},
        ],
    }
    stored = {
        f"digit-kings.{name}.{number}.1": damaged_entry(rng.choice(data), str(number), rng)
        for name, data in samples.items()
        for number in range(30)
    }
    page = desktop.visit(link(games="1"))
    desktop.store(stored)
    for route in [link(games="1"), "#play"]:
        desktop.visit(route)
        page.locator(
            "summary", has_text="Your games" if route == "#play" else "Your des"
        ).wait_for()
        alerts = page.evaluate(OPEN_EACH)
        assert len(alerts) > 1, "the entries should be refused for several reasons, or open"
        # JavaScript's own errors would mean that something went unchecked.
        assert not [text for text in alerts if re.search("Cannot read|not a function", text)]
        expect(page.locator(".saved li")).to_have_count(30)
    desktop.assert_quiet()

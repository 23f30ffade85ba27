"""Working the Design screen."""

import base64
import json
import os
import re
import subprocess
import zlib
from pathlib import Path
from typing import Any

from playwright.sync_api import Locator, expect

from browsing import App
from support import Kings

RING = {
    "format": 1,
    "name": "ring",
    "generated": None,
    "grid": {"width": 4, "squares": ".....##.....", "kings": [0, 3, 11, 8]},
    "settings": {},
    "order": "fixed",
    "agent": "greedy",
    "games": "300",
    "seed": "",
    "tolerance": "",
}


def link(**changes: object) -> str:
    """The route of a design, made as docs/formats.md describes it."""
    packed = zlib.compress(json.dumps(RING | changes).encode())
    return "#design?" + base64.urlsafe_b64encode(packed).decode().rstrip("=")


def square(app: App, name: str) -> Locator:
    return app.page.locator(f"[data-square={name}]").first


def field(app: App, label: str) -> Locator:
    return app.page.get_by_label(label, exact=True)


def setting(app: App, key: str) -> Locator:
    return app.page.locator(f"[name={key}]")


def fill(app: App, label: str, text: str) -> None:
    """Types key by key, since Firefox sends no `change` for Playwright's own `fill`."""
    field(app, label).select_text()
    # In Firefox, a locator's own keys would first move the caret to the start.
    app.page.keyboard.type(text)
    app.page.keyboard.press("Enter")


def use_workers(app: App, count: int) -> None:
    """It takes effect at the next visit."""
    app.page.add_init_script(
        f"Object.defineProperty(navigator, 'hardwareConcurrency', {{ value: {count} }})"
    )


def wait_for_games(app: App, games: int) -> None:
    """Waits for the end of a run of so many games."""
    expect(app.page.locator(".outcome .progress label")).to_have_text(
        re.compile(f"^{games:,} games")
    )


def layout(app: App, folder: Path) -> str:
    """The exported layout, with a space between its rows."""
    return " ".join(app.download("Save the layout", folder).read_text().split())


def saved_results(app: App, folder: Path) -> Any:  # noqa: ANN401
    return json.loads(app.download("Save the results", folder).read_text())


def run_command(app: App, kings: Kings, label: str = "Command") -> Any:  # noqa: ANN401
    """Gives the command on the screen to a shell, and returns the program's results."""
    script = f'kings() {{ "$KINGS" "$@"; }}; {field(app, label).input_value()}'
    done = subprocess.run(
        ["bash", "-c", f"{script} --format json"],
        cwd=kings.folder,
        env=os.environ | {"KINGS": str(kings.program)},
        capture_output=True,
        check=False,
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def tallies(run: dict[str, Any]) -> list[object]:
    return [result["tallies"] for result in run["results"]]

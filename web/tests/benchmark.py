"""Compares `greedy`'s games a second in one worker in Chromium with the program's portable code.

After `web/build` and `cargo build --release`:

    PYTHONPATH=tests/pages python web/tests/benchmark.py target/release/kings
"""

import argparse
import re
import statistics
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from browsing import DESKTOP, ROOT, App, Host, launch
from designing import fill, link, saved_results, tallies, use_workers, wait_for_games
from support import Kings

# Notes when a run first shows that it has begun, and when it shows its end.
STOPWATCH = """() => new MutationObserver(() => {
    const text = document.querySelector(".outcome .progress label").textContent;
    if (text.startsWith("Playing")) window.began ??= performance.now();
    else if (window.began && !text.includes(" of ")) window.ended ??= performance.now();
}).observe(document.querySelector(".outcome .progress"), { subtree: true, characterData: true })"""


def grid_of(file: Path) -> dict[str, object]:
    rows = file.read_text().split()
    marks = "".join(rows)
    squares, kings = re.sub(r"\d", ".", marks), [marks.index(seat) for seat in "1234"]
    return {"width": len(rows[0]), "squares": squares, "kings": kings}


def compare(app: App, kings: Kings, games: int, seed: int) -> tuple[float, float]:
    """The seconds of the app, from the edit to the last figure, and of the program."""
    app.page.evaluate("window.began = window.ended = undefined")
    fill(app, "Seed", str(seed))
    app.page.wait_for_function("window.began && window.ended", polling=500)
    in_app = app.page.evaluate("(ended - began) / 1000")
    start = time.perf_counter()
    run = kings.json(
        f"fairness 8x8 --agent greedy --order lot --games {games} --seed {seed} "
        "--threads 1 --cpu portable"
    )
    in_program = time.perf_counter() - start
    assert tallies(saved_results(app, kings.folder)) == tallies(run)
    return in_app, in_program


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kings", type=Path, help="the program, built with --release")
    parser.add_argument("--games", type=int, default=1_000_000)
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        kings, host = Kings(options.kings.resolve(), Path(folder)), Host(Path(folder))
        app = App(launch(playwright, "chromium"), host.url, DESKTOP)
        use_workers(app, 1)
        grid = grid_of(ROOT / "data" / "layouts" / "8x8.txt")
        app.visit(link(grid=grid, order="lot", games=str(options.games)))
        wait_for_games(app, options.games)
        app.unfold("Games")
        app.page.evaluate(STOPWATCH)
        times = [compare(app, kings, options.games, 2 + each) for each in range(options.rounds)]
        host.stop()
    for name, seconds in zip(["app", "program"], zip(*times, strict=True), strict=True):
        print(f"{name}: {options.games / statistics.median(seconds):,.0f} games a second")
    ratios = sorted(in_program / in_app for in_app, in_program in times)
    print(
        f"app over program: {statistics.median(ratios):.2f} ({ratios[0]:.2f} to {ratios[-1]:.2f})"
    )


if __name__ == "__main__":
    main()

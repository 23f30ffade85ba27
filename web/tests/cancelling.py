"""Checks that cancelled work stops in WebKit, which cannot interrupt WebAssembly by itself.

It measures CPU time, so it is no test. After `web/build`:

    PYTHONPATH=tests/pages python web/tests/cancelling.py
"""

import json
import os
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from browsing import DESKTOP
from designing import link
from webkit import WebKit, launch_webkit

LONG_THINK = {
    "grid": ["19@1 1 2 19@2", "3 4 5 6", "19@3 7 8 19@4"],
    "moves": ["annex a2"],
    "notes": {"agents": ["human", "flat:sims=1000000000", "random", "random"]},
}
WORK = {
    "a search": "#play",
    "a measurement": link(grid=None, generated="empires", agent="expert:sims=1000", games=""),
}
SECONDS = 8
# The part of its earlier CPU time that a page may still use once its work is cancelled.
IDLE = 0.2


def cpu_seconds(group: int) -> float:
    """The CPU time so far of the processes in a group."""
    ticks = 0
    for file in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            fields = file.read_text().rpartition(")")[2].split()
            ticks += (int(fields[11]) + int(fields[12])) * (int(fields[2]) == group)
    return ticks / os.sysconf("SC_CLK_TCK")


def cpu_after_settling(group: int) -> float:
    time.sleep(2 * SECONDS)
    before = cpu_seconds(group)
    time.sleep(SECONDS)
    return cpu_seconds(group) - before


def all_work_stops(window: WebKit) -> bool:
    window.visit("#review", DESKTOP)
    window.expect("h2", "Learn from a game")
    run = window.driver.execute_script
    run("localStorage['digit-kings.game'] = arguments[0]", json.dumps(LONG_THINK))
    outcomes = []
    for name, route in WORK.items():
        run("location.hash = arguments[0]", route)
        working = cpu_after_settling(window.group)
        run("location.hash = '#review'")
        cancelled = cpu_after_settling(window.group)
        print(f"{name}: {working:.2f} CPU-seconds in {SECONDS}, and {cancelled:.2f} once cancelled")
        outcomes.append(cancelled < IDLE * working)
    return all(outcomes)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, launch_webkit(Path(folder)) as window:
        stops = all_work_stops(window)
    sys.exit(0 if stops else "cancelled work goes on")


if __name__ == "__main__":
    main()

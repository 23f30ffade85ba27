"""Checks that cancelled work stops in WebKit, which cannot interrupt WebAssembly by itself.

It needs Linux with Debian's webkit2gtk-driver and xvfb. After `web/build`:

    PYTHONPATH=tests/pages xvfb-run -a python web/tests/webkit.py
"""

import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

from browsing import Host
from designing import link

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


def post(url: str, body: object) -> Any:  # noqa: ANN401
    with build_opener(ProxyHandler({})).open(Request(url, json.dumps(body).encode())) as reply:
        return json.load(reply)["value"]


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


def all_work_stops(driver: str, group: int, host: Host) -> bool:
    session = f"{driver}/session/{post(f'{driver}/session', {'capabilities': {}})['sessionId']}"

    def run(script: str, *arguments: str) -> None:
        post(f"{session}/execute/sync", {"script": script, "args": arguments})

    post(f"{session}/url", {"url": f"{host.url}#review"})
    run("localStorage['digit-kings.game'] = arguments[0]", json.dumps(LONG_THINK))
    outcomes = []
    for name, route in WORK.items():
        run("location.hash = arguments[0]", route)
        working = cpu_after_settling(group)
        run("location.hash = '#review'")
        cancelled = cpu_after_settling(group)
        print(f"{name}: {working:.2f} CPU-seconds in {SECONDS}, and {cancelled:.2f} once cancelled")
        outcomes.append(cancelled < IDLE * working)
    return all(outcomes)


def main() -> None:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        host = Host(Path(folder))
        driver = subprocess.Popen(["WebKitWebDriver", f"--port={port}"], process_group=0)
        try:
            time.sleep(SECONDS)
            stops = all_work_stops(f"http://127.0.0.1:{port}", driver.pid, host)
        finally:
            os.killpg(driver.pid, 9)
            host.stop()
    sys.exit(0 if stops else "cancelled work goes on")


if __name__ == "__main__":
    main()

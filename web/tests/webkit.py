"""The app in WebKit, the engine of Safari. Playwright drives only its own build of it, so Selenium
drives Debian's, from the packages webkit2gtk-driver and xvfb.
"""

import os
import signal
import socket
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from selenium.common.exceptions import WebDriverException
from selenium.webdriver import Remote, WebKitGTKOptions
from selenium.webdriver.common.by import By
from selenium.webdriver.common.utils import is_connectable
from selenium.webdriver.support.wait import WebDriverWait

from support import PATIENCE

# The window cannot be as narrow as a phone, so the app is in a frame.
FRAME = """const frame = document.createElement("iframe");
Object.assign(frame, { width: arguments[1], height: 844, src: arguments[0] });
frame.style.border = 0;
document.body.style.margin = 0;
document.body.replaceChildren(frame);
return frame;"""
REQUESTS = """return performance.getEntriesByType("resource").map(({ name }) => name)
    .filter((name) => !/^(blob|data):/.test(name))"""


class WebKit:
    """A window. `group` is the id of its processes' group, and `log` has what its console printed."""

    def __init__(self, driver: Remote, group: int, log: Path) -> None:
        self.driver, self.group, self.log = driver, group, log

    def visit(self, folder: str, route: str, width: int) -> None:
        """Opens the app that is hosted in a folder, with nothing stored."""
        self.driver.get(f"{folder}licences.txt")
        self.driver.execute_script("localStorage.clear(); sessionStorage.clear()")
        self.driver.switch_to.frame(self.driver.execute_script(FRAME, folder + route, width))

    def _until(self, attempt: Callable[[], object], wanted: str) -> None:
        wait = WebDriverWait(self.driver, PATIENCE / 1000, 0.1, [WebDriverException])
        wait.until(lambda _: attempt(), wanted)

    def expect(self, selector: str, words: str) -> None:
        find = self.driver.find_element
        self._until(lambda: words in find(By.CSS_SELECTOR, selector).text, f"{selector}: {words}")

    def press(self, target: str) -> None:
        """Clicks a control by its text, or by an XPath, once nothing covers it."""
        by_text = f'//*[self::button or self::a][.="{target}"]'
        path = (target if target.startswith("/") else by_text) + "[not(@disabled)]"

        def click() -> bool:
            self.driver.find_element(By.XPATH, path).click()
            return True

        self._until(click, target)

    def assert_fits_and_is_quiet(self) -> None:
        """The page does not scroll sideways, has asked for nothing, and has logged no complaint."""
        page = "document.documentElement"
        assert self.driver.execute_script(f"return {page}.scrollWidth - {page}.clientWidth") <= 0
        assert self.driver.execute_script(REQUESTS) == []
        assert [line for line in self.log.read_text().splitlines() if "CONSOLE" in line] == []


@contextmanager
def launch_webkit(log: Path) -> Iterator[WebKit]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    screen = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1600x1100x24"]
    with log.open("w") as output:
        command = [*screen, "stdbuf", "-oL", "WebKitWebDriver", f"--port={port}"]
        process = subprocess.Popen(command, stdout=output, stderr=output, process_group=0)
    try:
        while not is_connectable(port, "127.0.0.1"):
            assert process.poll() is None, log.read_text()
            time.sleep(0.1)
        options = WebKitGTKOptions()
        options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
        options.add_argument("--automation")
        options.add_argument("--enable-write-console-messages-to-stdout=true")
        driver = Remote(f"http://127.0.0.1:{port}", options=options)
        driver.set_window_size(1500, 1000)
        yield WebKit(driver, process.pid, log)
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait()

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
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection
from selenium.webdriver.support.wait import WebDriverWait

from browsing import Host
from support import PATIENCE

# The window cannot be as narrow as a phone, so the app is in a frame.
FRAME = """const frame = document.createElement("iframe");
Object.assign(frame, { width: arguments[1], height: 844, src: arguments[0] });
frame.style.border = 0;
document.body.style.margin = 0;
document.body.replaceChildren(frame);
return frame;"""
# WebKit's driver does not report the console, so the page itself listens, from before the app runs.
LISTEN = """<script>
const complaints = [];
console.error = console.warn = (...parts) => complaints.push(parts.join(" "));
addEventListener("error", ({ message }) => complaints.push(message));
addEventListener("unhandledrejection", ({ reason }) => complaints.push(String(reason)));
const own = new URL("offline.js", location).href;
window.heard = () => [...complaints, ...performance.getEntriesByType("resource")
    .map(({ name }) => name)
    .filter((name) => !/^(blob|data):/.test(name) && name !== own)];
</script>"""


class WebKit:
    """A window, and the app at `url`. `group` is the id of the browser's process group."""

    def __init__(self, driver: Remote, group: int, url: str) -> None:
        self.driver, self.group, self.url = driver, group, url

    def visit(self, route: str, width: int) -> None:
        """Opens the app with nothing stored."""
        self.driver.get(f"{self.url}licences.txt")
        self.driver.execute_script("localStorage.clear(); sessionStorage.clear()")
        self.driver.switch_to.frame(self.driver.execute_script(FRAME, self.url + route, width))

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
        assert self.driver.execute_script("return heard()") == []


@contextmanager
def launch_webkit(folder: Path) -> Iterator[WebKit]:
    """Hosts the app in a folder, and opens a window."""
    host, page = Host(folder), next(folder.rglob("index.html"))
    page.write_text(page.read_text().replace("</head>", f"{LISTEN}</head>", 1))
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    screen = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1600x1100x24"]
    process = subprocess.Popen([*screen, "WebKitWebDriver", f"--port={port}"], process_group=0)
    try:
        while not is_connectable(port, "127.0.0.1"):
            assert process.poll() is None, "the driver did not start"
            time.sleep(0.1)
        options = WebKitGTKOptions()
        options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
        options.add_argument("--automation")
        config = ClientConfig(f"http://127.0.0.1:{port}", timeout=PATIENCE // 1000)
        driver = Remote(RemoteConnection(client_config=config), options=options)
        driver.set_window_size(1500, 1000)
        yield WebKit(driver, process.pid, host.url)
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait()
        host.stop()

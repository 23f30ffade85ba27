"""Starting a browser, hosting the built app, and using it as a person would."""

import shutil
import tempfile
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Locator, Page, Playwright

from support import PATIENCE, Tab

ROOT = Path(__file__).resolve().parents[2]
DIST = ROOT / "web" / "dist"
PHONE, DESKTOP = 390, 1400
# The names under which each browser may be on PATH.
PROGRAMS = {"chromium": ["chromium", "chromium-browser"], "firefox": ["firefox-esr", "firefox"]}
FIREFOX_DOWNLOADS = tempfile.TemporaryDirectory()


def launch(playwright: Playwright, name: str) -> Browser:
    program = next(filter(None, map(shutil.which, PROGRAMS[name])), None)
    if program is None:
        raise FileNotFoundError(f"{name} is not on PATH")
    if name == "firefox":
        # This channel drives an ordinary Firefox, by WebDriver BiDi.
        return playwright.firefox.launch(
            executable_path=program, channel="moz-firefox", downloads_path=FIREFOX_DOWNLOADS.name
        )
    return playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])


def firefox_download() -> Path:
    """Waits for the file that Firefox saves, of which Playwright does not hear."""
    deadline = time.monotonic() + PATIENCE / 1000
    while time.monotonic() < deadline:
        # Until the download ends, there is an empty file and one that ends in `.part`.
        match list(Path(FIREFOX_DOWNLOADS.name).iterdir()):
            case [file] if file.suffix != ".part" and file.stat().st_size:
                return file
        time.sleep(0.05)
    raise TimeoutError("Firefox saved no file")


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_: object, **__: object) -> None:
        pass


class Host:
    """A static host on loopback, with the app in a subfolder of `root`."""

    def __init__(self, root: Path) -> None:
        shutil.copytree(DIST, root / "games" / "kings")
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=root))
        self.url = f"http://127.0.0.1:{self._server.server_port}/games/kings/"
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def stop(self) -> None:
        self._server.shutdown()
        self._server.server_close()


class App(Tab):
    """The app in a browser profile of its own. In Chromium, a phone has a touch screen."""

    def __init__(self, browser: Browser, url: str, width: int) -> None:
        self.url, self.width, self.is_phone = url, width, width == PHONE
        self._is_firefox = browser.browser_type.name == "firefox"
        # Playwright's taps do not reach a page in Firefox.
        self._taps = self.is_phone and not self._is_firefox
        self.context = browser.new_context(
            viewport={"width": width, "height": 844}, has_touch=self._taps
        )
        super().__init__(self.context.new_page())
        # Only the context hears of the service worker's requests.
        self.context.on("request", self._note_request)

    def visit(self, route: str = "") -> Page:
        """Goes to a route such as `#design`, and waits until the engine has started."""
        self._own.update(self.url + file for file in ["", "index.html", "offline.js"])
        # Firefox reports a request with its fragment.
        self._own.add(self.url + route)
        self.page.goto(self.url + route)
        self.page.get_by_text("Loading…", exact=True).wait_for(state="detached")
        return self.page

    def reload(self) -> None:
        self._own.add(self.page.url)
        self.page.reload()

    def button(self, name: str) -> Locator:
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, target: Locator | str) -> None:
        """Taps a touch screen, or clicks. A string is a button's name."""
        control = self.button(target) if isinstance(target, str) else target
        if self._taps:
            control.tap()
        else:
            control.click()

    def upload(self, target: Locator | str, name: str, contents: str | bytes) -> None:
        """Gives a file to the file input that follows a button."""
        control = self.button(target) if isinstance(target, str) else target
        data = contents.encode() if isinstance(contents, str) else contents
        file: Any = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
        control.locator("xpath=following-sibling::input[@type='file'][1]").set_input_files(file)

    def download(self, target: Locator | str, folder: Path) -> Path:
        """Presses a control, and saves the file that it gives in a folder, under its own name."""
        if self._is_firefox:
            self.press(target)
            saved = firefox_download()
            return Path(shutil.move(saved, folder / saved.name))
        with self.page.expect_download() as download:
            self.press(target)
        file = folder / download.value.suggested_filename
        download.value.save_as(file)
        return file

    def assert_fits(self) -> None:
        """The page does not scroll sideways."""
        page = "document.documentElement"
        assert self.page.evaluate(f"{page}.scrollWidth - {page}.clientWidth") <= 0

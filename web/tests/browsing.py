"""Starting a browser, hosting the built app, and using it as a person would."""

import copy
import json
import re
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
SAMPLES = ROOT / "tests" / "data" / "formats"
DIST = ROOT / "web" / "dist"
PHONE, DESKTOP = 390, 1400
# The names under which each browser may be on PATH.
PROGRAMS = {"chromium": ["chromium", "chromium-browser"], "firefox": ["firefox-esr", "firefox"]}
FIREFOX_DOWNLOADS = tempfile.TemporaryDirectory()
# However busy the machine is, the page sees no long wait between the halves of a double press.
HOLD_TIMERS = """() => {
    const [real, held] = [window.setTimeout, []];
    window.setTimeout = (work, delay) =>
        delay < 400 ? real(work, delay) : held.push([work, delay]) * 0;
    window.releaseTimers = () => {
        window.setTimeout = real;
        held.forEach((timer) => real(...timer));
    };
}"""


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


class Host:
    """A static host on loopback, with the app in a subfolder of `root`."""

    FOLDER = "/games/kings/"

    def __init__(self, root: Path) -> None:
        shutil.copytree(DIST, root / self.FOLDER.strip("/"))
        # By path, the status to answer with, the path to redirect to, or the file to serve.
        self.statuses: dict[str, int] = {}
        self.redirects: dict[str, str] = {}
        self.files: dict[str, str] = {}
        host = self

        class Handler(SimpleHTTPRequestHandler):
            def do_GET(self) -> None:
                if self.path in host.statuses:
                    self.send_error(host.statuses[self.path])
                elif self.path in host.redirects:
                    self.send_response(302)
                    self.send_header("Location", host.redirects[self.path])
                    self.end_headers()
                else:
                    self.path = host.files.get(self.path, self.path)
                    super().do_GET()

            def end_headers(self) -> None:
                # Otherwise the browser's own cache could stand in for the service worker.
                self.send_header("Cache-Control", "no-store")
                super().end_headers()

            def log_message(self, *_: object, **__: object) -> None:
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=root))
        self.url = f"http://127.0.0.1:{self._server.server_port}{self.FOLDER}"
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

    def new_tab(self) -> "App":
        """Another tab of the same profile. Its complaints count as this one's."""
        tab = copy.copy(self)
        tab.page = self.context.new_page()
        tab.page.set_default_timeout(PATIENCE)
        tab.page.on("console", self._note_message)
        tab.page.on("pageerror", lambda error: self.complaints.append(error.message))
        return tab

    def store(self, texts: dict[str, str]) -> None:
        """Puts texts into `localStorage`, and loads the page again."""
        self.page.evaluate("(texts) => { Object.assign(localStorage, texts); }", texts)
        self.reload()

    def stored(self, name: str) -> list[Any]:
        """The data of the stored `games` or `designs`, the last changed first."""
        texts: dict[str, str] = self.page.evaluate("({ ...localStorage })")
        keys = [key for key in texts if key.startswith(f"digit-kings.{name}.")]
        entries = sorted((json.loads(texts[key]) for key in keys), key=lambda it: -it["time"])
        return [entry["data"] for entry in entries]

    def unfold(self, summary: str) -> None:
        heading = self.page.locator("summary", has_text=re.compile(f"^{summary}"))
        # A panel opens itself on a problem. If it does so just before the press, that closes it.
        for _ in range(2):
            if not heading.evaluate("(heading) => heading.parentElement.open"):
                self.press(heading)

    def listed(self, words: str = "") -> Locator:
        """The buttons that open the games or designs of the list."""
        self.unfold("Your ")
        return self.page.locator(".saved li > :first-child", has_text=words)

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

    def press_at(self, target: Locator, *, twice: bool = False) -> None:
        """Taps or clicks where a control is now, whatever may come to be there."""
        self.page.locator(".shield").last.wait_for(state="detached")
        target.scroll_into_view_if_needed()
        box = target.bounding_box()
        assert box is not None
        at = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        press = self.page.touchscreen.tap if self._taps else self.page.mouse.click
        if not self._taps:
            # A hand arrives in many steps. Chromium sometimes drops a click's single one.
            self.page.mouse.move(at[0] - 2, at[1])
            self.page.mouse.move(*at, steps=2)
        if not twice:
            press(*at)
            return
        self.page.evaluate(HOLD_TIMERS)
        press(*at)
        # The first half has time to take effect.
        self.page.wait_for_timeout(300)
        press(*at)
        self.page.evaluate("releaseTimers()")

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

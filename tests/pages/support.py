"""Running the program, and watching a page."""

import json
import shlex
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from playwright.sync_api import ConsoleMessage, Locator, Page, Request, expect

WIDTHS = [390, 1400]
# The smallest lettering, in pixels on the screen.
PROSE = 14
PICTURE = 10.5
# In milliseconds, and so long that only a hang reaches it, however busy the machine is.
PATIENCE = 180_000
expect.set_options(timeout=PATIENCE)

# The size on the screen of all visible text under some elements.
SIZES = """(selector) => [...document.querySelectorAll(selector)]
    .filter((element) => element.checkVisibility())
    .filter((element) => [...element.childNodes]
        .some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim()))
    .map((element) => parseFloat(getComputedStyle(element).fontSize)
        * (element.getScreenCTM?.().a ?? 1))"""

# Text that sticks out of its picture, or lies on other text.
CLASHES = """(selector) => [...document.querySelectorAll(selector)].flatMap((picture) => {
    const frame = picture.getBoundingClientRect();
    const texts = [...picture.querySelectorAll("text")]
        .filter((text) => text.textContent.trim() && !text.closest(".squares, .lines"))
        .map((text) => [text.textContent.trim(), text.getBoundingClientRect()]);
    const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > a.height / 3;
    return texts.filter(([, box], index) => box.left < frame.left - 1 || box.right > frame.right + 1
        || box.bottom > frame.bottom + 1
        || texts.slice(0, index).some(([, other]) => overlap(box, other))).map(([words]) => words);
})"""


@dataclass(frozen=True)
class Kings:
    """The program, run in a folder of its own."""

    program: Path
    folder: Path

    def run(self, arguments: str) -> str:
        done = subprocess.run(
            [self.program, *shlex.split(arguments)],
            cwd=self.folder,
            capture_output=True,
            encoding="utf-8",
            check=False,
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    def json(self, arguments: str) -> dict[str, Any]:
        document: dict[str, Any] = json.loads(self.run(f"{arguments} --format json"))
        return document


class Tab:
    """A browser's tab that notes every complaint, and every request but for its own file."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.complaints: list[str] = []
        self.requests: list[str] = []
        self._own: set[str] = set()
        page.set_default_timeout(PATIENCE)
        page.on("console", self._note_message)
        page.on("pageerror", lambda error: self.complaints.append(error.message))
        page.on("request", self._note_request)

    def _note_message(self, message: ConsoleMessage) -> None:
        if message.type in ("error", "warning"):
            self.complaints.append(message.text)

    def _note_request(self, request: Request) -> None:
        if request.url not in self._own and not request.url.startswith(("blob:", "data:")):
            self.requests.append(request.url)

    def open(self, file: Path, width: int = 1400) -> Page:
        self._own.add(file.as_uri())
        self.page.set_viewport_size({"width": width, "height": 900})
        self.page.goto(file.as_uri())
        return self.page

    def assert_quiet(self) -> None:
        """There has been no complaint and no request since the last call."""
        heard = self.complaints + self.requests
        self.complaints, self.requests = [], []
        assert heard == []

    def assert_readable(self, pictures: str) -> None:
        """Nothing is wider than the window, and no text is tiny, cut off or overprinted."""
        page = self.page
        assert page.evaluate("document.documentElement.scrollWidth - innerWidth") <= 0
        assert min(page.evaluate(SIZES, "body *:not(svg *, script)")) >= PROSE
        assert min(page.evaluate(SIZES, f"{pictures} text"), default=PICTURE) >= PICTURE
        assert page.evaluate(CLASHES, pictures) == []

    def save(self, link: Locator) -> tuple[str, ElementTree.Element]:
        """Clicks a link, and returns the name of the file and the SVG in it."""
        with self.page.expect_download() as download:
            link.click()
        picture = ElementTree.parse(download.value.path()).getroot()
        assert picture.tag == "{http://www.w3.org/2000/svg}svg"
        return download.value.suggested_filename, picture

"""Every block of Python in the manual runs, each page as one script, and so do the release's."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = [*sorted(ROOT.glob("docs/*.md")), ROOT / "python/README.md"]
RELEASED = (ROOT / "tests/released/python.md").read_text(encoding="utf-8").split("\n## ")[1:]
TEXTS = {page.name: page.read_text(encoding="utf-8") for page in PAGES} | {
    "released " + section.split()[0]: section for section in RELEASED
}


@pytest.mark.parametrize("page", [page for page, text in TEXTS.items() if "```python" in text])
def test_the_page_runs(page):
    blocks = re.findall(r"^```python\n(.*?)^```", TEXTS[page], re.DOTALL | re.MULTILINE)
    assert blocks
    Path("page.py").write_text("\n".join(blocks), encoding="utf-8")
    subprocess.run([sys.executable, "page.py"], check=True, timeout=600)

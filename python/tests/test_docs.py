"""Every block of Python in the manual runs, each page as one script."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(
    "page",
    [
        "docs/python.md",
        "docs/learning.md",
        "docs/clusters.md",
        "docs/own-agents.md",
        "python/README.md",
    ],
)
def test_the_page_runs(page):
    text = (ROOT / page).read_text(encoding="utf-8")
    blocks = re.findall(r"^```python\n(.*?)^```", text, re.DOTALL | re.MULTILINE)
    assert blocks
    Path("page.py").write_text("\n".join(blocks), encoding="utf-8")
    subprocess.run([sys.executable, "page.py"], check=True, timeout=600)

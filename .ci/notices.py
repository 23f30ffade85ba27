"""Prints the licences of the crates that are linked into the wheel and the app's engine.

python3 .ci/notices.py > python/licenses/THIRD-PARTY.txt
"""

import json
import re
import subprocess
import sys
from pathlib import Path

PACKAGES = ["digit-kings-python", "digit-kings-web"]
TARGETS = [
    "x86_64-unknown-linux-gnu",
    "x86_64-pc-windows-msvc",
    "aarch64-apple-darwin",
    "wasm32-unknown-unknown",
]
HEADING = """\
digit-kings is linked with these Rust crates, and with Rust's standard library, which is under
MIT OR Apache-2.0, copyright The Rust Project Contributors. Where a crate offers a choice that
includes the MIT licence, only that one is given."""


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked"], encoding="utf-8")


def linked_crates() -> set[tuple[str, ...]]:
    """The names and versions, without the crates that only run during the build."""
    scope = [f"--package={name}" for name in PACKAGES] + [f"--target={name}" for name in TARGETS]
    tree = cargo("tree", *scope, "--edges=normal,no-proc-macro", "--prefix=none")
    return {tuple(line.split()[:2]) for line in tree.splitlines()}


def licence_texts(folder: Path, expression: str) -> list[str]:
    prefixes = ("LICEN", "COPYING", "COPYRIGHT", "NOTICE")
    files = sorted(file for file in folder.iterdir() if file.name.upper().startswith(prefixes))
    if " AND " not in expression and any("MIT" in file.name.upper() for file in files):
        files = [file for file in files if "MIT" in file.name.upper() or "NOTICE" in file.name]
    if files:
        return [file.read_text(encoding="utf-8").strip() for file in files]
    # A crate without such files must have its licence at the top of its source.
    source = (folder / "src/lib.rs").read_text(encoding="utf-8")
    header = re.match(r"// MIT License.*?^// SOFTWARE\.$", source, re.DOTALL | re.MULTILINE)
    if header is None:
        sys.exit(f"{folder} has no licence")
    return [re.sub(r"(?m)^// ?", "", header[0])]


def main() -> None:
    linked = linked_crates()
    crates_by_text: dict[str, list[str]] = {}
    for crate in json.loads(cargo("metadata", "--format-version=1"))["packages"]:
        if crate["source"] is None or (crate["name"], "v" + crate["version"]) not in linked:
            continue
        for text in licence_texts(Path(crate["manifest_path"]).parent, crate["license"]):
            crates_by_text.setdefault(text, []).append(f"{crate['name']} ({crate['license']})")
    print(HEADING)
    for text, crates in crates_by_text.items():
        print("", "=" * 80, *dict.fromkeys(crates), "-" * 80, text, sep="\n")


if __name__ == "__main__":
    main()

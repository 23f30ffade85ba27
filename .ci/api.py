"""Fails if the public Rust or Python API has lost anything that a release had.

    cargo doc --no-deps && python3 .ci/api.py           compares with .ci/released-api.txt
    cargo doc --no-deps && python3 .ci/api.py --list    prints that listing, to make a release

Each line of the listing is an item, then facts about it, separated by " | ". Every released fact
must still hold, so additions pass. An addition that would break users, such as a variant of an
exhaustive enum or a required parameter, changes a fact that lists them all.

Rust is read from rustdoc's pages. Python is read from its sources and stubs, which stubtest holds
to the compiled module.
"""

import ast
import html
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

Facts = Iterator[tuple[str, str]]

LISTING = Path(__file__).with_name("released-api.txt")
#: No other crate can implement these traits or name their private supertraits, so both may change.
SEALED_TRAITS = {"Report", "Findings"}
SEAL = re.compile(r"(?::| \+) (?:Sealed|ToDocument|Summarise)$")
#: Traits that stable Rust cannot name.
UNSTABLE = re.compile(r"\b(Freeze|UnsafeUnpin|StructuralPartialEq)\b")


def plain(markup: str) -> str:
    """Code without its markup, its layout and the names of a function's parameters."""
    code = " ".join(html.unescape(re.sub(r"<div[^>]*>", " ", markup).replace("&lt;", "\0")).split())
    code = re.sub(r"<[a-z/][^>]*>", "", code).replace("\0", "<").replace(" ⓘ", "")
    code = re.sub(r",? \)", ")", " ".join(code.split())).replace("( ", "(").rstrip(",; ")
    return re.sub(r"(?<=[( ])[a-z_][a-z_0-9]*: ", "", code) if "fn " in code else code


def rust_item(path: str, kind: str, page: str) -> Facts:
    declaration = plain(re.findall(r'class="rust item-decl">(.*?)</pre>', page, re.S)[0])
    if kind not in ("struct", "enum", "trait"):
        yield path, declaration.split(" = ")[0] if kind == "constant" else declaration
        return
    yield path, SEAL.sub("", re.findall(r"pub [^{(]*", declaration)[0].strip())
    page = re.split(r'<h2 id="(?:blanket-implementations|deref-methods)', page)[0]
    pattern = r'<(?:section|span) id="([a-z]+)[.-]([^"]+)" class="([^"]+)">'
    pattern += r'.*?(?:"code-header">|<code>)(.*?)</[hc]'
    members = re.findall(pattern, page, re.S)
    own_name = path.rpartition("::")[2]
    for sort, name, classes, code in members:
        code = plain(code).replace("Self", own_name)
        if sort == "impl" and " for " in code and "!" not in code and not UNSTABLE.search(code):
            yield path, re.sub(rf"^impl(?:<'a>)? (\w+) for {own_name}(<'.>)?$", r"\1", code)
        elif sort != "impl" and "trait-impl" not in classes:
            yield f"{path}::{re.sub(r'-[0-9]+$', '', name)}", code
    if kind == "trait":
        required = sorted(name for sort, name, _, _ in members if sort == "tymethod")
        if own_name not in SEALED_TRAITS:
            yield path, f"requires only {', '.join(required)}"
        if "is <b>not</b> <a" not in page:
            yield path, "dyn compatible"
    elif not re.search(r"^#\[non_exhaustive\]|/\* private fields \*/", declaration):
        parts = sorted(name for sort, name, _, _ in members if sort in ("variant", "structfield"))
        yield path, f"has only {', '.join(parts)}"


def rust(docs: Path) -> Facts:
    for file in docs.rglob("*.html"):
        page, module = file.read_text(), "::".join(file.parent.relative_to(docs.parent).parts)
        if file.name == "index.html":
            for name in re.findall(r'id="reexport\.(\w+)"', page):
                yield f"{module}::{name}", "exported"
        elif "item-decl" in page:
            kind, name, _ = file.name.split(".")
            yield f"{module}::{name}", "exported"
            yield from rust_item(f"{module}::{name}", kind, page)


def python_function(path: str, node: ast.FunctionDef) -> Facts:
    arguments = node.args
    for decorator in map(ast.unparse, node.decorator_list):
        if decorator in ("property", "staticmethod"):
            yield path, decorator
    positional = arguments.posonlyargs + arguments.args
    defaults = [None] * (len(positional) - len(arguments.defaults)) + arguments.defaults
    required = []
    for index, (parameter, default) in enumerate(
        zip(positional + arguments.kwonlyargs, defaults + arguments.kw_defaults, strict=True)
    ):
        name = "" if parameter in arguments.posonlyargs else parameter.arg
        name = f"{index}:{name}" if parameter in positional else name
        if default is None:
            required.append(name)
        else:
            yield path, f"{name}={ast.unparse(default)}"
    yield path, f"requires ({', '.join(required)})"
    for stars, rest in ("*", arguments.vararg), ("**", arguments.kwarg):
        if rest:
            yield path, stars


def python_item(path: str, node: ast.stmt) -> Facts:
    if isinstance(node, ast.FunctionDef):
        yield from python_function(path, node)
    elif isinstance(node, ast.ClassDef):
        yield path, "class"
        bases = list(map(ast.unparse, node.bases))
        yield from ((path, f"extends {base}") for base in bases)
        fields = [ast.unparse(part.target) for part in node.body if isinstance(part, ast.AnnAssign)]
        if "NamedTuple" in bases:
            yield path, f"has only {', '.join(fields)}"
        yield from ((f"{path}.{field}", "attribute") for field in fields)
        for part in node.body:
            if isinstance(part, ast.FunctionDef) and not re.match("_[^_]", part.name):
                yield from python_function(f"{path}.{part.name}", part)


def python(package: Path) -> Facts:
    modules = {file.stem: ast.parse(file.read_text()).body for file in package.glob("*.py*")}
    for stem in ("__init__", "rl", "aec"):
        names: list[str] = []
        visible = list(modules[stem])
        for node in modules[stem]:
            if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "__all__":
                names = ast.literal_eval(node.value)
            elif isinstance(node, ast.ImportFrom) and node.level and node.module:
                imported = [alias.name for alias in node.names]
                visible += [n for n in modules[node.module] if getattr(n, "name", "") in imported]
        module = f"digit_kings.{stem}".removesuffix(".__init__")
        yield from ((f"{module}.{name}", "exported") for name in names)
        for node in visible:
            if (name := getattr(node, "name", None)) in names:
                yield from python_item(f"{module}.{name}", node)


def main() -> None:
    docs = Path(os.environ.get("CARGO_TARGET_DIR", "target"), "doc", "digit_kings")
    if not (docs / "index.html").exists():
        sys.exit(f"{docs} has no pages; run cargo doc --no-deps first")
    current: dict[str, set[str]] = {}
    for item, fact in [*rust(docs), *python(Path("python/digit_kings"))]:
        current.setdefault(item, set()).add(fact)
    if sys.argv[1:] == ["--list"]:
        for item, facts in sorted(current.items()):
            print(item, *sorted(facts), sep=" | ")
        return
    released = [line.split(" | ") for line in LISTING.read_text().splitlines()]
    lost = [
        f"{item}: {fact}"
        for item, *facts in released
        for fact in facts
        if fact not in current.get(item, ())
    ]
    if lost:
        sys.exit("\n  ".join(["These held for the released API, and no longer do:", *lost]))
    print(f"All {len(released)} released items are intact.")


if __name__ == "__main__":
    main()

"""Links and files, whole and damaged, and the names in them."""

import json
from pathlib import Path

from playwright.sync_api import expect

from browsing import SAMPLES, App
from designing import (
    field,
    layout,
    link,
    run_command,
    saved_results,
    tallies,
    wait_for_games,
)
from support import Kings

RING = "1..2 .##. 4..3"


def test_a_link_of_format_1_still_opens(desktop: App, tmp_path: Path) -> None:
    desktop.visit((SAMPLES / "design-link-1.txt").read_text().strip())
    wait_for_games(desktop, 200)
    assert layout(desktop, tmp_path) == RING
    assert field(desktop, "Command").input_value() == (
        "kings fairness ring.txt --agent random --set conquest=border --set values=uniform "
        "--order farthest --order lot --explain --anytime --games 200 --seed 7 --tolerance 0.05"
    )


def test_a_link_that_is_refused_says_why_and_loses_nothing(phone: App, tmp_path: Path) -> None:
    page = phone.visit(link())
    phone.press("Add a row")
    for route, words in [
        (link()[:-9], "cut short or changed"),
        (link(format=2), "it has format 2, and this app reads 1"),
        ("#design?" + "A" * 8001, "limit of 8,000 characters"),
        (link(agent="exec:echo hello"), "only built-in agents"),
        (link(name="n" * 61), "limit of 60 characters"),
        (link(settings={"<b>": "1"}), 'there is no setting "<b>"'),
        (link(grid={"width": 0, "squares": "..", "kings": []}), "not a rectangle"),
        (link(grid={"width": 33, "squares": "." * 33, "kings": []}), "limit of 32 squares a side"),
        (link(grid={"width": 2, "squares": ".#", "kings": [0, 1]}), "king 2 has no cell"),
        (link(grid=None), "it has no layout"),
    ]:
        phone.visit(route)
        expect(page.get_by_role("alert")).to_contain_text(words)
    phone.assert_fits()
    phone.reload()
    expect(page.get_by_role("alert")).to_contain_text("This link cannot be opened")
    assert layout(phone, tmp_path) == f"{RING} ...."


def test_files_are_read_as_the_program_reads_them(phone: App, tmp_path: Path) -> None:
    page = phone.visit(link(grid={"width": 2, "squares": "....", "kings": [0, 3]}))
    phone.press("Start from…")
    # A file on disk reaches the browser far sooner than its bytes would.
    (tmp_path / "large.txt").write_bytes(b"." * (9 << 20))
    page.locator("input[type=file]").first.set_input_files(tmp_path / "large.txt")
    expect(page.get_by_role("alert")).to_contain_text("up to 8 MiB")
    phone.unfold("Rules")
    refused: list[tuple[str, str | bytes, str]] = [
        ("layout", "1..2\n4.x3", "bad.txt: line 2, column 3"),
        ("layout", b"PK\x03\x04\x14\x00", "bad.txt: line 1, column 6: this is not UTF-8 text"),
        ("layout", "1" + "." * 40 + "2", "above the app's limit of 32 squares a side"),
        ("rules", "treaty = false", "treaties"),
        ("rules", 'strength = {table = {19 = "1/2"}}', "no strength tables"),
    ]
    for button, contents, words in refused:
        phone.upload(f"Open a {button} file", "bad.txt", contents)
        expect(page.get_by_role("alert").last).to_contain_text(words)
    assert layout(phone, tmp_path) == "1. .2"

    phone.upload("Open a rules file", "rules.txt", "Conquest: Border\r\nland; 50%\r\n")
    expect(page.locator("summary", has_text="Rules")).to_have_text("Rules (2 changed)")
    sheet = "Кольцо;;;\r\n1;.;.;2\r\n.;;;.\r\n4;.;.;3\r\n"
    phone.upload("Open a layout file", "кольцо.csv", sheet.encode("utf-16"))
    expect(field(phone, "Name")).to_have_value("кольцо")
    assert layout(phone, tmp_path) == RING
    phone.press("Start from…")
    phone.upload("Open a layout file", "game.json", json.dumps({"grid": ["KS@2 4 #", "7 5 KH@1"]}))
    expect(page.locator(".notice").first).to_contain_text("only the shape and the kings")
    assert layout(phone, tmp_path) == "2.# ..1"


def test_a_name_stays_text_and_a_new_one_keeps_the_games(desktop: App, kings: Kings) -> None:
    name = '--<img src=x>\'; $(touch made) "ж"'
    desktop.visit(link(name=name))
    wait_for_games(desktop, 300)
    expect(field(desktop, "Name")).to_have_value(name)
    assert desktop.download("Save the layout", kings.folder).name == "img-src-x-touch-made-ж.txt"
    assert tallies(run_command(desktop, kings)) == tallies(saved_results(desktop, kings.folder))
    assert not (kings.folder / "made").exists()
    # The click that saves is also the one that leaves the field.
    field(desktop, "Name").fill("8x8")
    assert desktop.download("Save the layout", kings.folder).name == "8x8.txt"
    assert saved_results(desktop, kings.folder)["results"][0]["layout"] == "8x8.txt"

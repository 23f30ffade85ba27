"""No output of a run replaces one of its inputs."""

import json
import os
from pathlib import Path

import pytest

import digit_kings as dk

FILES = {
    "ring.txt": "1..\n.#.\n..2\n",
    "mine.toml": "values = 'uniform'\nstrength = 'table:flat.csv'\n",
    "flat.csv": "".join(f"{points},1\n" for points in range(200)),
    "bot.py": "pass\n",
}


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("preloaded", [False, True])
def test_no_output_replaces_an_input_under_any_name(name, preloaded):
    for file, text in FILES.items():
        Path(file).write_text(text)
    os.link(name, "link")
    layout = dk.Layout("ring.txt") if preloaded else "ring.txt"
    rules = dk.Rules("mine.toml") if preloaded else "mine.toml"
    for output in [name, "link"]:
        with pytest.raises(dk.InputError, match="save would replace"):
            dk.arena(layout, ["random", "exec:python3 bot.py"], rules=rules, games=2, save=output)
        with pytest.raises(dk.InputError, match=output):
            dk.fairness(layout, agent="greedy", rules=rules, games=2, checkpoint=output)
    assert Path(name).read_text() == FILES[name]


def test_a_result_that_is_named_csv_is_csv():
    result = dk.fairness("8x8", agent="greedy", games=10)
    result.save("result.csv")
    assert Path("result.csv").read_text() == result.to_csv()


def test_a_game_that_goes_on_from_a_file_keeps_its_notes():
    dk.Game("8x8", seed=7, game=3).save("saved.json")
    notes = json.loads(dk.Game("saved.json").to_json())["notes"]
    assert notes == {"layout": "8x8", "seed": 7, "game": 3}

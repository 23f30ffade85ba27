"""The standard benchmark."""

import numpy as np
import pytest

import digit_kings as dk
from digit_kings.rl import Search


def test_it_gives_the_programs_result(kings):
    result = dk.rate("greedy", max_games=12)
    assert result.to_json() == kings("rate --agent greedy --max-games 12 --format json")
    assert result["benchmark"] == 1
    assert result["pool"]["low"] <= result["pool"]["value"] <= result["pool"]["high"]
    assert "time a move" in str(result)
    assert float(result.to_csv(table="times").split(",")[-1]) > 0
    assert dk.Result.parse(result.to_json()) == result


def test_a_network_is_asked_in_batches_of_one_shape():
    rows = {2: [], 4: []}

    def evaluator(observation, mask):
        seats = 4 if observation.shape[1] == four.observation_size else 2
        rows[seats].append(len(mask))
        return np.ones(mask.shape), np.full((len(mask), seats), 1 / seats)

    four, seen = dk.rl.Encoding("8x8"), []
    agent = Search(evaluator, sims=2, name="blank")
    result = dk.rate(agent, max_games=8, checkpoint="run", progress=lambda *at: seen.append(at))
    assert [len(scores) for scores in result["scores"]] == [8, 8, 8]
    assert min(max(rows[2]), max(rows[4])) > 1
    assert seen[-1] == (24, 24)
    assert dk.Result.load("run") == result
    assert dk.rate(agent, only="pool", max_games=8)["scores"] == ["", "", result["scores"][2]]


def test_a_sweep_is_refused():
    with pytest.raises(dk.InputError, match="only one"):
        dk.rate("expert:sims=[1,2]")

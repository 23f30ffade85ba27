"""Fairness, the arena, studies and their results."""

import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import numpy as np
import pytest

import digit_kings as dk
from digit_kings.rl import Search

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

RUNS = {
    "fairness 9x6-duel --games 4": lambda: dk.fairness("9x6-duel", games=4),
    "fairness 9x6 --agent greedy --games 200 --explain "
    "--set capitals=9,9,29,29 --set base=12": lambda: dk.fairness(
        "9x6",
        agent="greedy",
        games=200,
        explain=True,
        rules={"capitals": [9, 9, 29, 29], "base": 12},
    ),
    "fairness 8x8 --agent greedy --games 2000 --seed 1": lambda: dk.fairness(
        "8x8", agent="greedy", games=2000, seed=1
    ),
    "fairness --agent greedy --games 50 --rules pairs --set joker=25": lambda: dk.fairness(
        agent="greedy", games=50, rules=["pairs", {"joker": 25}]
    ),
    "fairness 9x6 8x7 --agent greedy --games 300 "
    "--order lot --order 3,1,2,4 --tolerance 5%": lambda: dk.fairness(
        "9x6",
        dk.Layout("8x7"),
        agent="greedy",
        games=300,
        order=["lot", [3, 1, 2, 4]],
        tolerance=0.05,
        threads=3,
    ),
    "fairness 8x8 --set placement=random --placements 3 --agent greedy --games 100": lambda: (
        dk.fairness(
            "8x8", agent="greedy", rules=dk.Rules(placement="random"), placements=3, games=100
        )
    ),
    "fairness 9x6 --until-decided --order 2,1,3,4 --agent random": lambda: dk.fairness(
        "9x6", until_decided=True, order=(2, 1, 3, 4), agent="random"
    ),
    "fairness begun.json 8x8 --agent greedy --games 100 --set treaties=false": lambda: dk.fairness(
        "begun.json", "8x8", agent="greedy", games=100, rules={"treaties": False}
    ),
    "arena 8x8 --agent greedy --agent m=mcts:sims=10 --games 30 --seed 9": lambda: dk.arena(
        "8x8", ["greedy", "m=mcts:sims=10"], games=30, seed=9
    ),
    "arena settlement --agent a=greedy --agent b=random --lineup a,a,b,b --games 40 --order lot": (
        lambda: dk.arena(
            "settlement", {"a": "greedy", "b": "random"}, lineup=[*"aabb"], games=40, order="lot"
        )
    ),
    "balance 8x8 --agent greedy --agent random --games 5000 --confirm 500 --holes --lock d1:e2 "
    "--symmetry both --out-rules found.toml": lambda: dk.balance(
        "8x8",
        agent=["greedy", "random"],
        games=5000,
        confirm=500,
        holes=True,
        lock="d1:e2",
        symmetry="both",
        out_rules="found.toml",
    ),
    "study plans/study.toml": lambda: dk.study("plans/study.toml"),
    "study plans/study.toml --only skill --max-games 40 --seed 3": lambda: dk.study(
        Path("plans/study.toml"), only="skill", max_games=40, seed=3
    ),
}


@pytest.mark.parametrize("line", RUNS)
@pytest.mark.usefixtures("small_study")
def test_every_format_is_the_programs_byte_for_byte(kings, line):
    game = dk.Game("9x6", rules="border")
    game.play(game.legal_moves()[0])
    game.save("begun.json")
    result = RUNS[line]()
    assert result.to_json() == kings(line, "--format", "json")
    assert result.to_csv() == kings(line, "--format", "csv")
    assert f"{result}\n" == kings(line)
    assert len(result.to_frame()) == result.to_csv().count("\n") - 1 > 0
    assert pickle.loads(pickle.dumps(result)) == result


def test_a_result_is_saved_and_becomes_the_programs_page(kings):
    result = dk.fairness("8x8", agent="greedy", games=200)
    result.save("result.json")
    assert (
        dk.Result.load("result.json")
        == result
        != dk.fairness("8x8", agent="greedy", games=200, seed=2)
    )
    kings("report result.json --out page.html")
    assert result.to_html() == Path("page.html").read_text(encoding="utf-8")


def test_balance_writes_what_it_confirmed_and_warns_of_agents_that_do_not_look_ahead():
    with pytest.warns(UserWarning, match="do not look ahead"):
        found = dk.balance(
            "9x6", agent="greedy", games=5000, confirm=500, out="a.txt", out_rules="a.toml"
        )
    again = dk.fairness("a.txt", agent="greedy", rules="a.toml", order="fixed", games=500)
    assert again["results"][0]["tallies"] == found["after"]["tallies"]
    with pytest.raises(dk.InputError, match=r"a\.txt"):
        dk.balance("a.txt", agent="greedy", out="a.txt")


def test_the_simple_remedies_end_in_a_sentence():
    found = dk.balance("8x8", simple=True, agent="greedy", games=400, confirm=100)
    assert found["advice"] == "Before each game, draw the turn order by lot."
    assert found["remedies"][0]["name"] == "order by lot"
    for option in [{"holes": True}, {"apart": 0}]:
        with pytest.raises(dk.InputError, match="keeps the layout"):
            dk.balance("8x8", simple=True, **option)


def test_a_frame_holds_the_figures_and_keeps_names_as_they_are():
    names = ["=1+1", "NA", "007"]
    result = dk.arena(
        "8x8", dict(zip(names, ["greedy", "random", "random"], strict=True)), games=96
    )
    frame = result.to_frame()
    assert frame["name"].tolist() == names
    assert frame["share"].tolist() == [agent["share"] for agent in result["agents"]]


def test_an_anchor_has_the_rating_0():
    greedy, random = dk.arena("8x8", ["greedy", "random"], games=200, anchor="random")["agents"]
    assert random["rating"] == 0 < greedy["rating_low"]


def test_a_result_is_a_mapping_of_its_document():
    result = dk.fairness("8x8", agent="greedy", games=10)
    assert "results" in result
    assert "agents" not in result
    assert result.get("agents") is None
    assert dict(result) == result.to_dict()


def test_rules_can_be_searched_and_listed():
    rules = dk.Rules("pairs")
    assert "sides" in rules
    assert "side" not in rules
    assert dict(rules) == rules.to_dict()


def test_a_game_stands_for_its_position():
    game = dk.Game.parse('{"grid": ["19@1 4 #", "7 0 19@2"], "moves": ["annex b1", "annex b2"]}')
    sides = dk.fairness(game, agent="greedy", games=10)["results"][0]["sides"]
    assert [side["share"] for side in sides] == [0, 1]


def test_the_arena_saves_its_games():
    dk.arena("8x8", ["greedy", "random"], games=8, save="games.jsonl")
    games = [dk.Game.parse(line) for line in Path("games.jsonl").read_text().splitlines()]
    assert [game.is_over for game in games] == [True] * 8


def test_shards_merge_with_the_programs(kings):
    Path("2.json").write_text(
        kings("fairness 8x8 --agent greedy --games 900 --shard 2/3 --format json")
    )
    first, third = (
        dk.fairness("8x8", agent="greedy", games=900, shard=f"{part}/3") for part in (1, 3)
    )
    assert dk.merge([third, "2.json", first]) == dk.fairness("8x8", agent="greedy", games=900)
    with pytest.raises(dk.InputError, match="shard 2/3 is missing"):
        dk.merge([first, third])


def test_progress_reaches_the_end():
    calls = []
    dk.fairness("8x8", agent="greedy", games=500, progress=lambda *now: calls.append(now))
    assert calls[-1] == (1000, 1000)


def test_an_exception_from_progress_stops_the_run_and_the_checkpoint_goes_on():
    reached = []

    class Slow:
        spec = "slow"

        def choose(self, view, rng):
            if not reached and not view.history:
                time.sleep(0.2)
            return rng.pick(view.legal_moves())

    run = {"agent": Slow, "games": 30, "order": "fixed"}

    def stop_once_begun(done, total):
        if done > 0:
            reached.append(done)
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        dk.fairness("8x8", **run, checkpoint="run", progress=stop_once_begun)
    assert reached[0] < run["games"]
    calls = []
    resumed = dk.fairness("8x8", **run, checkpoint="run", progress=lambda n, _: calls.append(n))
    assert calls[0] >= reached[0]
    assert resumed == dk.fairness("8x8", **run)


def test_other_threads_run_during_a_long_call():
    """The run would last for years, unless the other thread gets the interpreter to end it."""
    begun, answered = threading.Event(), threading.Event()
    other = threading.Thread(target=lambda: begun.wait() and answered.set())
    other.start()

    def progress(done, total):
        if answered.is_set():
            raise TimeoutError
        begun.set()

    # Without this, Python itself would switch threads inside `progress`.
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        with pytest.raises(TimeoutError):
            dk.fairness("8x8", agent="greedy", games=10**14, threads=1, progress=progress)
    finally:
        sys.setswitchinterval(interval)
        begun.set()
        other.join()


@pytest.mark.parametrize(
    "call",
    [
        "dk.fairness('8x8', games=10**14, threads=1)",
        "dk.arena('8x8', [First, 'random'], games=10**12)",
        "dk.Game('8x8').think('flat:ms=3600000', dk.Rng(1))",
        "dk.Game('empires', rules={'players': 2}).solve(nodes=10**9)",
        "dk.Game('8x8').finish('flat:ms=3600000')",
    ],
)
def test_ctrl_c_is_answered(call):
    script = f"""
import signal, threading, digit_kings as dk
signal.signal(signal.SIGINT, signal.default_int_handler)
class First:
    def choose(self, view, rng):
        return view.legal_moves()[0]
try:
    threading.Timer(0.2, print, ["running"], dict(flush=True)).start()
    {call}
except KeyboardInterrupt:
    print("stopped with", dk.strength(19))
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as child:
        try:
            assert child.stdout.readline() == b"running\n"
            child.send_signal(signal.SIGINT)
            assert child.communicate(timeout=60)[0] == b"stopped with 5/9\n"
            assert child.returncode == 0
        finally:
            child.kill()


def test_several_agents_get_the_results_of_their_own_runs() -> None:
    def results(agent: str | list[str]) -> list[object]:
        return list(dk.fairness("8x8", agent=agent, order="fixed", games=200)["results"])

    assert results(["greedy", "random"]) == results("greedy") + results("random")


class Net:
    def choose(self, view, rng):
        return view.legal_moves()[0]


def flat(observation, mask):
    return np.ones(mask.shape), np.full((len(mask), 2), 0.5)


@pytest.mark.parametrize(
    "store",
    [
        lambda agent: dk.fairness("9x6-duel", agent=agent, games=2, checkpoint="kept"),
        lambda agent: dk.fairness("9x6-duel", agent=agent, games=2, shard="1/2"),
        lambda agent: dk.arena("9x6-duel", [agent, "random"], games=2, checkpoint="kept"),
        lambda agent: dk.arena("9x6-duel", [agent, "random"], games=2, league="kept"),
        lambda agent: dk.arena("9x6-duel", {"a": agent, "b": "random"}, games=2, league="kept"),
        lambda agent: dk.study(
            {"layouts": "9x6-duel", "agents": agent, "games": 2}, checkpoint="kept"
        ),
    ],
)
@pytest.mark.parametrize(
    ("unnamed", "named", "how"),
    [
        (Net(), type("Net", (Net,), {"spec": "net-1"}), "`spec`"),
        (Search(flat, sims=2), Search(flat, sims=2, name="net-1"), "`name`"),
        (Search(flat, sims=2, name=""), Search(flat, sims=2, name="net-1"), "`name`"),
    ],
)
def test_stored_games_need_an_agent_with_a_name(store, unnamed, named, how):
    with pytest.raises(dk.InputError, match=how):
        store(unnamed)
    assert store(named) == store(named)


def test_a_bots_offending_line_is_one_warning():
    bot = Path(__file__).parents[2] / "tests/data/faults/banner.py"
    with pytest.warns(UserWarning, match="loaded 2.5.2") as caught:
        dk.arena("8x8", [f"exec:python3 '{bot}'", "random"], games=4, start_timeout=60)
    assert sum("loaded 2.5.2" in str(warning.message) for warning in caught) == 1


@pytest.mark.parametrize(
    "call",
    [
        lambda bot: dk.fairness("8x8", agent=bot, threads=1),
        lambda bot: dk.Game("8x8").finish(bot),
        lambda bot: dk.Game("8x8").think(bot, dk.Rng(1)),
    ],
)
def test_ctrl_c_ends_a_busy_bot(call):
    Path("bot.sh").write_text("read request; echo $$ > id; kill -INT $PPID; exec sleep 600")
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        call("exec:sh bot.sh")
    signal.signal(signal.SIGINT, before)
    with pytest.raises(ProcessLookupError):
        os.kill(int(Path("id").read_text()), 0)

"""Runs on a real Dask scheduler with worker processes, all on loopback."""

import os
import shutil
import signal
import time
from pathlib import Path

import dask
import pytest
from distributed import Client, LocalCluster

import digit_kings as dk
from digit_kings._cluster import ShardStore
from digit_kings.rl import Search

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    cluster = LocalCluster(
        host="127.0.0.1",
        n_workers=2,
        threads_per_worker=1,
        dashboard_address=None,
        scheduler_kwargs={
            "dashboard": False,
            "dashboard_address": "127.0.0.1:0",
            "allowed_failures": 1,
        },
    )
    patient = dask.config.set({"distributed.deploy.lost-worker-timeout": "1d"})
    with patient, cluster, Client(cluster, set_as_default=False) as client:
        # The workers have a folder of their own, without the files of the tests.
        client.run(os.chdir, tmp_path_factory.mktemp("workers"))
        yield client


def test_a_study_equals_the_programs(kings, client, small_study):
    result = dk.study(small_study, cluster=dk.Cluster(client, shards=7))
    assert result.to_json() == kings(f"study {small_study} --format json")


@pytest.mark.usefixtures("small_study")
def test_fairness_by_address_with_more_shards_than_games(client):
    run = {
        "agent": "greedy",
        "games": 5,
        "rules": ["plans/quick.toml", {"values": "uniform", "joker": 25}],
    }
    cluster = dk.Cluster(client.scheduler.address, shards=8)
    spread = dk.fairness("plans/ring.txt", "8x8", **run, cluster=cluster)
    assert spread.to_json() == dk.fairness("plans/ring.txt", "8x8", **run).to_json()
    assert "joker" in spread["results"][0]["notes"][0]


def test_the_default_is_a_local_cluster():
    run = {"agent": "greedy", "games": 200, "placements": 3}
    spread = dk.fairness("settlement", **run, cluster=dk.Cluster(shards=2))
    assert spread.to_json() == dk.fairness("settlement", **run).to_json()


def test_an_agents_exception_comes_back_from_a_worker(client):
    class Broken:
        def choose(self, view, rng):
            raise LookupError("lost")

    with pytest.raises(dk.AgentError, match=r"seed 1, game \d+.*LookupError: lost"):
        dk.arena("8x8", [Broken, "random"], cluster=dk.Cluster(client, shards=2))


def test_finished_shards_outlive_the_caller(client):
    def stop(done, total):
        if done == 3:
            raise KeyboardInterrupt

    run = {
        "agent": "greedy",
        "games": 500,
        "checkpoint": "parts",
        "cluster": dk.Cluster(client, shards=5),
    }
    with pytest.raises(KeyboardInterrupt):
        dk.fairness("8x8", **run, progress=stop)
    kept = {path: path.read_bytes() for path in Path("parts").iterdir()}
    for other in [{"seed": 2}, {"games": 600}, {"cluster": dk.Cluster(client, shards=3)}]:
        with pytest.raises(dk.InputError, match="another run"):
            dk.fairness("8x8", **run | other)
    assert kept == {path: path.read_bytes() for path in Path("parts").iterdir()}

    calls = []
    resumed = dk.fairness("8x8", **run, progress=lambda *now: calls.append(now))
    assert calls == [(3, 5), (4, 5), (5, 5)]
    assert (
        resumed
        == dk.fairness("8x8", agent="greedy", games=500)
        == dk.merge(Path("parts").glob("shard-*.json"))
    )


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda on: dk.fairness("8x8", agent="greedy", games=0, cluster=on), "at least 1"),
        (
            lambda on: dk.fairness("8x8", agent="greedy", until_decided=True, cluster=on),
            "cannot stop",
        ),
        (lambda on: dk.fairness("8x8", agent="greedy", shard="1/2", cluster=on), "leave out shard"),
        (lambda on: dk.arena("8x8", ["random"] * 2, save="x", cluster=on), "leave out save"),
        (lambda on: dk.fairness(agent=Search(print), checkpoint="x", cluster=on), "`name`"),
        (lambda on: dk.Cluster(shards=0), "shards must be"),
    ],
)
def test_mistakes_are_refused_before_anything_is_submitted(call, words):
    class Unused:
        submit = None

    with pytest.raises(dk.InputError, match=words):
        call(dk.Cluster(Unused()))


def test_a_worker_that_dies_in_the_middle_of_a_game_loses_nothing(client, tmp_path):
    caller, grave = os.getpid(), tmp_path / "died"

    class Doomed:
        """Kills the worker that it runs in, once, in the middle of a shard."""

        moves = 0

        def choose(self, view, rng):
            self.moves += 1
            if self.moves == 40 and os.getpid() != caller:
                try:
                    grave.touch(exist_ok=False)
                    os.kill(os.getpid(), signal.SIGKILL)
                except FileExistsError:
                    pass
            return rng.pick(view.legal_moves())

        def reset(self):
            pass

    run = {"agents": [Doomed, "greedy"], "games": 120}
    spread = dk.arena("8x8", **run, cluster=dk.Cluster(client, shards=6))
    assert grave.exists()
    assert spread.to_json() == dk.arena("8x8", **run).to_json()


def test_a_study_survives_a_worker_that_is_killed_midway(client):
    Path("slow.toml").write_text('layouts = ["8x8"]\nagents = ["mcts:sims=20"]\ngames = 48\n')
    client.wait_for_workers(2)
    workers, killed = client.run(os.getpid), []

    def kill_a_busy_one(done, total):
        busy = [worker for worker, tasks in client.processing().items() if tasks]
        if done >= 2 and busy and not killed:
            killed.append(done)
            os.kill(workers[busy[0]], signal.SIGKILL)

    spread = dk.study("slow.toml", cluster=dk.Cluster(client, shards=24), progress=kill_a_busy_one)
    assert killed
    assert spread.to_json() == dk.study("slow.toml").to_json()


def test_a_shard_goes_on_from_task_to_task_and_from_call_to_call(client, monkeypatch):
    class Slow:
        spec = "slow"

        def choose(self, view, rng):
            time.sleep(0.02 * (not view.history))
            return rng.pick(view.legal_moves())

    add, begun = ShardStore.add, []

    def add_and_fail_once(store, part, outcome):
        add(store, part, outcome)
        begun.append(isinstance(outcome, str))
        if len(begun) == 1:
            raise KeyboardInterrupt

    monkeypatch.setattr(ShardStore, "add", add_and_fail_once)
    run = {"agent": Slow, "games": 30, "order": "fixed"}
    on = {"checkpoint": "parts", "cluster": dk.Cluster(client, shards=1, task_seconds=0.01)}
    with pytest.raises(KeyboardInterrupt):
        dk.fairness("8x8", **run, **on)
    assert Path("parts/checkpoint-1.json").exists()
    assert dk.fairness("8x8", **run, **on) == dk.fairness("8x8", **run)
    assert sum(begun) > 1
    assert sorted(os.listdir("parts")) == ["run.json", "shard-1.json"]


def test_when_dask_gives_up_the_error_says_where_the_finished_shards_are(client, tmp_path):
    caller, poison = os.getpid(), tmp_path / "poison"

    class Fatal:
        spec = "fatal"

        def choose(self, view, rng):
            time.sleep(0.02 * (not view.history))
            if poison.exists() and os.getpid() != caller:
                os.kill(os.getpid(), signal.SIGKILL)
            return rng.pick(view.legal_moves())

    def poison_after_one(done, total):
        if done:
            poison.touch()

    run, cluster = {"agent": Fatal, "games": 60, "order": "fixed"}, dk.Cluster(client, shards=5)
    with pytest.raises(dk.Error, match="Dask gave up a shard") as error:
        dk.fairness("8x8", **run, cluster=cluster, progress=poison_after_one)
    [folder] = Path().glob("kings-shards-*")
    assert folder.name in str(error.value)
    assert list(folder.glob("shard-*.json"))
    poison.unlink()
    assert dk.fairness("8x8", **run, cluster=cluster, checkpoint=folder) == dk.fairness(
        "8x8", **run
    )


def test_a_lost_scheduler_keeps_the_finished_shards(client):
    class Slow:
        spec = "slow"

        def choose(self, view, rng):
            time.sleep(0.05 * (not view.history))
            return rng.pick(view.legal_moves())

    run = {"agent": Slow, "games": 40, "order": "fixed"}
    options = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    doomed = LocalCluster(
        host="127.0.0.1",
        protocol="tcp://",
        processes=False,
        n_workers=1,
        threads_per_worker=1,
        dashboard_address=None,
        scheduler_kwargs=options,
    )

    def close_after_two(done, total):
        if done == 2:
            doomed.close()

    with doomed, pytest.raises(dk.Error, match="scheduler was lost") as error:
        dk.fairness(
            "8x8",
            **run,
            cluster=dk.Cluster(doomed.scheduler_address, shards=20),
            progress=close_after_two,
        )
    [folder] = Path().glob("kings-shards-*")
    assert folder.name in str(error.value)
    assert len(list(folder.glob("shard-*.json"))) >= 2
    resumed = dk.fairness("8x8", **run, cluster=dk.Cluster(client, shards=20), checkpoint=folder)
    assert resumed == dk.fairness("8x8", **run)


def test_ctrl_c_keeps_the_finished_shards(client):
    def stop(done, total):
        if done == 2:
            raise KeyboardInterrupt

    run = {"agent": "greedy", "games": 500, "cluster": dk.Cluster(client, shards=5)}
    with pytest.warns(UserWarning, match="games so far are kept"), pytest.raises(KeyboardInterrupt):
        dk.fairness("8x8", **run, progress=stop)
    [folder], calls = Path().glob("kings-shards-*"), []
    dk.fairness("8x8", **run, checkpoint=folder, progress=lambda done, _: calls.append(done))
    assert calls == [2, 3, 4, 5]


def test_a_folder_of_the_first_release_resumes(client):
    shutil.copytree(Path(__file__).parents[2] / "tests/data/formats/cluster-1", "parts")
    run, calls = {"agent": "greedy", "games": 40, "order": "fixed"}, []
    on = {"checkpoint": "parts", "cluster": dk.Cluster(client, shards=2)}
    resumed = dk.fairness("9x6-duel", **run, **on, progress=lambda done, _: calls.append(done))
    assert calls == [1, 2]
    # A merged result names the version that wrote its first shard.
    today = resumed.to_json().replace("0.1.0", dk.__version__)
    assert today == dk.fairness("9x6-duel", **run).to_json()

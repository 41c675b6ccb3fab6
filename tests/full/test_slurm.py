"""The Snakemake workflow on a real Slurm of two nodes."""

import signal
import subprocess

import pytest
from harness import Batch, board, wait_until
from long_batch import STAGES, assert_resumed, wait_for_saved_work
from shell import DEADLINE, needs_root
from slurm import CORES, NODES, cluster
from snakemakes import running_to_success, shards_of, with_each_snakemake, workflow

pytestmark = [needs_root, with_each_snakemake]


@pytest.fixture
def requeue():
    return True


@pytest.fixture
def slurm(tmp_path_factory, requeue):
    with cluster(tmp_path_factory.mktemp("slurm"), requeue) as slurm:
        yield slurm


@pytest.fixture
def batch(undisturbed, tmp_path):
    return Batch(undisturbed.inputs, tmp_path / "outputs")


@pytest.fixture
def command(snakemake, slurm, batch):
    """Each shard asks for a whole node."""

    def with_settings(stages=",".join(STAGES), **settings):
        words = workflow(snakemake, batch, "slurm", cores=CORES, stages=stages, **settings)
        return slurm.on("login", *words)

    return with_settings


def test_a_job_gets_more_cores_than_the_login_host_has(slurm, command):
    with running_to_success(command("checkers"), env=slurm.env):
        pass
    assert slurm.jobs("%C cores, %m") == [f"{CORES} cores, {CORES * 1000}M"] * 2


def test_odd_settings_reach_the_nodes(snakemake, slurm, tmp_path):
    batch = Batch(tmp_path / "my inputs", tmp_path / "my {outputs}")
    batch.put("azul/board 7.in", board(2, 8, "0.55,0.66"))
    words = workflow(snakemake, batch, "slurm", effort=0, answer_name="{number}.txt")
    slurm.run(*words, "--retries", 0)
    assert list(batch.upload()) == ["7.txt"]


def test_a_cancelled_job_goes_on_from_its_journal(slurm, command, batch, undisturbed):
    victim, _ = shards = shards_of(batch)
    with running_to_success(command(), env=slurm.env):
        wait_for_saved_work(victim)
        slurm.run("scancel", "--name=gridmill-1")
    assert slurm.jobs("%j %T") == [
        "gridmill-1 CANCELLED",
        "gridmill-1 COMPLETED",
        "gridmill-2 COMPLETED",
    ]
    assert_resumed(batch, shards, undisturbed)


@pytest.mark.parametrize("requeue", [True, False], ids=["by Slurm", "by Snakemake"])
def test_a_lost_node_s_shard_is_started_on_the_other(slurm, requeue, command, batch, undisturbed):
    victim, _ = shards = shards_of(batch)
    with running_to_success(command(), env=slurm.env):
        wait_for_saved_work(victim)
        lost = victim.status()["host"]
        slurm.kill(lost)
    (left,) = set(NODES) - {lost}
    assert victim.status()["host"] == left
    # No attempt is wasted on the folder that the lost node still seems to hold.
    assert slurm.jobs("%j %T") == [
        "gridmill-1 COMPLETED",
        *["gridmill-1 NODE_FAIL"] * (not requeue),
        "gridmill-2 COMPLETED",
    ]
    assert_resumed(batch, shards, undisturbed)


def test_stopping_snakemake_cancels_its_jobs(slurm, command, batch):
    # Whatever a script starts in the background ignores SIGINT, and so do its children.
    words = ("env", "--default-signal=INT", *command("sokoban", effort=1000))
    with subprocess.Popen(words, env=slurm.env) as snakemake:
        try:
            wait_until(lambda: len(list(batch.outputs.glob("shards/*/state/status.json"))) == 2)
            snakemake.send_signal(signal.SIGINT)
            snakemake.wait(DEADLINE)
        finally:
            snakemake.kill()
    wait_until(lambda: slurm.jobs("%T") == ["CANCELLED"] * 2)
    assert [shard.status()["state"] for shard in shards_of(batch)] == ["stopped", "stopped"]

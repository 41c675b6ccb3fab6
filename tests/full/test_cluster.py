"""The Snakemake workflow, under its local executor and on a real Slurm.

The tests take whichever `snakemake` is first on PATH.
"""

import contextlib
import os
import signal
import subprocess
import zipfile

import pytest
import slurm
from harness import PROGRAM, SMALL_GRID, SOURCE, Batch, board, wait_until
from long_batch import STAGES, assert_resumed, wait_for_saved_work
from shell import DEADLINE, needs_root, run

CLUSTER = SOURCE / "pipeline/cluster"


def workflow(batch, profile="local", **settings):
    folders = {"inputs": batch.inputs, "outputs": batch.outputs}
    settings = {"gridmill": PROGRAM, **folders, "shards": 2, "cores": 1, **settings}
    return (
        *("snakemake", "--snakefile", CLUSTER / "Snakefile", "--profile", CLUSTER / profile),
        *("--directory", batch.outputs.parent),
        *("--config", *(f"{name}={value}" for name, value in settings.items())),
    )


def shards_of(batch):
    return [Batch(batch.inputs, batch.outputs / f"shards/{index}") for index in (1, 2)]


@contextlib.contextmanager
def running_to_success(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield
            assert process.wait(DEADLINE) == 0
        finally:
            process.terminate()


@pytest.fixture
def batch(tmp_path):
    batch = Batch(tmp_path / "my inputs", tmp_path / "my outputs")
    batch.put("azul/dense.in", board(2, 11, "0.85,0.92"))
    batch.put("sokoban/small.txt", SMALL_GRID)
    return batch


def test_each_call_gives_what_one_run_would(batch):
    alone = batch.beside("alone")
    for seed in (1, 2):
        batch.put(f"azul/{{new}} {seed}.in", board(3, 8, "0.55,0.66", seed))
        run(*workflow(batch, shards=3, effort=0, seed=seed))
        alone.run("--effort", 0, "--seed", seed)
        assert batch.answers() == alone.answers()


def test_a_zip_goes_in_and_named_answers_come_out(tmp_path):
    batch = Batch(tmp_path / "tests.zip", tmp_path / "outputs")
    with zipfile.ZipFile(batch.inputs, "w") as archive:
        archive.writestr("tests/input_07.txt", board(2, 8, "0.55,0.66"))
    run(*workflow(batch, stages="azul", effort=0, answer_name="{number}.txt"))
    assert zipfile.ZipFile(batch.outputs / "azul/submission.zip").namelist() == ["07.txt"]


def test_a_bad_board_fails_alone(batch):
    batch.put("azul/bad.in", "1 2\nX?\n")
    output = run(*workflow(batch, stages="azul", effort=0), "--retries", 1, status=1)
    assert "bad.in:2" in output
    assert (batch.outputs / "azul/dense.out").exists()


@pytest.mark.parametrize("setting", [{"efort": 2}, {"shards": 0}])
def test_a_wrong_setting_is_named(batch, setting):
    assert next(iter(setting)) in run(*workflow(batch, **setting), status=1)
    assert not batch.outputs.exists()


def test_a_killed_shard_goes_on_from_its_journal(undisturbed):
    batch = undisturbed.beside("local")
    victim, _ = shards = shards_of(batch)
    with running_to_success(workflow(batch, stages=",".join(STAGES))):
        wait_for_saved_work(victim)
        os.kill(victim.status()["pid"], signal.SIGKILL)
    assert_resumed(batch, shards, undisturbed)


@needs_root
def test_a_cancelled_slurm_job_goes_on_from_its_journal(undisturbed, tmp_path_factory):
    batch = undisturbed.beside("slurm")
    victim, _ = shards = shards_of(batch)
    with slurm.cluster(tmp_path_factory.mktemp("slurm")) as env:
        with running_to_success(workflow(batch, "slurm", stages=",".join(STAGES)), env=env):
            wait_for_saved_work(victim)
            run("scancel", "--name=gridmill-1", env=env)
        jobs = run("squeue", "--noheader", "--states=all", "--format=%j %T", env=env)
    assert sorted(jobs.splitlines()) == [
        "gridmill-1 CANCELLED",
        "gridmill-1 COMPLETED",
        "gridmill-2 COMPLETED",
    ]
    assert_resumed(batch, shards, undisturbed)


@needs_root
def test_stopping_snakemake_cancels_its_slurm_jobs(batch, tmp_path_factory):
    # Whatever a script starts in the background ignores SIGINT, and so do its children.
    command = ("env", "--default-signal=INT")
    command += workflow(batch, "slurm", stages="sokoban", effort=1000)
    with slurm.cluster(tmp_path_factory.mktemp("slurm")) as env:
        with subprocess.Popen(command, env=env) as snakemake:
            try:
                wait_until(lambda: len(list(batch.outputs.glob("shards/*/state/status.json"))) == 2)
                snakemake.send_signal(signal.SIGINT)
                snakemake.wait(DEADLINE)
            finally:
                snakemake.kill()
        wait_until(lambda: run("squeue", "--noheader", env=env) == "")
    assert [shard.status()["state"] for shard in shards_of(batch)] == ["stopped", "stopped"]

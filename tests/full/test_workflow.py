"""The Snakemake workflow, with all its shards on this machine."""

import os
import shutil
import signal
import zipfile

import pytest
from harness import SMALL_GRID, Batch, board, write_zip
from long_batch import STAGES, assert_resumed, wait_for_saved_work
from shell import run
from snakemakes import running_to_success, shards_of, with_each_snakemake, workflow

pytestmark = with_each_snakemake


@pytest.fixture
def batch(tmp_path):
    batch = Batch(tmp_path / "my inputs", tmp_path / "my {outputs}")
    batch.put("azul/dense.in", board(2, 11, "0.85,0.92"))
    batch.put("sokoban/small.txt", SMALL_GRID)
    return batch


def test_each_call_gives_what_one_run_would(snakemake, batch):
    alone = batch.beside("alone")
    for seed in (1, 2):
        batch.put(f"azul/{{new}} {seed}.in", board(3, 8, "0.55,0.66", seed))
        run(*workflow(snakemake, batch, shards=3, effort=0, seed=seed))
        alone.run("--effort", 0, "--seed", seed)
        assert batch.answers() == alone.answers()


def test_the_same_call_brings_back_what_was_removed(snakemake, batch):
    command = workflow(snakemake, batch, stages="azul", effort=0)
    run(*command)
    answers = batch.answers()
    shutil.rmtree(batch.outputs / "azul")
    shutil.rmtree(batch.outputs / "state")
    for shard in shards_of(batch):
        shutil.rmtree(shard.outputs)
    run(*command)
    assert answers and batch.answers() == answers


def test_a_higher_effort_is_spent(snakemake, batch):
    for effort in (0, 1):
        run(*workflow(snakemake, batch, stages="azul", effort=effort))
        assert [run.summary()["effort"] for run in (batch, *shards_of(batch))] == [effort] * 3


def test_a_call_that_ended_before_its_merge_is_not_believed(snakemake, batch):
    command = workflow(snakemake, batch, stages="azul", effort=0)
    run(*command, "--omit-from", "merge", "--notemp", "--no-hooks")
    for shard in shards_of(batch):
        shutil.rmtree(shard.outputs)
    run(*command)
    assert list(batch.upload()) == ["dense.out"]


def test_a_zip_goes_in_and_named_answers_come_out(snakemake, tmp_path):
    tests = write_zip(tmp_path / "tests.zip", {"tests/input_07.txt": board(2, 8, "0.55,0.66")})
    batch = Batch(tests, tmp_path / "outputs")
    run(*workflow(snakemake, batch, stages="azul", effort=0, answer_name="{number}.txt"))
    assert zipfile.ZipFile(batch.outputs / "azul/submission.zip").namelist() == ["07.txt"]


def test_a_switch_reaches_the_shards_only_if_it_is_on(snakemake, batch):
    command = workflow(snakemake, batch, certify="true", from_nothing="false")
    plan = run(*command, "--dry-run", "--printshellcmds")
    assert plan.count(" --certify") == 2 and "--from-nothing" not in plan


def test_a_bad_board_fails_alone(snakemake, batch):
    batch.put("azul/bad.in", "1 2\nX?\n")
    output = run(*workflow(snakemake, batch, stages="azul", effort=0), "--retries", 1, status=1)
    assert "bad.in:2" in output
    assert (batch.outputs / "azul/dense.out").exists()


@pytest.mark.parametrize("setting", [{"efort": 2}, {"shards": 0}, {"cores": "all"}])
def test_a_wrong_setting_is_named(snakemake, batch, setting):
    output = run(*workflow(snakemake, batch, **setting), status=1)
    assert "WorkflowError" in output and next(iter(setting)) in output
    assert not batch.outputs.exists()


def test_a_killed_shard_goes_on_from_its_journal(snakemake, undisturbed, tmp_path):
    batch = Batch(undisturbed.inputs, tmp_path / "outputs")
    victim, _ = shards = shards_of(batch)
    with running_to_success(workflow(snakemake, batch, stages=",".join(STAGES))):
        wait_for_saved_work(victim)
        os.kill(victim.status()["pid"], signal.SIGKILL)
    assert_resumed(batch, shards, undisturbed)

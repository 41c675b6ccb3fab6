"""What a script can tell of a run: exit statuses and JSON."""

import json
import signal

import pytest
from harness import Batch, board, environment, gridmill, wait_until


@pytest.fixture
def shards(batch):
    shards = [batch.beside(f"shard{index}") for index in (1, 2)]
    for index, shard in enumerate(shards, 1):
        shard.run("azul", "--shard", f"{index}/2")
    return shards


def test_a_merge_that_lacks_a_shard_ends_with_3(batch, shards):
    result = gridmill("merge", "--json", *batch.folders, shards[0].outputs, status=3)
    assert json.loads(result.stdout) == batch.summary() and batch.summary()["left"]
    batch.merge(shards[1])
    assert json.loads(gridmill("certify", "--json", *batch.folders).stdout) == batch.summary()


def test_status_gives_a_line_for_each_folder_and_their_total(shards, reference, tmp_path):
    folders = [shard.outputs for shard in shards]
    lines = gridmill("status", *folders).stdout.splitlines()
    assert [line.split()[:2] for line in lines] == [
        [str(f), "finished"] for f in [*folders, "total"]
    ]
    total = json.loads(gridmill("status", "--json", *folders).stdout)["total"]
    whole = reference.status()["stages"]["azul"]
    assert (total["total"], total["done"], total["left"]) == (whole["total"], whole["done"], 0)
    result = gridmill("status", *folders, tmp_path / "none", status=1)
    assert result.stdout.splitlines()[-1].split()[:2] == ["total", "unknown"]


def test_a_named_stage_without_inputs_fails(batch):
    for path in batch.inputs.glob("azul/*"):
        path.unlink()
    assert "no inputs" in batch.run("azul", status=1).stderr
    assert not batch.outputs.exists()
    batch.run_quick(status=1)
    assert batch.entry("game", "checkers")["possible"]
    batch.skip_sokoban_opening().run("--effort", 0)


def test_status_shows_what_a_merge_has_left(batch, shards):
    batch.merge(shards[0], status=3)
    assert batch.status()["stages"]["azul"]["percent"] < 100
    assert "left: azul" in gridmill("status", "--outputs", batch.outputs).stdout


def test_an_ended_run_keeps_its_open_inputs_in_the_status(unsolved):
    unsolved.run("azul", "--effort", 0)
    azul = unsolved.status()["stages"]["azul"]
    assert azul["ended"] and azul["inputs_open"] == 1 and azul["seconds_left"] == 0
    assert azul["inputs"][0]["gap"] == unsolved.entry("four")["gap"]
    assert "no gain" not in gridmill("status", "--outputs", unsolved.outputs).stdout


def test_the_summary_says_how_its_run_ended(batch):
    batch.put("azul/open.in", board(1, 58, 0.9))
    with batch.live("azul", "--time-limit", "1h") as process:
        batch.wait_for_saved_work("azul")
        process.send_signal(signal.SIGUSR1)
        wait_until((batch.outputs / "summary.json").exists)
        assert batch.summary()["state"] == "running"
        table = gridmill("status", "--outputs", batch.outputs).stdout
        process.terminate()
        process.communicate()
    assert batch.summary()["state"] == "stopped"
    # The lines and the table below them show one score.
    line, row = (text.split() for text in table.splitlines() if text.startswith("  open "))
    assert line[2].replace(",", "") in row
    batch.run("azul", "--effort", 0)
    assert batch.summary()["state"] == "finished"
    with open("/dev/full", "w") as full:
        batch.run("azul", "--effort", 0, stdout=full, status=1)
    assert batch.summary()["state"] == "failed"
    batch.put("azul/bad.in", "2 2\nX?\n")
    batch.run("azul", "--effort", 0, status=1)
    assert batch.summary()["state"] == "failed"


def test_verify_prints_json(finished):
    findings = json.loads(gridmill("verify", "--json", *finished.folders).stdout)
    assert findings["valid"] and findings["checkers"][0]["name"] == "game"
    for found, entry in zip(findings["azul"], finished.summary()["azul"], strict=True):
        assert (found["name"], found["score"]) == (entry["name"], entry["score"])
    (finished.outputs / "azul/dense.out").write_text("1 1\n")
    findings = json.loads(gridmill("verify", "--json", *finished.folders, status=1).stdout)
    assert not findings["valid"] and [error["name"] for error in findings["errors"]] == ["dense"]


def test_boards_without_a_target_are_pointed_out(batch):
    result = batch.run("azul", "--stop-at-target")
    assert "no board has a target" in result.stderr and "official boards" in result.stdout
    assert "official boards" in (batch.outputs / "report.html").read_text()


@pytest.mark.parametrize("size", ["16K", "64K", "4G", "nonsense"])
@pytest.mark.parametrize("variable", ["OMP_STACKSIZE", "GOMP_STACKSIZE"])
def test_any_stack_size_will_do(variable, size, reference, tmp_path):
    prefix = ["sh", "-c", 'ulimit -v 2000000 && exec "$@"', "sh"]
    if gridmill("--version", prefix=prefix, status=None).returncode != 0:
        prefix = []  # a sanitizer needs more address space than that
    batch = Batch(reference.inputs, tmp_path)
    batch.run_quick("--jobs", 3, prefix=prefix, env=environment(**{variable: size}))
    assert batch.answers() == reference.answers()

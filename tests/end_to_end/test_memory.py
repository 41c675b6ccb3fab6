"""Runs under ulimit -v."""

import pytest
from harness import Batch, board, gridmill


def limited_to(megabytes):
    prefix = ["sh", "-c", f'ulimit -v {megabytes * 1024} && exec "$@"', "sh"]
    if gridmill("--version", prefix=prefix, status=None).returncode != 0:
        pytest.skip("a sanitizer needs more address space than that")
    return prefix


def test_a_board_that_does_not_fit_fails_alone(batch, reference):
    batch.put("azul/a_giant.in", "4000 4000\n" + ("X" * 4000 + "\n") * 4000)
    result = batch.run_quick("--jobs", 2, prefix=limited_to(200), status=1)
    assert any("a_giant" in line and "memory" in line for line in result.stderr.splitlines())
    assert [error["name"] for error in batch.summary()["errors"]] == ["a_giant"]
    assert batch.answers() == reference.answers()


@pytest.mark.parametrize("megabytes", [70, 100, 140])
def test_a_search_that_does_not_fit_takes_no_other_down(megabytes, batch, reference):
    batch.put("azul/a_big.in", board(1, 900, 0.74))
    words = ("--jobs", 2, "--effort", 1, "--time-limit", "3s")
    result = batch.run_quick(*words, prefix=limited_to(megabytes), status=None)
    assert result.returncode == 0 or result.returncode == 1 and "a_big" in result.stderr
    assert {error["name"] for error in batch.summary()["errors"]} <= {"a_big"}
    assert {"blobs.out", "dense.out"} <= set(batch.upload())


def test_many_workers_keep_within_the_limit(batch, reference):
    batch.run_quick("--jobs", 64, prefix=limited_to(200))
    assert batch.answers() == reference.answers()


def test_what_is_said_of_a_board_that_barely_fits_is_true(tmp_path):
    batch = Batch(tmp_path / "inputs", tmp_path / "outputs")
    batch.put("azul/solid.in", "2000 2000\n" + ("X" * 2000 + "\n") * 2000)
    limit = limited_to(254)
    result = batch.run("azul", prefix=limit, status=None)
    is_uploaded = (batch.outputs / "azul/submission.zip").exists()
    assert result.returncode in (0, 1) and not (is_uploaded and "lacks" in result.stdout)
    result = gridmill("certify", *batch.folders, prefix=limit, status=None)
    is_certified = (batch.outputs / "azul/certificates/solid.cert.gz").exists()
    assert (is_certified or result.returncode == 1) and "shards" not in result.stderr


def test_certify_keeps_the_figures_of_an_answer_that_it_has_no_room_to_read(tmp_path):
    batch = Batch(tmp_path / "inputs", tmp_path / "outputs")
    batch.put("azul/solid.in", "1000 1000\n" + ("X" * 1000 + "\n") * 1000)
    limits = [limited_to(megabytes) for megabytes in range(30, 80, 4)]
    batch.run("azul")
    score = batch.entry("solid")["score"]
    for limit in limits:
        gridmill("certify", "--jobs", 1, *batch.folders, prefix=limit, status=None)
        assert batch.entry("solid")["score"] == score

""""Optimal" is said only on the checker's word, and state that claims too much heals."""

import json
import re
import shutil
import signal
import subprocess
from dataclasses import replace

import journals
import pytest
from harness import PROGRAM, Batch, board, gridmill, wait_until

CLAIM = re.compile(r"\boptimal\b")


def forge(path, change):
    header, records = journals.read(path)
    path.write_bytes(journals.member(header, [change(record) for record in records]))


def with_bound_at_score(record):
    if record.kind != "state" or record.bound == record.score:
        return record
    payload = record.payload.replace(f" {record.bound} ", f" {record.score} ", 1)
    assert payload != record.payload
    return replace(record, bound=record.score, payload=payload)


@pytest.fixture(scope="module")
def honest(tmp_path_factory):
    folder = tmp_path_factory.mktemp("honest")
    batch = Batch(folder / "inputs", folder / "outputs")
    batch.put("azul/a.in", board(3, 15, "0.7,0.9", seed=3))
    batch.run("azul", "--effort", 3)
    assert batch.entry("a")["optimal"]
    return batch


@pytest.fixture
def forged(honest, tmp_path):
    batch = Batch(honest.inputs, tmp_path / "forged")
    batch.run("azul", "--effort", 0)
    assert batch.entry("a")["score"] < honest.entry("a")["score"]
    forge(batch.journal(), with_bound_at_score)
    return batch


def test_a_plain_run_certifies_what_it_calls_optimal(honest):
    entry = honest.entry("a")
    files = (honest.inputs / "azul/a.in", honest.outputs / entry["certificate"])
    checker = PROGRAM.with_name("gridmill-check")
    result = gridmill(*files, honest.outputs / entry["answer"], program=checker)
    assert result.stdout.split() == [str(entry["score"])] * 2 + ["optimal"]
    assert "unchecked" not in entry


@pytest.mark.parametrize("command", ["run azul --effort 0", "certify"])
def test_a_forged_bound_is_never_called_optimal(command, forged, honest):
    result = gridmill(*command.split(), *forged.folders)
    assert result.stderr.count("warning") == 1 and not CLAIM.search(result.stdout)
    assert forged.entry("a")["bound"] >= honest.entry("a")["score"]


def test_the_search_goes_on_past_a_forged_bound(forged, honest):
    assert forged.run("azul", "--effort", 3).stderr.count("warning") == 1
    assert forged.entry("a")["score"] == honest.entry("a")["score"] and forged.entry("a")["optimal"]
    assert "warning" not in forged.run("azul", "--effort", 3).stderr


def test_a_forged_bound_does_not_spread_through_a_pool(forged, honest):
    pooled = forged.beside("pooled")
    pooled.pool(forged)
    assert not pooled.entry("a")["optimal"]
    assert pooled.entry("a")["bound"] >= honest.entry("a")["score"]


def test_a_wrong_count_of_moves_heals(opening, tmp_path):
    batch = opening.copy(tmp_path)

    def inflated(record):
        payload = re.sub(r"^\d+,", "99999,", record.payload)
        return replace(record, payload=payload, score=99999 * (record.kind == "state"))

    forge(batch.journal("sokoban"), inflated)
    assert batch.run("sokoban", "--effort", 0).stderr.count("warning") == 1
    assert batch.answers() == opening.answers()
    assert "warning" not in batch.run("sokoban", "--effort", 0).stderr


def test_without_the_checker_nothing_is_optimal(honest, tmp_path):
    batch = Batch(honest.inputs, tmp_path / "outputs")
    program = shutil.copy(PROGRAM, tmp_path)
    words = ("azul", "solve", honest.inputs / "azul/a.in", "--effort", 3)
    solve = gridmill(*words, program=program)
    run = batch.run("azul", "--effort", 3, program=program)
    status = gridmill("status", "--outputs", batch.outputs)
    for text in (solve.stderr, run.stdout, status.stdout):
        assert "unchecked" in text and not CLAIM.search(text)
    assert batch.entry("a")["gap"] == 0 and not batch.entry("a")["optimal"]
    assert "unchecked" in batch.verify().stdout
    assert CLAIM.search(gridmill(*words).stderr)
    batch.run("azul", "--effort", 3)
    assert batch.answers() == honest.answers() and batch.jobs_run() == 0


def test_a_claim_in_the_summary_is_not_repeated(honest, tmp_path):
    batch = Batch(honest.inputs, tmp_path)
    batch.run("azul", "--effort", 0)
    summary = batch.summary()
    summary["azul"][0].update(optimal=True, gap=0, bound=summary["azul"][0]["score"])
    (batch.outputs / "summary.json").write_text(json.dumps(summary))
    assert "gridmill certify" in batch.verify(status=1).stderr
    assert not CLAIM.search(gridmill("status", "--outputs", batch.outputs).stdout)
    batch.skip_sokoban_opening()
    gridmill("run", "sokoban", "--effort", 0, "--outputs", batch.outputs, cwd=tmp_path)
    assert not batch.entry("a")["optimal"]


def test_shards_certify_their_share_for_the_merge(honest, tmp_path):
    shards = [Batch(honest.inputs, tmp_path / str(i)) for i in (1, 2)]
    for index, shard in enumerate(shards, 1):
        shard.run("azul", "--effort", 3, "--shard", f"{index}/2")
        share = shard.status()["stages"]["azul"]["share"]
        assert share["done"] == share["total"] > 0
    merged = shards[0].beside("merged")
    merged.merge(*shards)
    assert merged.answers() == honest.answers()


def test_answers_do_not_wait_for_certificates(honest, tmp_path):
    batch = Batch(honest.inputs, tmp_path / "outputs")
    program = shutil.copy(PROGRAM, tmp_path)
    (tmp_path / "gridmill-check").write_text(
        f"#!/bin/sh\ntouch '{tmp_path}/begun'; exec sleep 300\n"
    )
    (tmp_path / "gridmill-check").chmod(0o755)
    command = [program, "run", "azul", "--effort", "3", "--jobs", "1", "--certify", *batch.folders]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        wait_until((tmp_path / "begun").exists)
        process.send_signal(signal.SIGUSR1)
        wait_until((batch.outputs / "summary.json").exists)
        assert list(batch.upload()) == ["a.out"]
        process.terminate()
    assert batch.summary()["state"] == "stopped" and batch.entry("a")["unchecked"]


def test_an_ignored_sigchld_rejects_no_certificate(honest, tmp_path):
    batch = Batch(honest.inputs, tmp_path)
    ignore = {"preexec_fn": lambda: signal.signal(signal.SIGCHLD, signal.SIG_IGN)}
    batch.run("azul", "--effort", 3, **ignore)
    assert batch.answers() == honest.answers()
    batch.verify(**ignore)


def test_a_bad_certificate_under_a_long_path_is_only_rejected(honest, tmp_path):
    batch = honest.copy(tmp_path.joinpath(*["d" * 200] * 6))
    (batch.outputs / "azul/certificates/a.cert.gz").write_text("nonsense\n")
    batch.verify(status=1)
    batch.run("azul", "--effort", 3)
    assert batch.answers() == honest.answers()


def test_a_damaged_certificate_backs_no_claim(honest, tmp_path):
    batch = honest.copy(tmp_path)
    (batch.outputs / "azul/certificates/a.cert.gz").write_text("junk")
    text = gridmill("status", "--outputs", batch.outputs).stdout
    assert not CLAIM.search(text) and text.count("unchecked") == 2


def test_the_score_of_a_kept_order_is_checked(honest, tmp_path):
    batch = honest.copy(tmp_path)
    batch.run("azul", "--effort", 0, "--fresh")
    assert batch.entry("a")["kept"]
    forge(batch.journal(), lambda r: replace(r, score=r.score + 10 * (r.kind == "kept")))
    batch.run("azul", "--effort", 0)
    assert batch.status()["stages"]["azul"]["score"] == honest.entry("a")["score"]


def test_a_forged_verdict_is_sought_again(honest, tmp_path):
    batch = Batch(honest.inputs, tmp_path)
    batch.run("azul", "--effort", 0, "--certify")
    name, entry = "azul/certificates/a.cert.gz", batch.entry("a")
    score = journals.key_of(entry["score"].to_bytes(8, "little"))
    verdict = journals.key_join(entry["input_hash"], score)
    version = journals.key_of(batch.summary()["version"].encode())
    made = [journals.key_of((tmp_path / name).read_bytes()), journals.key_join(verdict, version)]
    with (tmp_path / "state/manifest").open("a") as manifest:
        for change in ([name, "made", made], [name, "figures", entry["score"]]):
            print(json.dumps(change), file=manifest)
    batch.run("azul", "--effort", 3)
    assert batch.entry("a")["certified_bound"] == batch.entry("a")["score"] > entry["score"]


def test_a_merge_describes_the_answer_of_a_forged_shard(forged):
    merged = forged.beside("merged")
    result = merged.merge(forged, status=None)
    assert (result.returncode == 0) == (merged.outputs / "azul/a.out").exists()
    assert len(merged.summary()["azul"]) == (result.returncode == 0)

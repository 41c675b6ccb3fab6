"""Torn, damaged, forged and foreign state. tests/engine does the same at every byte."""

import gzip
import random
import re
from dataclasses import replace

import azul_rules
import journals
import pytest
from harness import NO_TIME, snapshot


def test_a_torn_tail_is_dropped_in_silence(finished, reference):
    whole = finished.journal().read_bytes()
    for size in (0, 1, 2, 11, len(whole) // 2, len(whole) - 5, len(whole) - 1):
        finished.journal().write_bytes(whole[:size])
        finished.forget_answers()
        assert "warning" not in finished.run_quick().stderr
        assert finished.answers() == reference.answers()
        assert finished.journal_lines()


def test_a_damaged_member_costs_only_its_own_records(finished, reference):
    finished.put("azul/line.in", "1 40\n" + "X" * 40)
    header, old = journals.read(finished.journal())
    finished.run_quick()
    expected = finished.answers()
    (new,) = [record for record in journals.read(finished.journal())[1] if record not in old]

    middle = bytearray(journals.member(header, [new]))
    middle[len(middle) // 2] ^= 0x10
    damaged = journals.member(header, old[:5]) + middle + journals.member(header, old[5:])
    finished.journal().write_bytes(damaged)
    finished.forget_answers()
    assert "azul.journal.gz: skipped 1 damaged part" in finished.run_quick().stderr
    assert finished.jobs_run() == 1 and finished.answers() == expected
    assert (finished.outputs / "state/azul.journal.gz.damaged").read_bytes() == damaged
    assert "warning" not in finished.run_quick().stderr


def test_flipped_bytes_never_change_an_answer(finished, reference):
    generator = random.Random(1)
    intact = {s: finished.journal(s).read_bytes() for s in ("azul", "checkers")}
    for _ in range(6):
        for stage, whole in intact.items():
            data = bytearray(whole)
            data[generator.randrange(len(data))] ^= 1 << generator.randrange(8)
            finished.journal(stage).write_bytes(data)
        finished.forget_answers()
        finished.run_quick()
        assert finished.answers() == reference.answers()


def test_a_record_with_a_good_check_and_the_wrong_result_is_dropped(finished, reference):
    header, records = journals.read(finished.journal())
    payloads = [record.payload for record in records]
    for record, payload in zip(records, payloads[::-1]):
        record.payload = payload
    finished.journal().write_bytes(journals.member(header, records))
    finished.forget_answers()
    assert "fails its check" in finished.run_quick().stderr
    assert finished.answers() == reference.answers()


def test_a_job_that_fails_its_check_is_done_again(opening, tmp_path):
    batch = opening.copy(tmp_path)
    header, records = journals.read(batch.journal())
    jobs = [replace(state, kind="job", payload="nonsense") for state in records]
    batch.journal().write_bytes(journals.member(header, jobs))
    batch.forget_answers()
    assert "warning" in batch.run("--effort", 0).stderr
    assert batch.answers() == opening.answers()
    assert "warning" not in batch.run("--effort", 0).stderr and batch.jobs_run() == 0


def claim_too_little(batch):
    """Stores the opening's orders as optimal, with valid checks. Effort 1 beats them."""
    batch.run("azul", "--effort", 0)
    header, records = journals.read(batch.journal())
    for record in records:
        payload = re.sub(rf"\b{record.bound}\b", str(record.score), record.payload)
        assert payload != record.payload
        record.bound, record.payload = record.score, payload
    batch.journal().write_bytes(journals.member(header, records))
    batch.forget_answers()


@pytest.mark.parametrize("source", ["start-from", "answer", "other seed", "old revision", "pool"])
def test_a_checked_order_refutes_a_stored_bound(source, unsolved, solved):
    claim_too_little(unsolved)
    header, records = journals.read(solved.journal())
    words = ["--start-from", solved.outputs / "azul/four.out"] * (source == "start-from")
    if source == "answer":
        (unsolved.outputs / "azul/four.out").write_text(solved.order("four"))
    if source in ("other seed", "old revision"):
        change = {"seed": 9} if source == "other seed" else {"revision": "0" * 16}
        later = [replace(record, **change) for record in records if record.round > 0]
        with unsolved.journal().open("ab") as journal:
            journal.write(journals.member(header, later))
    if source == "pool":
        assert "warning" in unsolved.pool(solved).stderr
    else:
        assert "warning" in unsolved.run("azul", "--effort", 0, *words).stderr

    best = solved.entry("four")["score"]
    for _ in range(2):
        entry = unsolved.entry("four")
        assert azul_rules.score(unsolved.board("four"), unsolved.order("four")) == best
        assert entry["score"] == best <= entry["bound"]
        unsolved.forget_answers()
        assert "warning" not in unsolved.run("azul", "--effort", 0).stderr


def test_an_older_revision_gives_candidates_but_no_bounds(finished, reference):
    header, records = journals.read(finished.journal())
    for record in records:
        record.revision = "0" * 16
    finished.journal().write_bytes(journals.member(header, records))
    finished.forget_answers()
    finished.run("azul", *NO_TIME)
    plain = finished.beside("plain")
    plain.run("azul", *NO_TIME)
    entry = finished.entry("dense")
    assert entry["score"] == reference.entry("dense")["score"] > plain.entry("dense")["score"]
    assert entry["bound"] == plain.entry("dense")["bound"]


@pytest.mark.parametrize("stage", ["azul", "checkers"])
def test_a_newer_format_is_refused_untouched(stage, finished):
    with finished.journal(stage).open("ab") as journal:
        journal.write(gzip.compress(b"gridmill-journal 99 who knows\nwhat follows\n"))
    before = snapshot(finished.outputs)
    complaint = finished.run_quick(status=1).stderr
    assert f"{stage}.journal.gz" in complaint and "newer" in complaint
    assert snapshot(finished.outputs) == before


@pytest.mark.parametrize("junk", ["", "{", "[1]", '{"azul": 3, "left": [0], "errors": 1}'])
def test_spoilt_side_files_are_made_anew(junk, finished, reference):
    outputs = finished.outputs
    for name in ("summary.json", "state/status.json", "state/manifest", "state/azul.proofs"):
        (outputs / name).write_text(junk)
    finished.run_quick()
    assert finished.figures() == reference.figures()
    assert finished.answers() == reference.answers()

"""Torn, damaged, forged and foreign state. tests/engine does the same at every byte."""

import ctypes
import gzip
import random

import pytest
from harness import NO_TIME, snapshot


class Hash(ctypes.Structure):
    _fields_ = [("low", ctypes.c_uint64), ("high", ctypes.c_uint64)]


XXH3_128 = ctypes.CDLL("libxxhash.so.0").XXH3_128bits
XXH3_128.restype = Hash
XXH3_128.argtypes = [ctypes.c_char_p, ctypes.c_size_t]

SUBJECT, REVISION, SCORE, PAYLOAD = 1, 2, 8, 10


def split_journal(batch, stage="azul"):
    """The header, and the fields of each record after its check."""
    lines = batch.journal_lines(stage)
    records = [x for x in lines if not x.startswith("gridmill-journal")]
    return lines[0], [record.split(" ", PAYLOAD + 1)[1:] for record in records]


def member(header, records):
    lines = [header]
    for text in map(" ".join, records):
        lines.append(f"{XXH3_128(text.encode(), len(text)).low & 0xFFFFFFFF:08x} {text}")
    return gzip.compress("".join(line + "\n" for line in lines).encode())


def forget_answers(batch):
    for name in batch.answers():
        (batch.outputs / name).unlink()


def test_a_torn_tail_is_dropped_in_silence(finished, reference):
    whole = finished.journal().read_bytes()
    for size in (0, 1, 2, 11, len(whole) // 2, len(whole) - 5, len(whole) - 1):
        finished.journal().write_bytes(whole[:size])
        forget_answers(finished)
        assert "warning" not in finished.run_quick().stderr
        assert finished.answers() == reference.answers()
        assert finished.journal_lines()


def test_a_damaged_member_costs_only_its_own_records(finished, reference):
    finished.put("azul/line.in", "1 40\n" + "X" * 40)
    header, old = split_journal(finished)
    finished.run_quick()
    expected = finished.answers()
    (new,) = [record for record in split_journal(finished)[1] if record not in old]

    middle = bytearray(member(header, [new]))
    middle[len(middle) // 2] ^= 0x10
    damaged = member(header, old[:5]) + middle + member(header, old[5:])
    finished.journal().write_bytes(damaged)
    forget_answers(finished)
    assert "azul.journal.gz: skipped 1 damaged part" in finished.run_quick().stderr
    assert finished.jobs_run() == 1 and finished.answers() == expected
    assert (finished.outputs / "state/azul.journal.gz.damaged").read_bytes() == damaged
    assert "warning" not in finished.run_quick().stderr


def test_flipped_bytes_never_change_an_answer(finished, reference):
    generator = random.Random(1)
    journals = {s: finished.journal(s).read_bytes() for s in ("azul", "checkers")}
    for _ in range(6):
        for stage, whole in journals.items():
            data = bytearray(whole)
            data[generator.randrange(len(data))] ^= 1 << generator.randrange(8)
            finished.journal(stage).write_bytes(data)
        forget_answers(finished)
        finished.run_quick()
        assert finished.answers() == reference.answers()


def test_a_record_with_a_good_check_and_the_wrong_result_is_dropped(finished, reference):
    header, records = split_journal(finished)
    payloads = [record[PAYLOAD] for record in records]
    for record, payload in zip(records, payloads[::-1]):
        record[PAYLOAD] = payload
    finished.journal().write_bytes(member(header, records))
    forget_answers(finished)
    assert "fails its check" in finished.run_quick().stderr
    assert finished.answers() == reference.answers()


def test_an_older_revision_gives_candidates_but_no_bounds(finished, reference):
    header, records = split_journal(finished)
    for record in records:
        record[REVISION] = "0" * 16
    finished.journal().write_bytes(member(header, records))
    forget_answers(finished)
    finished.run("azul", *NO_TIME)
    plain = finished.beside("plain")
    plain.run("azul", *NO_TIME)
    entry = finished.entry("dense")
    assert entry["score"] == reference.entry("dense")["score"] > plain.entry("dense")["score"]
    assert entry["bound"] == plain.entry("dense")["bound"]


@pytest.mark.parametrize("stage", ["azul", "checkers"])
def test_a_newer_format_is_refused_untouched(stage, finished):
    with finished.journal(stage).open("ab") as journal:
        journal.write(gzip.compress(b"gridmill-journal 2 who knows\nwhat follows\n"))
    before = snapshot(finished.outputs)
    complaint = finished.run_quick(status=1).stderr
    assert f"{stage}.journal.gz" in complaint and "newer" in complaint
    assert snapshot(finished.outputs) == before


@pytest.mark.parametrize("junk", ["", "{", "[1]", '{"azul": 3, "left": [0], "errors": 1}'])
def test_spoilt_side_files_are_made_anew(junk, finished, reference):
    outputs = finished.outputs
    for path in [outputs / "summary.json", outputs / "state/status.json"]:
        path.write_text(junk)
    for path in (outputs / "state/stamps").iterdir():
        path.write_text(junk)
    finished.run_quick()
    assert finished.summary() == reference.summary()
    assert finished.answers() == reference.answers()

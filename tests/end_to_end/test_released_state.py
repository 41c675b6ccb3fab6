"""The state that a release stored opens, whole, in every later one.

Each folder state-N* holds the inputs, journals and summary of real runs in journal format N. They
are never made again.

    state-1         release 1.0 at effort 0
    state-1-rounds  release 1.0 with open components, later rounds and two seeds; each journal was
                    compacted, and then a run was killed in the middle of a step
    state-2         release 1.1 with the same kinds of work, patches, and given, kept and withdrawn
                    records; the best orders of the boards `given` and `kept` are in no other
"""

from pathlib import Path

import journals
import pytest
from harness import NO_TIME, Batch, stored_run

RELEASED = sorted(folder.name for folder in Path(__file__).parent.glob("state-*"))
STAGES = ("azul", "sokoban", "checkers")


@pytest.fixture(params=RELEASED)
def stored(request):
    return stored_run(request.param)


def test_the_current_format_has_its_folder(reference):
    version = reference.journal_lines()[0].split()[1]
    assert f"state-{version}" in RELEASED


def test_stored_results_come_back(stored, tmp_path):
    batch = stored.copy(tmp_path)
    # With no time to search, only the journals can supply these scores.
    messages = batch.run(*NO_TIME).stderr.splitlines()
    assert [line for line in messages if "warning" in line and "no job" not in line] == []
    batch.verify()

    for entry in stored.summary()["azul"]:
        assert batch.entry(entry["name"])["score"] >= entry["score"]
    assert batch.summary()["sokoban"]["moves"] >= stored.summary()["sokoban"]["moves"]
    for entry in stored.summary()["checkers"]:
        assert batch.entry(entry["name"], "checkers")["answer_hash"] == entry["answer_hash"]
    for stage in STAGES:
        assert set(stored.journal_lines(stage)) <= set(batch.journal_lines(stage))


def test_without_the_journals_they_do_not(tmp_path):
    stored = stored_run("state-1-rounds")
    batch = Batch(stored.inputs, tmp_path)
    batch.run(*NO_TIME)
    for entry in stored.summary()["azul"]:
        assert batch.entry(entry["name"])["score"] < entry["score"]
    assert batch.summary()["sokoban"]["moves"] < stored.summary()["sokoban"]["moves"]


def test_stored_bounds_count_as_far_as_they_have_proofs(stored, tmp_path):
    batch = stored.copy(tmp_path)
    batch.run("azul", "--certify", *NO_TIME)
    plain = batch.beside("plain")
    plain.run("azul", *NO_TIME)
    # Release 1.0 kept no proof of what its opening found.
    has_all_proofs = stored.summary()["version"] != "1.0.0"
    for old in stored.summary()["azul"]:
        new = batch.entry(old["name"])
        assert new["certified_bound"] == new["bound"] <= plain.entry(old["name"])["bound"]
        assert new["bound"] <= old["bound"] or not has_all_proofs


def test_compaction_keeps_the_stored_results(stored, tmp_path):
    batch = stored.copy(tmp_path)
    for stage in STAGES:
        journals.bloat(batch.journal(stage))
    batch.run("--effort", 0)
    assert all(batch.journal(stage).stat().st_size < journals.SLACK for stage in STAGES)

    batch.forget_answers()
    batch.run(*NO_TIME)
    for entry in stored.summary()["azul"]:
        assert batch.entry(entry["name"])["score"] >= entry["score"]
    assert batch.summary()["sokoban"]["moves"] >= stored.summary()["sokoban"]["moves"]


def test_shards_of_a_release_merge(stored, tmp_path):
    batch = Batch(stored.inputs, tmp_path)
    batch.merge(stored)
    for entry in stored.summary()["azul"]:
        assert batch.entry(entry["name"])["score"] >= entry["score"]

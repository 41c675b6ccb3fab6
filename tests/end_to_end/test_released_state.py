"""The state that a release stored opens, whole, in every later one.

Each folder state-N holds the inputs, journals and summary of a real run in journal format N. They
are never made again.
"""

from pathlib import Path

import pytest
from harness import NO_TIME, Batch

RELEASED = sorted(Path(__file__).parent.glob("state-*"))


def test_the_current_format_has_its_folder(reference):
    version = reference.journal_lines()[0].split()[1]
    assert f"state-{version}" in [folder.name for folder in RELEASED]


@pytest.mark.parametrize("folder", RELEASED, ids=lambda folder: folder.name)
def test_stored_results_come_back(folder, tmp_path):
    stored = Batch(folder / "inputs", folder / "outputs")
    batch = stored.copy(tmp_path)
    # With no time to search, only the journals can supply these scores.
    assert "warning" not in batch.run(*NO_TIME).stderr
    batch.verify()

    for entry in stored.summary()["azul"]:
        assert batch.entry(entry["name"])["score"] >= entry["score"]
    assert batch.summary()["sokoban"]["moves"] >= stored.summary()["sokoban"]["moves"]
    for entry in stored.summary()["checkers"]:
        assert batch.entry(entry["name"], "checkers")["answer_hash"] == entry["answer_hash"]
    for stage in ("azul", "sokoban", "checkers"):
        assert set(stored.journal_lines(stage)) <= set(batch.journal_lines(stage))

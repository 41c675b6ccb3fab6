"""A batch that takes some seconds, so that a test can stop it midway."""

import zlib

from harness import SOURCE, Batch, board, wait_until

STAGES = ("azul", "checkers")


def make(folder):
    batch = Batch(folder / "inputs", folder / "outputs")
    batch.put("azul/dense.in", board(3, 58, "0.85,0.92"))
    batch.put("checkers/game.in", (SOURCE / "inputs/checkers/example.in").read_bytes())
    return batch


def has_saved_work(batch):
    try:
        return any(not line.startswith("gridmill-journal") for line in batch.journal_lines())
    except (OSError, EOFError, zlib.error):
        return False  # not there yet, or caught in the middle of a write


def wait_for_saved_work(batch):
    wait_until(lambda: has_saved_work(batch))


def assert_resumed(result, runs, undisturbed):
    """The answers are the usual ones, and the last runs did some of the jobs but not all."""
    assert result.answers() == undisturbed.answers()
    assert all(run.jobs_run() > 0 for run in runs)
    assert sum(run.jobs_run() for run in runs) < undisturbed.jobs_run()

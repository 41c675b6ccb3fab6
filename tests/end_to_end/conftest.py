import pytest

pytest.register_assert_rewrite("azul_rules", "harness")

import azul_rules  # noqa: E402
from harness import SMALL_GRID, SOURCE, Batch, board  # noqa: E402


def fill(folder):
    batch = Batch(folder / "inputs", folder / "outputs")
    batch.put("azul/blobs.in", board(4, 8, "0.55,0.66"))
    batch.put("azul/dense.in", board(2, 11, "0.85,0.92"))
    batch.put("checkers/game.in", (SOURCE / "inputs/checkers/example.in").read_bytes())
    batch.put("sokoban/small.txt", SMALL_GRID)
    return batch


@pytest.fixture
def batch(tmp_path):
    """Small inputs for every stage, and no outputs yet."""
    return fill(tmp_path)


@pytest.fixture(scope="session")
def reference(tmp_path_factory):
    """The same after an undisturbed run of Azul and checkers. Not to be changed."""
    batch = fill(tmp_path_factory.mktemp("reference"))
    batch.run_quick("--jobs", 1)
    return batch


@pytest.fixture(scope="session")
def opening(tmp_path_factory):
    """The same after a run of all stages at effort 0. Not to be changed."""
    batch = fill(tmp_path_factory.mktemp("opening")).skip_sokoban_opening()
    batch.run("--effort", 0, "--jobs", 1)
    return batch


@pytest.fixture
def finished(reference, tmp_path):
    return reference.copy(tmp_path / "finished")


@pytest.fixture(scope="session")
def solved(tmp_path_factory):
    """The board `four` after effort 1, which beats effort 0 on each of its four components."""
    folder = tmp_path_factory.mktemp("solved")
    batch = Batch(folder / "inputs", folder / "outputs")
    text = batch.put("azul/four.in", board(2, 20, 0.9)).read_text()
    batch.run("azul")
    opened = batch.beside("opened")
    opened.run("azul", "--effort", 0)
    scores = [azul_rules.scores(text, run.order("four")) for run in (opened, batch)]
    assert [early < late for early, late in zip(*scores)] == [True] * 4
    return batch


@pytest.fixture
def unsolved(solved, tmp_path):
    """The same board, and no outputs yet."""
    batch = Batch(tmp_path / "inputs", tmp_path / "outputs")
    batch.put("azul/four.in", solved.board("four"))
    return batch

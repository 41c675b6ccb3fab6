import shutil

import pytest

pytest.register_assert_rewrite("harness")

from harness import PROGRAM, Batch, board  # noqa: E402


def fill(folder):
    batch = Batch(folder / "inputs", folder / "outputs")
    batch.put("azul/blobs.in", board(12, 4, "0.7,0.9"))
    batch.put("azul/dense.in", board(3, 17, "0.8,0.9"))
    batch.put("azul/wide.in", board(1, 170, "0.67,0.67"))
    batch.put("azul/empty.in", "1 2 0 0\n..\n")
    return batch


@pytest.fixture(scope="session")
def searched(tmp_path_factory):
    """After a run that had no checker, and whose proofs are lost. Not to be changed."""
    batch = fill(tmp_path_factory.mktemp("searched"))
    batch.run("azul", program=shutil.copy(PROGRAM, batch.inputs.parent))
    (batch.outputs / "state/azul.proofs").unlink()
    return batch


@pytest.fixture(scope="session")
def reference(tmp_path_factory):
    """After a run with them, on one worker. Not to be changed."""
    batch = fill(tmp_path_factory.mktemp("reference"))
    batch.run("azul", "--certify", "--jobs", 1)
    return batch


@pytest.fixture
def uncertified(searched, tmp_path):
    return searched.copy(tmp_path)


@pytest.fixture
def certified(reference, tmp_path):
    return reference.copy(tmp_path)

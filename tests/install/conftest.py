"""An installed tree that has since been moved."""

import subprocess

import pytest
from harness import PROGRAM


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("install")
    subprocess.check_output(("cmake", "--install", PROGRAM.parent, "--prefix", folder / "first"))
    return (folder / "first").rename(folder / "moved")

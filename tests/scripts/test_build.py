"""scripts/build, in a checkout whose build fails if two of it run at once."""

import shutil
import subprocess

import pytest
from harness import SOURCE, environment

PROJECT = """
cmake_minimum_required(VERSION 3.18)
project(stand_in NONE)
add_custom_target(work ALL
  COMMAND mkdir busy COMMAND sleep 0.2 COMMAND rmdir busy COMMAND touch ../../built)
"""
NO_LOCKS = """
#include <errno.h>
int flock(int file, int operation) { errno = CAUSE; return -1; }
"""


@pytest.fixture
def build(tmp_path):
    (tmp_path / "CMakeLists.txt").write_text(PROJECT)
    (tmp_path / "scripts").mkdir()
    (tmp_path / "scripts/setup").symlink_to(shutil.which("true"))
    return shutil.copy(SOURCE / "scripts/build", tmp_path / "scripts")


def test_two_builds_take_turns(build):
    builds = [subprocess.Popen(build) for _ in range(2)]
    assert [process.wait() for process in builds] == [0, 0]


@pytest.mark.parametrize("cause", ["ENOSYS", "ENOLCK"])
def test_it_builds_on_a_file_system_without_locks(build, tmp_path, cause):
    library = tmp_path / "no_locks.so"
    compiler = ("cc", "-shared", "-fPIC", f"-DCAUSE={cause}", "-o", library, "-xc", "-")
    subprocess.run(compiler, input=NO_LOCKS, text=True, check=True)
    env = environment(LD_PRELOAD=str(library))
    result = subprocess.run(build, env=env, capture_output=True, text=True)
    assert result.returncode == 0 and (tmp_path / "built").exists()
    assert "cannot be locked" in result.stderr

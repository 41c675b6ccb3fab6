"""A cross build for arm64, run under qemu-user, must give the bytes that this machine gives."""

import shutil

import pytest
from harness import SMALL_GRID, SOURCE, Batch, board
from machine import CHECKOUT, INSTALL, new_machine
from shell import needs_root

pytestmark = needs_root

LIBRARIES = "check libcadical-dev libjansson-dev libpng-dev libxxhash-dev libzip-dev zlib1g-dev"
TOOLS = ("libgomp1", "pkgconf")
GOLDEN = [path.stem.replace("test_", "golden_") for path in SOURCE.glob("tests/golden/test_*.c")]


@pytest.fixture(scope="module")
def machine():
    foreign = " ".join(f"{package}:arm64" for package in [*LIBRARIES.split(), *TOOLS])
    with new_machine() as machine:
        machine.run("dpkg --add-architecture arm64; apt-get update")
        machine.run(
            f"{INSTALL} cmake g++-aarch64-linux-gnu ninja-build python3 qemu-user {foreign}"
        )
        machine.run(
            "CC=aarch64-linux-gnu-gcc"
            " PKG_CONFIG=aarch64-linux-gnu-pkg-config cmake -B /arm64 -G Ninja"
            " -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64"
            " -DCMAKE_CROSSCOMPILING_EMULATOR=qemu-aarch64"
            " -DGRIDMILL_TESTS=ON -DGRIDMILL_WERROR=ON",
            CHECKOUT,
        )
        machine.run("ninja gridmill " + " ".join(f"test_{name}" for name in GOLDEN), "arm64")
        yield machine


def test_the_golden_hashes_hold(machine):
    output = machine.run("ctest --tests-regex ^golden_ --output-on-failure", "arm64")
    assert f"0 tests failed out of {len(GOLDEN)}" in output


def test_a_batch_gives_the_same_answers(machine, tmp_path):
    here = Batch(tmp_path / "inputs", tmp_path / "outputs")
    here.put("azul/dense.in", board(2, 14, "0.85,0.92"))
    here.put("sokoban/small.txt", SMALL_GRID)
    here.put("checkers/game.in", (SOURCE / "inputs/checkers/example.in").read_bytes())
    here.run("--effort", 0)
    there = Batch(machine.root / "srv/inputs", machine.root / "srv/outputs")
    shutil.copytree(here.inputs, there.inputs)
    machine.run("qemu-aarch64 /arm64/gridmill run --effort 0", "srv")
    assert there.answers() == here.answers()

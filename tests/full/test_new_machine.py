"""A new user's first commands, each in a bare Debian tree with a clone of the last commit."""

import shutil

import pytest
from machine import CHECKOUT, INSTALL, new_machine
from shell import needs_root

pytestmark = needs_root


@pytest.fixture(scope="module")
def builder():
    """A machine on which scripts/run was the first command."""
    with new_machine() as machine:
        assert "As root, run" in machine.run("scripts/run", CHECKOUT, user=1000, status=1)
        machine.run("scripts/run --effort 0", CHECKOUT)
        yield machine


def test_run_works_as_the_first_command_and_needs_no_test_tools(builder):
    assert builder.count_answers(CHECKOUT) == 10
    assert "Installing" not in builder.run("scripts/run --effort 0", CHECKOUT)
    for package in ("check", "clang", "clang-format", "python3"):
        builder.run(f"dpkg --status {package}", status=1)


def do_the_main_job(machine):
    """From an empty folder, following the program's own advice on inputs."""
    advice = machine.run("gridmill run azul || true", "srv")
    machine.run(advice.split("to make some, run: ")[1].splitlines()[0], "srv")
    machine.run("gridmill run --effort 0; gridmill verify", "srv")
    assert machine.count_answers("srv") == 10


def test_an_installed_build_runs_outside_the_checkout(builder):
    builder.run("cmake -B build/own -G Ninja; cmake --build build/own", CHECKOUT)
    builder.run("cmake --install build/own", CHECKOUT)
    do_the_main_job(builder)


def test_the_packages_bring_all_that_they_need(builder):
    builder.run("scripts/setup package; scripts/build release package", CHECKOUT)
    with new_machine() as machine:
        for package in (builder.root / CHECKOUT).glob("build/release/*.deb"):
            shutil.copy(package, machine.root / "tmp")
        machine.run(f"apt-get update; {INSTALL} /tmp/gridmill_*.deb")
        machine.run("dpkg --status gcc", status=1)
        do_the_main_job(machine)

        machine.run(f"{INSTALL} /tmp/libgridmill*.deb gcc pkg-config")
        source = "/usr/share/doc/libgridmill-dev/examples/azul_bounds.c"
        machine.run(f"cc {source} $(pkg-config --cflags --libs gridmill)", "tmp")
        assert machine.run("printf '1 2 0 0\\nXX\\n' | ./a.out", "tmp") == "score 3, bound 3\n"


def test_test_works_as_the_first_command():
    with new_machine() as machine:
        assert machine.run("scripts/test", CHECKOUT).count("100% tests passed") == 3


def test_the_next_release_of_debian_passes_too():
    with new_machine("trixie") as machine:
        assert "100% tests passed" in machine.run("scripts/test plain", CHECKOUT)


def test_the_release_before_can_run_the_batch():
    with new_machine("bullseye") as machine:
        machine.run("scripts/run --effort 0; build/release/gridmill verify", CHECKOUT)
        assert machine.count_answers(CHECKOUT) == 10

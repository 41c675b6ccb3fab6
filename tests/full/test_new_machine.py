"""A new user's first commands, each in a bare Debian tree with a clone of the last commit."""

import contextlib
import shutil
import tempfile
from pathlib import Path

import pytest
from harness import SOURCE
from shell import needs_root, run

pytestmark = needs_root

CHECKOUT = "home/my checkout"


class Machine:
    def __init__(self, root):
        self.root = root

    def run(self, script, folder="", user=0, **options):
        """Runs shell commands. Their mounts and processes end with them."""
        return run(
            *("unshare", "--pid", "--fork", "--kill-child", f"--mount-proc={self.root}/proc"),
            *("sh", "-ec", 'mount --types devpts devpts "$0/dev/pts"; exec "$@"', self.root),
            *("chroot", f"--userspec={user}:{user}", self.root),
            *("env", "-i", f"--chdir=/{folder}", "PATH=/usr/local/bin:/usr/sbin:/usr/bin"),
            *("sh", "-ec", script),
            **options,
        )

    def count_answers(self, folder):
        return len(list((self.root / folder).glob("outputs/azul/*.out")))


@contextlib.contextmanager
def new_machine():
    bare = run(SOURCE / "scripts/bare-tree").splitlines()[-1]
    with tempfile.TemporaryDirectory(dir=SOURCE / "build") as folder:
        root = Path(folder) / "root"
        run("cp", "--archive", bare, root)
        shutil.copy("/etc/hosts", root / "etc")
        shutil.copy("/etc/resolv.conf", root / "etc")
        run("git", "clone", SOURCE.as_uri(), root / CHECKOUT)
        yield Machine(root)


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
    advice = machine.run("gridmill run azul", "srv")
    machine.run(advice.split("to make some, run: ")[1].splitlines()[0], "srv")
    machine.run("gridmill run --effort 0; gridmill verify", "srv")
    assert machine.count_answers("srv") == 10


def test_an_installed_build_runs_outside_the_checkout(builder):
    builder.run("cmake -B build/own -G Ninja; cmake --build build/own", CHECKOUT)
    builder.run("cmake --install build/own", CHECKOUT)
    do_the_main_job(builder)


def test_the_packages_bring_all_that_they_need(builder):
    builder.run("scripts/setup package; scripts/build release package", CHECKOUT)
    install = "apt-get install --yes --no-install-recommends"
    with new_machine() as machine:
        for package in (builder.root / CHECKOUT).glob("build/release/*.deb"):
            shutil.copy(package, machine.root / "tmp")
        machine.run(f"apt-get update; {install} /tmp/gridmill_*.deb")
        machine.run("dpkg --status gcc", status=1)
        do_the_main_job(machine)

        machine.run(f"{install} /tmp/libgridmill-dev_*.deb pkg-config")
        source = "/usr/share/doc/libgridmill-dev/examples/azul_bounds.c"
        machine.run(f"cc {source} $(pkg-config --cflags --libs gridmill)", "tmp")
        assert machine.run("printf '1 2 0 0\\nXX\\n' | ./a.out", "tmp") == "score 3, bound 3\n"


def test_test_works_as_the_first_command():
    with new_machine() as machine:
        assert machine.run("scripts/test", CHECKOUT).count("100% tests passed") == 3

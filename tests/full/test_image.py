"""The real Dockerfile, built and run with buildah by scripts/image."""

import os
import signal
import subprocess
from pathlib import Path

import pytest
import yaml
from harness import SOURCE
from long_batch import STAGES, assert_resumed, wait_for_saved_work
from shell import DEADLINE, needs_root, run

pytestmark = needs_root

IMAGE = SOURCE / "scripts/image"
# The image has no such user.
STRANGER = 4321
AS_STRANGER = ("--user", f"{STRANGER}:{STRANGER}")


@pytest.fixture(scope="module")
def root():
    """The files of the image."""
    run(IMAGE, "build")
    container = run(IMAGE, "buildah", "from", "--pull-never", "gridmill").strip()
    yield Path(run(IMAGE, "buildah", "mount", container).strip())
    run(IMAGE, "buildah", "rm", container)


def hand_over(folder, user):
    folder.mkdir(exist_ok=True)
    os.chown(folder, user, user)
    return folder


def owners(folder):
    return {path.stat().st_uid for path in folder.rglob("*")}


def test_it_has_the_inputs_and_no_build_tools(root):
    assert len(list(root.glob("inputs/azul/*.in"))) == 10
    assert (root / "inputs/sokoban/record.txt").is_file()
    assert (root / "usr/bin/gridmill-check").is_file()
    assert not {"cc", "gcc", "cmake", "ld"} & set(os.listdir(root / "usr/bin"))


def test_any_user_can_run_the_whole_batch(root, tmp_path):
    mount = ("-v", f"{hand_over(tmp_path, STRANGER)}:/outputs")
    run(IMAGE, "run", *AS_STRANGER, *mount, "--", "run", "--effort", 0)
    run(IMAGE, "run", *AS_STRANGER, *mount, "--", "verify")
    assert len(list(tmp_path.glob("azul/*.out"))) == 10
    assert owners(tmp_path) == {STRANGER}


def test_the_default_user_is_not_root(root, tmp_path):
    tmp_path.chmod(0o777)
    run(IMAGE, "run", "-v", f"{tmp_path}:/outputs", "--", "run", "checkers")
    assert owners(tmp_path) == {1000}


def test_an_unwritable_mount_gets_the_fix(root, tmp_path):
    tmp_path.chmod(0o755)
    message = run(IMAGE, "run", "-v", f"{tmp_path}:/outputs", status=1)
    assert "Permission denied" in message and '--user "$(id -u):$(id -g)"' in message


def read_only_container(root, batch, entrypoint=("gridmill",)):
    """A command like `docker run --read-only`, with its own PID 1. Buildah offers neither."""
    script = f"""
        mount --bind "$0" "$0"
        mount --options remount,bind,ro "$0"
        mount --types proc proc "$0/proc"
        mount --bind --read-only "$1" "$0/inputs"
        mount --bind "$2" "$0/outputs"
        exec chroot --userspec={STRANGER}:{STRANGER} "$0" {" ".join((*entrypoint, "run", *STAGES))}
    """
    namespaces = ("unshare", "--mount", "--net", "--pid", "--fork", "--kill-child")
    return (*namespaces, "sh", "-ec", script, root, batch.inputs, batch.outputs)


def child_of(process):
    return int(Path(f"/proc/{process}/task/{process}/children").read_text())


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL], ids=["stop", "kill"])
def test_the_same_command_resumes(root, undisturbed, stop):
    batch = undisturbed.beside(f"container-{stop.name}")
    hand_over(batch.outputs, STRANGER)
    command = read_only_container(root, batch)
    with subprocess.Popen(command) as container:
        try:
            wait_for_saved_work(batch)
            assert batch.status()["pid"] == 1
            os.kill(child_of(container.pid), stop)
            status = container.wait(DEADLINE)
        finally:
            container.kill()
    assert status == 128 + stop if stop == signal.SIGTERM else status != 0
    run(*command)
    assert_resumed(batch, [batch], undisturbed)


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGUSR2, signal.SIGKILL])
def test_compose_sees_a_failure_only_in_a_run_that_was_killed(root, undisturbed, stop):
    service = yaml.safe_load((SOURCE / "compose.yaml").read_text())["services"]["gridmill"]
    assert service["restart"].startswith("on-failure")
    batch = undisturbed.beside(f"compose-{stop.name}")
    hand_over(batch.outputs, STRANGER)
    with subprocess.Popen(read_only_container(root, batch, service["entrypoint"])) as container:
        try:
            wait_for_saved_work(batch)
            first = child_of(container.pid)
            # Docker signals the first process; a lack of memory strikes gridmill itself.
            os.kill(child_of(first) if stop == signal.SIGKILL else first, stop)
            outcome = container.wait(DEADLINE), batch.status()["state"]
        finally:
            container.kill()
    assert outcome == ((128 + stop, "killed") if stop == signal.SIGKILL else (0, "stopped"))


def test_the_test_image_passes():
    assert "100% tests passed" in run(IMAGE, "build", "test")
    run(IMAGE, "buildah", "rmi", "gridmill-test")

"""scripts/setup, on a PATH where the package tools are stand-ins that install nothing."""

import shutil
import subprocess

import pytest
from harness import SOURCE


@pytest.fixture
def setup(tmp_path):
    """Runs `scripts/setup build`; gives its result and the calls of apt-get."""
    for tool in ("env", "grep", "mktemp", "rm", "tail"):
        (tmp_path / tool).symlink_to(shutil.which(tool))
    calls = tmp_path / "calls"
    calls.touch()

    def run(missing, user=0, sudo=None, apt="true"):
        tools = {
            "id": f"echo {user}",
            "dpkg-query": f'[ "$3" != "{missing}" ] && echo installed',
            "apt-get": f'echo "$*" >>"{calls}"; {apt}',
            **({"sudo": sudo} if sudo else {}),
        }
        for name, body in tools.items():
            (tmp_path / name).write_text(f"#!/bin/sh\n{body}\n")
            (tmp_path / name).chmod(0o755)
        command = (SOURCE / "scripts/setup", "build")
        result = subprocess.run(command, env={"PATH": tmp_path}, capture_output=True, text=True)
        return result, calls.read_text().splitlines()

    return run


def test_it_is_silent_when_nothing_is_missing(setup):
    result, calls = setup(missing="", user=1000)
    assert (result.returncode, result.stdout, result.stderr, calls) == (0, "", "", [])


@pytest.mark.parametrize("who", [{"user": 0}, {"user": 1000, "sudo": '"$@"'}])
def test_it_installs_only_what_is_missing(setup, who):
    result, (update, install) = setup(missing="libpng-dev", **who)
    assert result.returncode == 0
    assert update.endswith(" update") and install.endswith("--no-install-recommends libpng-dev")


@pytest.mark.parametrize(
    "obstacle, cause",
    [
        ({"user": 1000}, "there is no sudo"),
        ({"user": 1000, "sudo": "false"}, "sudo refused"),
        ({"apt": "echo no network; false"}, "no network"),
    ],
)
def test_a_failure_gives_its_cause_and_the_command_to_run(setup, obstacle, cause):
    result, _ = setup(missing="cmake", **obstacle)
    assert result.returncode == 1
    assert cause in result.stderr
    assert result.stderr.endswith("apt-get install --no-install-recommends cmake\n")

"""scripts/setup, on a PATH where the package tools are stand-ins that install nothing."""

import shutil
import subprocess

import pytest
from harness import SOURCE


@pytest.fixture
def setup(tmp_path):
    """Runs the script; gives its result and the calls of apt-get."""
    for tool in ("env", "grep", "mktemp", "rm", "tail"):
        (tmp_path / tool).symlink_to(shutil.which(tool))
    calls = tmp_path / "calls"
    calls.touch()

    def run(missing, user=0, sudo=None, apt="true", release="debian 12", group="build"):
        (tmp_path / "release").write_text('ID={}\nVERSION_ID="{}"\n'.format(*release.split()))
        tools = {
            "id": f"echo {user}",
            "dpkg-query": f'[ "$3" != "{missing}" ] && echo installed',
            "apt-get": f'echo "$*" >>"{calls}"; {apt}',
            **({"sudo": sudo} if sudo else {}),
        }
        for name, body in tools.items():
            (tmp_path / name).write_text(f"#!/bin/sh\n{body}\n")
            (tmp_path / name).chmod(0o755)
        command = (SOURCE / "scripts/setup", group)
        env = {"PATH": tmp_path, "OS_RELEASE": tmp_path / "release"}
        result = subprocess.run(command, env=env, capture_output=True, text=True)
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


@pytest.mark.parametrize(
    "release, group, missing",
    [
        ("ubuntu 22.04", "test", "libcadical-dev"),
        ("debian 11", "test", "libcadical-dev"),
        ("ubuntu 24.04", "full", "chromium-driver"),
    ],
)
def test_a_release_that_lacks_a_package_is_refused_at_once(setup, release, group, missing):
    result, calls = setup(missing=missing, release=release, group=group)
    assert (result.returncode, calls) == (1, [])
    assert f"{missing}, which {release} lacks" in result.stderr


@pytest.mark.parametrize("release, is_tried", [("debian 13", True), ("ubuntu 22.04", False)])
def test_an_untried_release_is_called_so_and_gets_its_chance(setup, release, is_tried):
    result, calls = setup(missing="cmake", release=release)
    assert (result.returncode, len(calls)) == (0, 2)
    assert (f"only, not on {release}" in result.stderr) != is_tried

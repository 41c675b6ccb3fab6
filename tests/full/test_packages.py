"""The Debian packages, as built by someone whose umask lets nobody else read a thing."""

import io
import shutil
import subprocess
import tarfile
from pathlib import Path

import pytest
from harness import SOURCE
from shell import run


@pytest.fixture(scope="module")
def packages(tmp_path_factory):
    checkout = tmp_path_factory.mktemp("packages") / "checkout"
    made = (".git", "build", "outputs")
    shutil.copytree(SOURCE, checkout, ignore=lambda folder, _: made * (Path(folder) == SOURCE))
    run("chmod", "--recursive", "go=", checkout)
    run(checkout / "scripts/build", "release", "package", umask=0o077)
    packages = sorted(checkout.glob("build/release/*.deb"))
    assert len(packages) == 3
    return packages


def test_lintian_misses_only_an_address_for_the_maintainer(packages):
    run("lintian", "--fail-on=error", "--suppress-tags=malformed-contact", *packages)


def test_everyone_may_read_every_file_and_run_every_program(packages):
    for package in packages:
        content = subprocess.check_output(("dpkg-deb", "--fsys-tarfile", package))
        with tarfile.open(fileobj=io.BytesIO(content)) as archive:
            for member in archive:
                is_program = member.isfile() and (
                    Path(member.name).parent.name == "bin"
                    or archive.extractfile(member).read(2) == b"#!"
                )
                mode = 0o755 if member.isdir() or is_program else 0o644
                assert member.issym() or member.mode == mode, member.name

"""Calls of the workflow, by each Snakemake that the tests are given.

$SNAKEMAKES names the programs, parted by colons. Without it, the one on PATH is taken.
"""

import contextlib
import os
import subprocess

import pytest
from harness import PROGRAM, SOURCE, Batch
from shell import DEADLINE

CLUSTER = SOURCE / "pipeline/cluster"

with_each_snakemake = pytest.mark.parametrize(
    "snakemake", (os.environ.get("SNAKEMAKES") or "snakemake").split(":")
)


def workflow(snakemake, batch, profile="local", **settings):
    """The command. A setting of None is left out."""
    folders = {"inputs": batch.inputs, "outputs": batch.outputs}
    settings = {"gridmill": PROGRAM, **folders, "shards": 2, "cores": 1, **settings}
    return (
        *(snakemake, "--snakefile", CLUSTER / "Snakefile", "--profile", CLUSTER / profile),
        *("--directory", batch.outputs.parent, "--config"),
        *(f"{name}={value}" for name, value in settings.items() if value is not None),
    )


def shards_of(batch):
    return [Batch(batch.inputs, batch.outputs / f"shards/{index}") for index in (1, 2)]


@contextlib.contextmanager
def running_to_success(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield
            assert process.wait(DEADLINE) == 0
        finally:
            process.terminate()

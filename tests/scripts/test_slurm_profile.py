"""The Slurm profile's scripts, against stand-ins. tests/full has them on a real Slurm."""

import re
import subprocess

import pytest
from harness import SOURCE

PROFILE = SOURCE / "pipeline/cluster/slurm"
WARN = "echo 'squeue: warning: Ignoring a setting' >&2"


def call(folder, script, *arguments, tool, body):
    """Gives the script's output, and the arguments of each call that it made to the tool."""
    (folder / tool).write_text(f'#!/bin/sh\necho "$*" >>"{folder}/calls"\n{body}\n')
    (folder / tool).chmod(0o755)
    output = subprocess.check_output((PROFILE / script, *arguments), env={"PATH": folder})
    return output.decode(), (folder / "calls").read_text().splitlines()


def state(name):
    """Prints a job as squeue would, in the format that it was given."""
    return f"""for word; do case $word in --format=*) format=${{word#--format=}} ;; esac; done
               echo "${{format%%%T*}}{name}${{format#*%T}}" """


@pytest.mark.parametrize(
    "body, verdict",
    [
        (state("PENDING"), "running"),
        (state("TIMEOUT"), "failed"),
        (f"{WARN}; {state('COMPLETED')}", "success"),
        (f"{state('CANCELLED')}; echo 'squeue: error: odd' >&2", "failed"),
        (f"echo 'CLUSTER: north'; {state('COMPLETED')}", "success"),
        (WARN, "failed"),
        ("echo 'slurm_load_jobs error: Invalid job id specified' >&2; false", "failed"),
        ("echo 'slurm_load_jobs error: Unable to contact slurm controller' >&2; false", "running"),
    ],
)
def test_job_status_waits_only_for_a_job_that_may_be_alive(tmp_path, body, verdict):
    assert call(tmp_path, "job-status", "7", tool="squeue", body=body)[0] == f"{verdict}\n"


def test_a_job_is_looked_for_on_its_own_cluster(tmp_path):
    _, (query,) = call(tmp_path, "job-status", "7;north", tool="squeue", body="")
    assert query.endswith("--jobs=7 --clusters=north")


def test_a_job_is_cancelled_on_its_own_cluster(tmp_path):
    _, calls = call(tmp_path, "job-cancel", "7;north", "8", tool="scancel", body="")
    assert sorted(calls) == ["--clusters=north 7", "8"]


def test_the_profile_for_snakemake_8_has_the_same_settings():
    def settings(file):
        return re.sub(r"(?m)^#.*\n", "", (PROFILE / file).read_text())

    expected = settings("config.yaml").replace("cluster:", "cluster-submit:")
    expected = re.sub(r"(?m)^cluster-(\w+):", r"cluster-generic-\1-cmd:", expected)
    expected = expected.replace("jobs: 1000\n", "jobs: 1000\ncores: 1000000\n")
    assert settings("config.v8+.yaml") == "executor: cluster-generic\n" + expected

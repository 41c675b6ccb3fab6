"""Slow commands, for the tests that build and install whole systems."""

import os
import subprocess

import pytest

# Only against hangs.
DEADLINE = 3600

needs_root = pytest.mark.skipif(os.geteuid() != 0, reason="needs root: sudo scripts/test full")


def run(*words, status=0, **options):
    """Runs to the end; gives standard output and standard error as one text."""
    result = subprocess.run(
        list(map(str, words)),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
        timeout=DEADLINE,
        **options,
    )
    assert result.returncode == status, result.stdout
    return result.stdout

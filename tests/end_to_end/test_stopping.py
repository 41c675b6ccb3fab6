"""Signals, kills and the lock."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from harness import DEADLINE, PROGRAM, SOURCE, board, snapshot

ENDLESS = ("--time-limit", "1h", "--jobs", 2)
AS_INIT = ["unshare", "--map-root-user", "--pid", "--fork", "--kill-child", "--mount-proc"]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_saves_and_says_how_to_go_on(number, batch):
    batch.put("azul/hard.in", board(1, 70, 0.9))
    with batch.live(*ENDLESS) as run:
        batch.wait_for_saved_work("azul")
        run.send_signal(number)
        _, messages = run.communicate(timeout=DEADLINE)
    assert run.returncode == 128 + number
    assert "run the same command again" in messages
    batch.run("azul", "--effort", 0)
    new = batch.beside("new")
    new.run("azul", "--effort", 0)
    assert batch.jobs_run() < new.jobs_run()


def test_a_second_signal_does_not_wait_for_the_closing_work(batch):
    # Opening this for the trace blocks for ever, so the first signal cannot end the run in order.
    trace = batch.inputs / "trace"
    os.mkfifo(trace)
    with batch.live("sokoban", "--trace", trace, *ENDLESS) as run:
        run.send_signal(signal.SIGINT)
        time.sleep(0.2)
        run.send_signal(signal.SIGTERM)
        assert run.wait(DEADLINE) == 128 + signal.SIGTERM


def test_one_signal_ends_even_a_run_that_is_stuck(batch):
    trace = batch.inputs / "trace"
    os.mkfifo(trace)
    with batch.live("checkers", "--trace", trace) as run:
        run.terminate()
        assert run.wait(DEADLINE) == 128 + signal.SIGTERM


def test_sigterm_stops_process_1(batch):
    if subprocess.run([*AS_INIT, "true"], capture_output=True).returncode != 0:
        pytest.skip("this machine allows no PID namespace")
    with batch.live("sokoban", *ENDLESS, prefix=AS_INIT) as run:
        assert batch.status()["pid"] == 1
        child = Path(f"/proc/{run.pid}/task/{run.pid}/children").read_text()
        os.kill(int(child), signal.SIGTERM)
        assert run.wait(DEADLINE) == 128 + signal.SIGTERM


def test_a_second_run_is_turned_away_until_the_first_dies(batch, reference):
    with batch.live("sokoban", *ENDLESS) as run:
        assert f"process {run.pid}" in batch.run_quick("--fresh", status=1).stderr
        assert f"process {run.pid}" in batch.merge(reference, status=1).stderr
        assert not batch.journal("azul").exists()
        assert batch.status()["state"] == "running"
    assert batch.status()["state"] == "killed"
    batch.run_quick()
    assert batch.status()["state"] == "finished"


def test_what_status_counts_survives_a_kill(batch, opening):
    with batch.live(*ENDLESS):
        batch.wait_for_saved_work("sokoban")
    before = snapshot(batch.outputs)
    assert batch.status()["state"] == "killed"
    assert snapshot(batch.outputs) == before
    batch.run("--effort", 0)
    assert batch.jobs_run("sokoban") < opening.jobs_run("sokoban")


def test_a_short_soak():
    soak = [sys.executable, SOURCE / "scripts/soak", "--program", PROGRAM]
    subprocess.run([*soak, "--kills", "8", "--small"], check=True, timeout=DEADLINE)

"""Signals, kills and the lock."""

import contextlib
import json
import os
import re
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest
from harness import DEADLINE, PROGRAM, SOURCE, board, snapshot, unshared, wait_until

ENDLESS = ("--time-limit", "1h", "--jobs", 2)
STOPPING = [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGUSR2, signal.SIGXCPU]


@pytest.mark.parametrize("number", STOPPING, ids=lambda number: number.name)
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


def handles(process, number):
    status = Path(f"/proc/{process.pid}/status").read_text()
    masks = re.findall(r"^Sig(?:Blk|Cgt):\s+(\w+)", status, re.MULTILINE)
    return any(int(mask, 16) >> (number - 1) & 1 for mask in masks)


def test_sigusr1_does_not_end_a_single_solve(batch):
    command = [PROGRAM, "azul", "solve", batch.put("hard.in", board(1, 70, 0.9)), *ENDLESS]
    with subprocess.Popen(map(str, command), stdout=subprocess.DEVNULL) as solve:
        wait_until(lambda: handles(solve, signal.SIGTERM))
        solve.send_signal(signal.SIGUSR1)
        solve.terminate()
        assert solve.wait(DEADLINE) == 128 + signal.SIGTERM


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
    as_init = unshared("--pid", "--fork", "--kill-child", "--mount-proc")
    with batch.live("sokoban", *ENDLESS, prefix=as_init) as run:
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


def leave_status_of_another_host(batch, age):
    """What a run on another node shows of itself where each node has locks of its own."""
    path, draft = batch.outputs / "state/status.json", batch.outputs / "elsewhere.json"
    claim = {"state": "running", "host": "node17", "pid": 4711, "updated": int(time.time() - age)}
    draft.write_text(json.dumps({**json.loads(path.read_text()), **claim}))
    draft.replace(path)
    (batch.outputs / "state/lock").write_text("process 4711 on node17\n")


@contextlib.contextmanager
def a_run_on_another_host(batch):
    def keep_fresh():
        while not is_over.wait(0.2):
            leave_status_of_another_host(batch, age=0)

    is_over = threading.Event()
    leave_status_of_another_host(batch, age=0)
    thread = threading.Thread(target=keep_fresh)
    thread.start()
    try:
        yield
    finally:
        is_over.set()
        thread.join()


def test_a_fresh_status_from_another_host_is_believed(finished, reference):
    journal = finished.journal().read_bytes()
    with a_run_on_another_host(finished):
        assert "node17" in finished.run_quick("--fresh", status=1).stderr
        assert "node17" in finished.merge(reference, status=1).stderr
        assert finished.status()["state"] == "running"
    assert finished.journal().read_bytes() == journal


def test_a_run_that_is_turned_away_leaves_the_other_hosts_status_and_lock(finished):
    leave_status_of_another_host(finished, age=0)
    before = snapshot(finished.outputs)
    finished.run_quick(status=1)
    assert snapshot(finished.outputs) == before


def test_a_stale_status_from_another_host_keeps_nobody_out(finished):
    leave_status_of_another_host(finished, age=3600)
    assert finished.status()["state"] == "killed"
    finished.run_quick()


def test_what_status_counts_survives_a_kill(batch):
    with batch.live(*ENDLESS):
        batch.wait_for_saved_work("sokoban")
    before = snapshot(batch.outputs)
    assert batch.status()["state"] == "killed"
    assert snapshot(batch.outputs) == before
    batch.run("--effort", 0)
    new = batch.beside("new")
    new.run("sokoban", "--effort", 0)
    assert batch.jobs_run("sokoban") < new.jobs_run("sokoban")


def test_a_short_soak():
    soak = [sys.executable, SOURCE / "scripts/soak", "--program", PROGRAM]
    subprocess.run([*soak, "--kills", "8", "--small"], check=True, timeout=DEADLINE)

"""`status`, `status --watch`, and the lines that end a run."""

import contextlib
import fcntl
import json
import os
import pty
import re
import shlex
import signal
import struct
import subprocess
import termios
import time

import pytest
from harness import DEADLINE, PROGRAM, SMALL_GRID, Batch, board, environment, gridmill, wait_until

ERASE_LINE_ABOVE = "\r\033[A\033[K"


@pytest.fixture
def batch(tmp_path):
    return Batch(tmp_path / "my inputs", tmp_path / "it's out")


def write_status(batch, state="running", age=0):
    """What a run on another host leaves in a shared folder."""
    dense = {"name": "dense", "score": 5052000, "gap": 812, "seconds_since_gain": 12}
    azul = {"effort": None, "percent": 40, "seconds_left": 90, "done": 3, "inputs": [dense]}
    azul["standings"] = {"dense": dense}
    status = {"state": state, "pid": 7, "host": "another.invalid", "stages": {"azul": azul}}
    put(batch, "state/status.json", {**status, "updated": int(time.time()) - age})


def put(batch, name, *values, heading=""):
    path = batch.outputs / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.with_suffix(".new").write_text(heading + "\n".join(map(json.dumps, values)))
    path.with_suffix(".new").rename(path)


def put_answers(batch, *entries):
    names = [f"azul/{number}.out" for number in range(len(entries))]
    changes = [["/", "state", "running"], ["/azul", "results", {"answers": names}]]
    changes += [[name, "figures", entry] for name, entry in zip(names, entries)]
    put(batch, "state/manifest", *changes, heading="gridmill-manifest 1\n")


def status_text(batch):
    return gridmill("status", "--outputs", batch.outputs).stdout


@contextlib.contextmanager
def watcher(batch, *words, stdout=subprocess.PIPE):
    command = [PROGRAM, "status", "--watch", "--outputs", batch.outputs, *words]
    variables = environment(TERM="xterm")
    with subprocess.Popen(command, stdout=stdout, text=True, env=variables) as process:
        try:
            yield process
            assert process.wait(DEADLINE) == 0
        finally:
            process.kill()


def test_a_fresh_status_from_another_host_is_believed(batch):
    write_status(batch)
    text = status_text(batch)
    assert text.startswith("running") and "process 7 on another.invalid" in text
    assert "1m30s to go" in text and "%" not in text
    assert "  dense  score 5,052,000  gap 812  no gain for 12s\n" in text


def test_an_old_one_is_not(batch):
    write_status(batch, age=7 * 24 * 3600)
    text = status_text(batch)
    assert text.startswith("killed") and "1m30s" not in text and "no gain" not in text


def test_the_table_of_a_live_run_has_the_scores_of_its_lines(batch):
    write_status(batch)
    put_answers(batch, {"name": "dense", "score": 4321, "bound": 9999999, "gap": 1})
    assert re.search(r"\n  dense +5052000 +5052812 +812 ", status_text(batch))
    write_status(batch, "finished")
    assert re.search(r"\n  dense +4321 ", status_text(batch))


def test_watching_on_a_pipe_gives_plain_lines_until_the_run_ends(batch):
    batch.put("sokoban/small.txt", SMALL_GRID)
    with batch.live("sokoban", "--time-limit", "1h", "--jobs", 1) as run, watcher(batch) as watch:
        assert re.match(r"\[\d\d:\d\d:\d\d\] sokoban .* to go", watch.stdout.readline())
        run.terminate()
        rest = watch.stdout.read()
    assert re.search(r"^stopped: ", rest, re.MULTILINE) and "\033" not in rest


def test_watching_an_ended_run_is_plain_status(batch):
    write_status(batch, "finished")
    with watcher(batch) as watch:
        assert watch.stdout.read() == status_text(batch)


def test_watching_as_json_gives_an_object_a_line(batch):
    write_status(batch)
    with watcher(batch, "--json") as watch:
        assert json.loads(watch.stdout.readline())["state"] == "running"
        put_answers(batch, {"name": "a\nb", "points": 0.1})
        write_status(batch, "finished")
        assert json.loads(watch.stdout.readlines()[-1]) == batch.status()


def read_until(screen, words):
    shown = ""
    while words not in shown:
        shown += os.read(screen, 4096).decode()
    return shown


def test_watching_on_a_terminal_redraws_within_the_window(batch):
    rows, columns = 9, 30
    screen, terminal = pty.openpty()
    fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))
    write_status(batch)
    put_answers(batch, *[{"name": "early"}] * 15)
    with watcher(batch, stdout=terminal):
        os.close(terminal)
        shown = read_until(screen, "early")
        put_answers(batch, *[{"name": "later"}] * 16)
        shown += read_until(screen, "later")
        write_status(batch, "finished")
        shown += read_until(screen, "finished")
    os.close(screen)

    *frames, last = shown.split(ERASE_LINE_ABOVE * (rows - 1))
    assert len(frames) >= 2 and last.startswith("finished")
    for frame in frames:
        lines = frame.splitlines()
        assert len(lines) == rows - 1 and max(map(len, lines)) <= columns
        # Cut between words: "gap 8" would be a wrong figure.
        assert "  dense  score 5,052,000  gap" in lines


def test_a_run_ends_with_the_file_to_upload(batch):
    batch.put("azul/good.in", "1 2 1 3\nXX\n")
    text = batch.run("azul").stdout
    assert text.startswith("Azul: 10.00 of 10 points") and "for more" not in text
    upload = shlex.split(text[text.index("Upload for Azul:") :])[3:]
    assert upload == [str(batch.outputs / "azul/submission.zip")]


def test_the_command_for_more_goes_on_with_the_same_run(batch):
    batch.put("azul/dense_7.in", board(1, 50, "0.9,0.95"))
    text = batch.run("azul", "--effort", 0, "--seed", 5, "--answer-name", "{number}.txt").stdout
    command = text[text.index("  gridmill run") : text.index("Upload")]
    _, *words = shlex.split(command.replace("\\\n", ""))
    assert words[-2] == "--time-limit"
    before = batch.summary()
    gridmill(*words[:-2], "--effort", 0)
    assert batch.summary() == before and batch.jobs_run() == 0


def test_status_shows_the_table_of_the_live_run(batch):
    batch.put("azul/dense.in", board(1, 50, "0.9,0.95"))
    with batch.live("azul", "--time-limit", "1h", "--jobs", 1) as run:
        wait_until(lambda: batch.status()["stages"].get("azul", {}).get("inputs"))
        run.send_signal(signal.SIGUSR1)
        wait_until(lambda: batch.status().get("summary", {}).get("azul"))
        assert re.search(r"no gain for.*so far.*\nAzul.*\n  dense ", status_text(batch), re.DOTALL)

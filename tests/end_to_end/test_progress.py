"""What a run shows while it works, and how many workers it takes."""

import os
import pty
import re

from harness import environment, gridmill


def on_a_terminal(batch, *words, **variables):
    """What a run with one bad input writes to a terminal as its stderr."""
    batch.put("azul/bad.in", "nonsense")
    screen, terminal = pty.openpty()
    variables = environment(**{"TERM": "xterm", "NO_COLOR": None, **variables})
    with batch.live("--time-limit", 1, *words, stderr=terminal, env=variables):
        os.close(terminal)
        shown = b""
        try:
            while chunk := os.read(screen, 4096):
                shown += chunk
        except OSError:
            os.close(screen)
    return shown.decode()


def test_a_terminal_gets_a_live_line_for_each_stage(batch):
    shown = on_a_terminal(batch)
    assert re.search(r"azul +score [\d,]+  gap \d", shown)
    assert re.search(r"sokoban .* to go", shown) and re.search(r"checkers .* 1 done", shown)
    assert "%" not in shown
    assert "\033[A" in shown and "\033[1;31merror" in shown


def test_no_color_keeps_the_live_lines_plain(batch):
    shown = on_a_terminal(batch, NO_COLOR="1")
    assert "\033[A" in shown and not re.search(r"\033\[[\d;]*m", shown)


def test_a_dumb_terminal_gets_no_escapes(batch):
    assert "\033" not in on_a_terminal(batch, TERM="dumb")


def test_quiet_leaves_only_the_error(batch):
    (line,) = on_a_terminal(batch, "--quiet").splitlines()
    assert "bad.in" in line


def test_a_pipe_gets_plain_lines(batch):
    with batch.live("sokoban", "--time-limit", "1h", "--jobs", 1) as run:
        line = run.stderr.readline()
    assert re.fullmatch(r"\[0:\d\d:\d\d\] sokoban .*to go[ -~]*\n", line)


def test_status_of_a_finished_run(reference):
    azul = reference.status()["stages"]["azul"]
    assert azul["left"] == 0 and azul["done"] + azul["open"] == azul["total"]
    assert azul["score"] == sum(entry["score"] for entry in reference.summary()["azul"])
    text = gridmill("status", "--outputs", reference.outputs).stdout
    assert text.startswith("finished") and "dense" in text


def test_status_without_a_run(tmp_path):
    assert str(tmp_path) in gridmill("status", "--outputs", tmp_path, status=1).stderr


def test_the_default_number_of_workers(batch):
    def workers(*words, threads=None, **options):
        batch.run("checkers", *words, env=environment(OMP_NUM_THREADS=threads), **options)
        return batch.status()["workers"]

    cores = os.sched_getaffinity(0)
    assert workers(prefix=["taskset", "-c", str(min(cores))]) == 1
    assert workers(threads="1") == 1
    assert workers(threads="4096") == workers() <= len(cores)
    assert workers("--jobs", 5, threads="1") == 5

"""Runs of hours, and runs too short for one job."""

import signal
from dataclasses import replace

import azul_rules as rules
import journals
from harness import DEADLINE, NO_TIME, board, gridmill, wait_until

ENDLESS = ("--time-limit", "1h", "--jobs", 1)


def publish(batch, run):
    """Waits for the report, which is written last."""
    report = batch.outputs / "report.html"
    report.unlink(missing_ok=True)
    run.send_signal(signal.SIGUSR1)
    wait_until(lambda: report.exists() or run.poll() is not None)
    assert run.poll() is None


def test_sigusr1_publishes_everything_and_the_run_goes_on(batch):
    def have_all_opened():
        return all(
            stage["left"] == 0 < stage["total"] for stage in batch.status()["stages"].values()
        )

    with batch.live(*ENDLESS) as run:
        wait_until(have_all_opened)
        publish(batch, run)
        assert batch.summary()["running"] and batch.status()["state"] == "running"
        assert list(batch.upload()) == ["blobs.out", "dense.out"]
        assert "dense" in gridmill("status", "--outputs", batch.outputs).stdout
        run.send_signal(signal.SIGSTOP)
        assert "4 valid, 0 not" in batch.verify().stdout
        run.send_signal(signal.SIGCONT)

        run.terminate()
        assert run.wait(DEADLINE) == 128 + signal.SIGTERM
    assert not batch.summary().get("running")


def test_a_run_publishes_unasked(batch):
    with batch.live("sokoban", *ENDLESS):
        wait_until((batch.outputs / "report.html").exists)
        assert batch.summary()["running"] and batch.status()["state"] == "running"
    batch.verify()


def test_publishing_midway_changes_no_final_byte(unsolved):
    unsolved.put("azul/more.in", board(2, 26, 0.9))
    with unsolved.live("azul", "--jobs", 1) as run:
        wait_until(lambda: run.send_signal(signal.SIGUSR1) or run.poll() is not None)
        assert run.returncode == 0 and "warning" not in run.stderr.read()
    undisturbed = unsolved.beside("undisturbed")
    undisturbed.run("azul")
    assert unsolved.answers() == undisturbed.answers() and unsolved.retired() == []


def test_what_a_killed_run_published_is_known_as_its_own(batch, reference):
    batch.put("azul/hard.in", board(1, 70, 0.9))
    with batch.live("azul", *ENDLESS) as run:
        batch.wait_for_saved_work("azul")
        publish(batch, run)
    published = rules.score(batch.board("hard"), batch.order("hard"))
    batch.run("azul", "--effort", 0)
    assert batch.entry("hard")["score"] >= published and batch.retired() == []
    assert not batch.summary().get("running")


def test_old_rounds_are_thinned_to_powers_of_two(solved, tmp_path):
    batch = solved.copy(tmp_path)
    header, records = journals.read(batch.journal())
    last = records[-1]
    rounds = range(1, 301)
    aged = [replace(last, seed=9, round=number, step=last.step + number) for number in rounds]
    batch.journal().write_bytes(journals.member(header, records + aged))
    journals.bloat(batch.journal())
    batch.run("azul")
    kept = {state.round for state in journals.states(batch.journal()) if state.seed == 9}
    assert kept == {2**power for power in range(9)} | {300}

    for effort in (1, 0):
        batch.forget_answers()
        batch.run("azul", "--effort", effort)
        assert batch.jobs_run() == 0 and batch.answers() == solved.answers()


def test_a_run_that_finished_no_job_says_so_and_the_next_gains_ground(unsolved):
    assert "no job" in unsolved.run("azul", *NO_TIME).stderr
    assert "no job" not in unsolved.run("azul", *NO_TIME).stderr
    assert unsolved.jobs_run() > 0


def test_short_runs_end_where_one_long_run_would(unsolved, solved):
    for _ in range(2 * solved.jobs_run() + 1):
        unsolved.run("azul", "--effort", 1, *NO_TIME)
    assert unsolved.answers() == solved.answers()


def test_short_runs_gain_ground_in_sokoban(opening, tmp_path):
    batch = opening.copy(tmp_path)
    for _ in range(2):
        batch.run("sokoban", *NO_TIME)
    assert (
        journals.read(batch.journal("sokoban"))[1] != journals.read(opening.journal("sokoban"))[1]
    )


def test_under_a_limit_cheap_jobs_go_first(batch):
    batch.put("azul/a_big.in", board(1, 120, 0.74))
    batch.run("azul", "--effort", 0, *ENDLESS)
    states = journals.states(batch.journal())
    assert states[-1].score == batch.entry("a_big")["score"]

"""Fails the Nth system call, raising N until no fault fires. faults.c has the faults."""

import io
import itertools
import os
import shutil
import signal
import zipfile

import pytest
from harness import HUMBLE, PROGRAM, QUICK_STAGES, environment, gridmill

FAULTY = PROGRAM.with_name("gridmill_faulty")
CAUSES = {
    "write": "No space left on device",
    "fsync": "Input/output error",
    "rename": "Input/output error",
}
# A sanitized run is ten times as slow, and the plain suite has tried every call.
STRIDE = 4 if b"__asan_init" in FAULTY.read_bytes() else 1


def run_faulty(batch, fault, *words, **options):
    faulty = environment(GRIDMILL_FAULT=fault)
    return batch.run("--effort", 0, *words, program=FAULTY, env=faulty, status=None, **options)


@pytest.mark.parametrize("stages", [QUICK_STAGES, ("sokoban",)], ids="+".join)
@pytest.mark.parametrize("kind", ["write", "fsync", "rename", "kill"])
def test_any_call_may_fail(kind, stages, batch, opening):
    answers = opening.answers().items()
    expected = {name: data for name, data in answers if set(name.split("/")) & set(stages)}
    for number in itertools.count(1, STRIDE):
        shutil.rmtree(batch.outputs, ignore_errors=True)
        batch.skip_sokoban_opening()

        result = run_faulty(batch, f"{kind}:{number}", *stages, "--jobs", 1 + number % 3)
        if "fault fired" not in result.stderr:
            break
        if kind == "kill":
            assert result.returncode == -signal.SIGKILL
        else:
            assert result.returncode == 1, result.stderr
            line = next(x for x in result.stderr.splitlines() if CAUSES[kind] in x)
            assert str(batch.outputs) in line or "standard output" in line
        for name, data in batch.answers().items():
            # An archive may lack the answer that failed; it must still be whole.
            if name.endswith("azul/submission.zip"):
                assert zipfile.ZipFile(io.BytesIO(data)).testzip() is None
            elif kind != "kill" or not name.endswith(".draft"):
                assert data == expected[name]

        rerun = run_faulty(batch, "none", *stages, "--jobs", 1 + number % 2)
        assert rerun.returncode == 0, rerun.stderr
        assert batch.answers() == expected
        assert not list(batch.outputs.rglob("*.draft"))
    assert result.returncode == 0 and number > 5


def test_no_kill_makes_a_users_orders_look_like_an_earlier_runs(solved, unsolved):
    for number in itertools.count(1, STRIDE):
        shutil.rmtree(unsolved.outputs, ignore_errors=True)
        (unsolved.outputs / "azul").mkdir(parents=True)
        shutil.copy(solved.outputs / "azul/four.out", unsolved.outputs / "azul")
        if run_faulty(unsolved, f"kill:{number}", "azul").returncode == 0:
            break
        run_faulty(unsolved, "none", "azul")
        assert not unsolved.entry("four")["kept"]
    assert number > 5


def test_a_stopped_certify_leaves_the_optimal_optimal(finished):
    result = gridmill(
        "certify",
        *finished.folders,
        program=FAULTY,
        env=environment(GRIDMILL_FAULT="stop:1"),
        status=None,
    )
    assert result.returncode == 128 + signal.SIGTERM
    assert all(entry["optimal"] for entry in finished.summary()["azul"])


def test_drafts_are_swept_among_the_retired_files(finished):
    for folder in ("pictures/azul", "azul/certificates"):
        (finished.outputs / "retired" / folder).mkdir(parents=True)
        (finished.outputs / "retired" / folder / ".gridmill-1-1.draft").touch()
    finished.run("azul")
    assert not list(finished.outputs.rglob("*.draft"))


def test_a_child_that_outlives_a_killed_run_does_not_hold_its_folder(batch):
    reader, writer = os.pipe()
    with open(reader) as stdin, open(writer, "w"):
        assert run_faulty(batch, "spawn:1", "azul", stdin=stdin).returncode == -signal.SIGKILL
        assert batch.status()["state"] == "killed"
        batch.run("azul")


def test_a_file_system_without_locks_gets_a_warning(batch):
    result = run_faulty(batch, "lock:1", "checkers")
    assert result.returncode == 0 and "has no locks" in result.stderr


@pytest.mark.parametrize("folder", [".", "state", "azul"])
def test_a_read_only_folder(folder, batch, reference):
    path = batch.outputs / folder
    path.mkdir(parents=True)
    path.chmod(0o555)
    complaint = batch.run_quick(prefix=HUMBLE, status=1).stderr
    assert str(path) in complaint and "Permission denied" in complaint
    path.chmod(0o755)
    batch.run_quick()
    assert batch.answers() == reference.answers()


@pytest.mark.parametrize("redirection", [">&-", ">/dev/full"])
def test_a_broken_stdout_is_a_failure_that_costs_nothing(redirection, batch, reference):
    shell = ["sh", "-c", f'exec "$@" {redirection}', "sh"]
    assert "standard output" in batch.run_quick(prefix=shell, status=1).stderr
    assert batch.answers() == reference.answers()
    game = batch.inputs / "checkers/game.in"
    for words in (["--help"], ["checkers", "solve", game], ["verify", *batch.folders]):
        assert "standard output" in gridmill(*words, prefix=shell, status=1).stderr


def test_a_pipe_that_nobody_reads(batch):
    reader, writer = os.pipe()
    os.close(reader)
    assert "Broken pipe" in batch.run("checkers", stdout=writer, status=1).stderr
    os.close(writer)


def test_closed_stdin_and_stderr_do_no_harm(batch, reference):
    batch.run_quick(prefix=["sh", "-c", 'exec "$@" <&- 2>&-', "sh"])
    assert batch.answers() == reference.answers()

"""Drives the program in $GRIDMILL as a user would, on folders that a test sets up."""

import contextlib
import gzip
import json
import os
import shutil
import subprocess
import tempfile
import time
import zipfile
from pathlib import Path

import pytest

PROGRAM = Path(os.environ["GRIDMILL"])
SOURCE = Path(__file__).resolve().parents[2]
# Only against hangs.
DEADLINE = 300

SMALL_GRID = "5 6\n....SS\n....SS\n.#BB#.\n..BB.P\n......\n"
QUICK_STAGES = ("azul", "checkers")
# Over before the first job can start.
NO_TIME = ("--time-limit", "0.000000001s")
# Without these capabilities, root too must obey a file's mode.
HUMBLE = ["setpriv", "--bounding-set", "-dac_override,-dac_read_search"] * (os.geteuid() == 0)


def gridmill(*words, status=0, program=PROGRAM, prefix=(), **options):
    """Runs to the end. A `status` of None accepts any."""
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    if "input" not in options:
        options.setdefault("stdin", subprocess.DEVNULL)
    result = subprocess.run(
        [*prefix, program, *map(str, words)],
        timeout=DEADLINE,
        errors="surrogateescape",
        **options,
    )
    assert status is None or result.returncode == status, result.stderr
    return result


def board(blocks, size, density, seed=1):
    shape = ("--blocks", blocks, "--size", size, "--density", density)
    return gridmill("azul", "generate", *shape, "--seed", seed).stdout


def environment(**changes):
    """This process's environment; a value of None removes the variable."""
    return {k: v for k, v in {**os.environ, **changes}.items() if v is not None}


def unshared(*options):
    """A prefix for a command in new namespaces. Skips the test where they are not allowed."""
    prefix = ["unshare", "--map-root-user", *options]
    if subprocess.run([*prefix, "true"], capture_output=True).returncode != 0:
        pytest.skip(f"this machine does not allow {' '.join(prefix)}")
    return prefix


def wait_until(condition):
    end = time.monotonic() + DEADLINE
    while not condition():
        assert time.monotonic() < end
        time.sleep(0.01)


def snapshot(folder):
    files = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}


def write_zip(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


class Batch:
    """An input folder and an output folder."""

    def __init__(self, inputs, outputs):
        self.inputs = inputs
        self.outputs = outputs
        self.folders = ("--inputs", inputs, "--outputs", outputs)

    def beside(self, name):
        """The same inputs, with other outputs."""
        return Batch(self.inputs, self.outputs.with_name(name))

    def copy(self, folder):
        shutil.copytree(self.inputs, folder / "inputs")
        if self.outputs.exists():
            shutil.copytree(self.outputs, folder / "outputs")
        return Batch(folder / "inputs", folder / "outputs")

    def put(self, name, content):
        path = self.inputs / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def skip_sokoban_opening(self):
        """Saves Sokoban's results of effort 0 in the folder, to spare a test the search."""
        self.journal("sokoban").parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(sokoban_opening(), self.journal("sokoban"))
        return self

    def run(self, *words, **options):
        return gridmill("run", *words, *self.folders, **options)

    def run_quick(self, *words, **options):
        return self.run(*QUICK_STAGES, *words, **options)

    def merge(self, *shards, **options):
        return gridmill("merge", *self.folders, *(s.outputs for s in shards), **options)

    def pool(self, *others, **options):
        return gridmill("merge", "--pool", *self.folders, *(o.outputs for o in others), **options)

    def verify(self, **options):
        return gridmill("verify", *self.folders, **options)

    @contextlib.contextmanager
    def live(self, *words, prefix=(), **options):
        """A run in the background, from the time that it has written its status."""
        status = self.outputs / "state/status.json"
        status.unlink(missing_ok=True)
        command = [*prefix, PROGRAM, "run", *map(str, words), *self.folders]
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        with subprocess.Popen(command, text=True, **options) as process:
            try:
                wait_until(lambda: status.exists() or process.poll() is not None)
                yield process
            finally:
                process.kill()

    def answers(self):
        """Every file that rule 1 covers."""
        folders = ("azul/", "sokoban/", "checkers/", "pictures/")
        files = snapshot(self.outputs).items()
        return {name: data for name, data in files if name.startswith(folders)}

    def board(self, name):
        return (self.inputs / f"azul/{name}.in").read_text()

    def order(self, name):
        return (self.outputs / f"azul/{name}.out").read_text()

    def upload(self):
        """The names and texts in Azul's zip."""
        with zipfile.ZipFile(self.outputs / "azul/submission.zip") as archive:
            return {name: archive.read(name).decode() for name in archive.namelist()}

    def retired(self, stage="azul"):
        """The contents of the files that were put aside, but for certificates."""
        files = snapshot(self.outputs / "retired" / stage).items()
        return [data for name, data in files if not name.startswith("certificates/")]

    def forget_answers(self):
        for name in self.answers():
            (self.outputs / name).unlink()

    def summary(self):
        return json.loads((self.outputs / "summary.json").read_text())

    def figures(self):
        """The summary, without what tells one folder from its copy."""
        return {**self.summary(), "inputs": None}

    def entry(self, name, stage="azul"):
        return next(entry for entry in self.summary()[stage] if entry["name"] == name)

    def status(self):
        return json.loads(gridmill("status", "--json", "--outputs", self.outputs).stdout)

    def jobs_run(self, stage="azul"):
        return self.status()["stages"][stage]["jobs_run"]

    def wait_for_saved_work(self, stage):
        def has_some():
            status = self.status()
            assert status["state"] == "running"
            return status["stages"][stage]["jobs_run"] > 0

        wait_until(has_some)

    def journal(self, stage="azul"):
        return self.outputs / f"state/{stage}.journal.gz"

    def journal_lines(self, stage="azul"):
        return gzip.decompress(self.journal(stage).read_bytes()).decode().splitlines()


def sokoban_opening():
    """The journal of effort 0 with SMALL_GRID. It takes seconds, so a build's tests share it."""
    kept = PROGRAM.with_name("sokoban-opening.journal.gz")
    if not kept.exists() or kept.stat().st_mtime < PROGRAM.stat().st_mtime:
        with tempfile.TemporaryDirectory(dir=PROGRAM.parent) as folder:
            batch = Batch(Path(folder, "inputs"), Path(folder, "outputs"))
            batch.put("sokoban/small.txt", SMALL_GRID)
            batch.run("sokoban", "--effort", 0, "--jobs", 1)
            batch.journal("sokoban").replace(kept)
    return kept


def stored_run(name):
    """One of the folders that test_released_state.py describes. Not to be changed."""
    folder = Path(__file__).with_name(name)
    return Batch(folder / "inputs", folder / "outputs")

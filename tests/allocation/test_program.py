"""Whichever allocation fails, a command gives the right result or fails with a message.

Each case is a whole run of the program, so by default only a sample of the allocations fail.
GRIDMILL_ALLOCATION_SAMPLE sets its size, and GRIDMILL_EVERY_ALLOCATION leaves none out.
"""

import json
import os
import re
import shutil
import zipfile
from collections import Counter

import pytest
from harness import PROGRAM, SMALL_GRID, SOURCE, environment, gridmill, snapshot

STARVED = PROGRAM.with_name("gridmill_starved")
EVERY = "GRIDMILL_EVERY_ALLOCATION" in os.environ
SAMPLE = int(os.environ.get("GRIDMILL_ALLOCATION_SAMPLE", 10**9 if EVERY else 10))
NEVER = 10**9
SANITIZER_STATUS = 99
# pthread_create() reports a lack of memory as EAGAIN, and libgomp then exits in its own words.
CAUSE = re.compile("memory|alloc|libgomp: Thread creation failed")

BOARD = "4 7 10 36\n.XX..XX\nXXX..X.\n.XXX...\n.X...XX\n"
RUN = "run azul checkers --jobs 1"
# What has happened in the folder before, and the command that is starved.
CASES = {
    "first run": ([], RUN),
    "rerun": ([RUN], RUN),
    "run with a new seed": ([RUN], f"{RUN} --seed 2 --json"),
    "run on two workers": ([], "run azul checkers --jobs 2 --trace trace"),
    "run on a zip": ([], "run azul --jobs 1 --inputs boards.zip --answer-name {number}.txt"),
    "run from answers": ([f"{RUN} --outputs old"], f"{RUN} --start-from old/azul/submission.zip"),
    "merge": ([f"{RUN} --shard {i}/2 --outputs {i}" for i in (1, 2)], "merge 1 2"),
    "pool": ([f"{RUN} --seed {i} --outputs {i}" for i in (1, 2)], "merge --pool 1 2"),
    "merge of sokoban": (["run sokoban --effort 0 --from-nothing --outputs 1"], "merge 1"),
    "verify": ([RUN], "verify"),
    "certify": ([RUN], "certify --jobs 1"),
    "verify bounds": ([f"{RUN} --certify"], "verify --bounds"),
    "status": ([RUN], "status --json"),
    "azul solve": ([], "azul solve inputs/azul/1.in"),
    "azul score": ([RUN], "azul score inputs/azul/1.in outputs/azul/1.out"),
    "azul inspect": ([RUN], "azul inspect inputs/azul/1.in --json"),
    "azul render": ([RUN], "azul render inputs/azul/1.in outputs/azul/1.out -o order.png"),
    "azul generate": ([], "azul generate --blocks 1 --size 5 --density 0.5,0.6"),
    "sokoban solve": ([], "sokoban solve grid.txt"),
    "sokoban render": ([], "sokoban render grid.txt -o grid.svg"),
    "checkers solve": ([], "checkers solve inputs/checkers/game.in"),
    "checkers render": ([], "checkers render inputs/checkers/game.in -o game.svg"),
}


def prepare(folder, commands):
    (folder / "inputs/azul").mkdir(parents=True)
    (folder / "inputs/azul/1.in").write_text(BOARD)
    (folder / "inputs/checkers").mkdir()
    shutil.copy(SOURCE / "inputs/checkers/example.in", folder / "inputs/checkers/game.in")
    (folder / "grid.txt").write_text(SMALL_GRID)
    with zipfile.ZipFile(folder / "boards.zip", "w", zipfile.ZIP_DEFLATED) as boards:
        boards.writestr("tests/1.in", BOARD)
    for command in commands:
        gridmill(*command.split(), cwd=folder)


def without_history(value):
    """A JSON value, less what tells how it came about."""
    if isinstance(value, dict):
        fields = re.compile("seconds|time|memory|bytes|pid|started|updated|ended|history|kept")
        return {k: None if fields.search(k) else without_history(v) for k, v in value.items()}
    return list(map(without_history, value)) if isinstance(value, list) else value


def gist(name, content):
    if name == "trace":
        return b"\nserial " in content  # its last line
    if name.endswith(".json") or content.startswith(b"{"):
        return without_history(json.loads(content))
    if name.endswith(".html"):
        return Counter(re.findall(rb"</?(?:html|section|table|tr|td|img|a|script)\b", content))
    return content


def files_in(folder):
    """The gist of every file but the saved state, which a later run has to vouch for."""
    files = snapshot(folder).items()
    return {name: gist(name, content) for name, content in files if "state/" not in name}


class Trial:
    def __init__(self, folder, before, command):
        self.words = command.split()
        self.start, self.work, self.log = (folder / name for name in ("start", "work", "log"))
        prepare(self.start, before)
        self.earlier = files_in(self.start)
        undisturbed = self.starve(NEVER)
        assert undisturbed.returncode == 0, undisturbed.stderr
        self.count = int(self.log.read_text())
        self.output, self.files = self.gist_of_output(undisturbed), files_in(self.work)

    def starve(self, number):
        shutil.rmtree(self.work, ignore_errors=True)
        shutil.copytree(self.start, self.work)
        variables = environment(
            GRIDMILL_REFUSE=str(number),
            GRIDMILL_REFUSAL=str(self.log),
            ASAN_OPTIONS=f"exitcode={SANITIZER_STATUS}",
            LSAN_OPTIONS="print_suppressions=0",
            UBSAN_OPTIONS=f"exitcode={SANITIZER_STATUS}",
        )
        return gridmill(*self.words, program=STARVED, status=None, cwd=self.work, env=variables)

    def gist_of_output(self, result):
        if self.words[0] in ("run", "merge", "certify") and "--json" not in self.words:
            return result.stdout.count("\n")  # the closing table, which has times
        return gist("stdout", result.stdout.encode())

    def check(self, number):
        result = self.starve(number)
        if "pthread_getattr_np" in self.log.read_text():
            return  # a sanitizer's own allocation, as it starts a thread
        if result.returncode == 0:
            assert self.gist_of_output(result) == self.output
            assert files_in(self.work) == self.files
            return
        assert result.returncode == 1, f"status {result.returncode}: {result.stderr}"
        assert CAUSE.search(result.stderr), result.stderr
        assert self.earlier.keys() <= files_in(self.work).keys()
        # The failure has spoilt nothing for the next try.
        gridmill(*self.words, cwd=self.work)
        assert files_in(self.work) == self.files


@pytest.mark.parametrize("case", CASES)
def test_a_failed_allocation_is_survived_or_reported(case, tmp_path):
    trial = Trial(tmp_path, *CASES[case])
    assert trial.count > 0
    faults = []
    for number in range(trial.count, 0, -max(1, trial.count // SAMPLE)):
        try:
            trial.check(number)
        except (AssertionError, ValueError) as fault:
            faults.append(f"allocation {number}: {fault}\n{trial.log.read_text()}")
    if faults:
        pytest.fail("\n".join(faults), pytrace=False)

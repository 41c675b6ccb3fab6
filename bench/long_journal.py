#!/usr/bin/env python3
"""Times a rerun that has nothing to search, on a Sokoban journal of 10,000 rounds.

The journals are made up: that many real rounds take days. Each repeats the last states of a real
run under ever higher round numbers, a member to a round.
"""

import argparse
import ctypes
import gzip
import shutil
import tempfile
from pathlib import Path

from boards import SOURCE, measure

JOURNAL = Path("state/sokoban.journal.gz")
RELEASED_OUTPUTS = SOURCE / "tests/end_to_end/state-1-rounds/outputs"
# A journal is thinned once it has doubled and gained this much.
SLACK = 2 << 20
ROW = "{:<10}{:<36}{:>11}{:>8}{:>9}"
# The fields of a record, after its check.
KIND, SUBJECT, SEED, ROUND, STEP, PAYLOAD = 0, 1, 3, 4, 5, 10


class Hash(ctypes.Structure):
    _fields_ = [("low", ctypes.c_uint64), ("high", ctypes.c_uint64)]


XXH3_128 = ctypes.CDLL("libxxhash.so.0").XXH3_128bits
XXH3_128.restype = Hash


class Ageing:
    """Makes up later rounds of the real run in an output folder."""

    def __init__(self, outputs: Path) -> None:
        self.header, *lines = gzip.decompress((outputs / JOURNAL).read_bytes()).splitlines()
        records = (line.split(b" ", PAYLOAD + 1)[1:] for line in lines)
        states = [r for r in records if r[KIND] == b"state" and r[SEED] == b"1"]
        states.sort(key=lambda state: int(state[STEP]))
        self.last_states = list({state[SUBJECT]: state for state in states}.values())

    def next_round(self) -> bytes:
        lines = [self.header]
        for state in self.last_states:
            for field in (ROUND, STEP):
                state[field] = b"%d" % (int(state[field]) + 1)
            text = b" ".join(state)
            check = XXH3_128(text, ctypes.c_size_t(len(text))).low & 0xFFFFFFFF
            lines.append(b"%08x %s" % (check, text))
        return gzip.compress(b"\n".join(lines) + b"\n", compresslevel=1)

    def add_rounds(self, outputs: Path, count: int) -> None:
        with (outputs / JOURNAL).open("ab") as journal:
            journal.writelines(self.next_round() for _ in range(count))

    def add_nearly_all_the_slack(self, outputs: Path) -> None:
        size = (outputs / JOURNAL).stat().st_size
        self.add_rounds(outputs, int(0.9 * (size + SLACK)) // len(self.next_round()))


def run(program: str, outputs: Path, effort: int) -> tuple[str, str]:
    """CPU seconds and peak megabytes."""
    words = f"run sokoban --quiet --from-nothing --jobs 1 --effort {effort} --outputs".split()
    _, seconds, megabytes = measure([program, *words, str(outputs)])
    return f"{seconds:.2f}", f"{megabytes:.0f}"


def time_rerun(label: str, program: str, case: str, outputs: Path) -> None:
    size = (outputs / JOURNAL).stat().st_size / 1e6
    print(ROW.format(label, case, f"{size:.1f}", *run(program, outputs, effort=0)), flush=True)


def time_released_journal(options: argparse.Namespace, outputs: Path) -> None:
    shutil.copytree(RELEASED_OUTPUTS, outputs)
    Ageing(outputs).add_rounds(outputs, options.rounds)
    if options.released:
        time_rerun("1.0", options.released, "its own", outputs)
    # This one also does the opening, which it cannot take from another solver.
    time_rerun("this", options.program, "of 1.0, first rerun", outputs)
    time_rerun("this", options.program, "of 1.0, second rerun", outputs)


def time_own_journal(options: argparse.Namespace, outputs: Path) -> None:
    if options.real_run:
        shutil.copytree(options.real_run, outputs)
    run(options.program, outputs, effort=1)
    ageing = Ageing(outputs)
    ageing.add_rounds(outputs, options.rounds)
    run(options.program, outputs, effort=0)
    time_rerun("this", options.program, "its own, just after thinning", outputs)
    ageing.add_nearly_all_the_slack(outputs)
    time_rerun("this", options.program, "its own, just before thinning", outputs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", default=str(SOURCE / "build/release/gridmill"))
    parser.add_argument("--released", help="gridmill 1.0, to time beside it")
    parser.add_argument("--rounds", type=int, default=10000)
    parser.add_argument("--real-run", help="outputs of 'run sokoban --from-nothing', to save time")
    options = parser.parse_args()

    print(ROW.format("program", "journal", "journal MB", "CPU s", "peak MB"))
    with tempfile.TemporaryDirectory() as folder:
        time_released_journal(options, Path(folder) / "released")
        time_own_journal(options, Path(folder) / "own")


if __name__ == "__main__":
    main()

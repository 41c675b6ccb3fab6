#!/usr/bin/env python3
"""Holds the percentage and the time to go that a run shows against what then really happens.

    bench/progress.py -- azul --effort 3

For each round it prints the least and the greatest ratio of what was shown to what was true.
"""

import argparse
import json
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from boards import SOURCE

LOOK_SECONDS = 0.5
# The figures are whole percents and seconds, so a ratio says nothing close to either end.
LEAST_PERCENT = 3
LEAST_SECONDS = 3


@dataclass
class Sighting:
    seconds: float
    round: int
    percent: float
    seconds_left: float


def watch(command: list[str], outputs: Path, stage: str) -> tuple[list[Sighting], float]:
    """What the stage showed while it had work, and when that ended."""
    status = outputs / "state/status.json"
    sightings = []
    start = time.monotonic()
    with subprocess.Popen([*command, "--outputs", outputs], stdout=subprocess.DEVNULL) as run:
        while run.poll() is None:
            time.sleep(LOOK_SECONDS)
            shown = json.loads(status.read_text())["stages"][stage] if status.exists() else {}
            if shown.get("seconds_left"):
                figures = (shown["rounds"] + 1, shown["percent"], shown["seconds_left"])
                sightings.append(Sighting(time.monotonic() - start, *figures))
    return sightings, sightings[-1].seconds + LOOK_SECONDS


def span(ratios: list[float]) -> str:
    return f"{min(ratios):.2f} to {max(ratios):.2f}" if ratios else "-"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", default=str(SOURCE / "build/release/gridmill"))
    parser.add_argument("words", nargs="+", help="for 'gridmill run', after --; the stage first")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        command = [options.program, "run", "--quiet", *options.words]
        sightings, end = watch(command, Path(folder), options.words[0])

    print(f"{'round':>5} {'ends at, s':>11} {'percent':>14} {'time to go':>14}")
    for number in sorted({sighting.round for sighting in sightings}):
        own = [sighting for sighting in sightings if sighting.round == number]
        done = [(s.percent, 100 * s.seconds / end) for s in own]
        left = [(s.seconds_left, end - s.seconds) for s in own]
        percents = [shown / true for shown, true in done if max(shown, true) >= LEAST_PERCENT]
        times = [shown / true for shown, true in left if true >= LEAST_SECONDS]
        print(f"{number:5} {own[-1].seconds:11.1f} {span(percents):>14} {span(times):>14}")


if __name__ == "__main__":
    main()

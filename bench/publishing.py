#!/usr/bin/env python3
"""Shows how much CPU time a long run spends on publishing, saving and showing progress.

That is the time of all threads but the workers. The first publication writes every answer, which
any run does once, so the count starts after it.
"""

import argparse
import subprocess
import tempfile
import time
from pathlib import Path

from boards import SOURCE


def thread_seconds(process: int) -> dict[str, float]:
    threads = Path(f"/proc/{process}/task").iterdir()
    return {t.name: int((t / "schedstat").read_text().split()[0]) / 1e9 for t in threads}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", default=str(SOURCE / "build/release/gridmill"))
    parser.add_argument("--inputs", default=str(SOURCE / "inputs"))
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--seconds", type=float, default=120)
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as outputs:
        command = [options.program, "run", "--quiet", "--time-limit", "8h", "--outputs", outputs]
        command += ["--inputs", options.inputs, "--jobs", str(options.jobs)]
        with subprocess.Popen(command) as run:
            while not (Path(outputs) / "report.html").exists() and run.poll() is None:
                time.sleep(0.1)
            before = thread_seconds(run.pid)
            time.sleep(options.seconds)
            after = thread_seconds(run.pid)
            run.kill()

    spent = sorted((after[thread] - before[thread] for thread in before), reverse=True)
    others = spent[options.jobs :]
    print(f"{sum(spent):.1f} CPU s in {options.seconds:.0f} s")
    print("beside the workers:", " + ".join(f"{seconds:.2f}" for seconds in others), "s,", end=" ")
    print(f"or {sum(others) / sum(spent):.2%}")


if __name__ == "__main__":
    main()

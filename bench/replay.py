#!/usr/bin/env python3
"""Simulates a run on many workers, from the trace of 'gridmill run --jobs 1 --trace FILE'.

Tasks take their recorded times and are chosen as the scheduler chooses them. A task starts only
when all that released it have ended, though a real one may start sooner, and a phase when the
one before has ended. The time outside all tasks, from the start of the process to its exit, counts
in full. Checks that the clock began in the real run wait for the last job of the search, as they do
in a run of a few seconds. What cores lose by sharing memory, caches and the scheduler's mutex is
not simulated.
"""

import argparse
import heapq
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path

CHORE = 0  # the rank of everything but a search's jobs and its proof
PROOF = "certify"


@dataclass
class Task:
    label: str
    lane: int
    rank: int
    expected: float
    seconds: float
    phase: int

    @property
    def is_job(self) -> bool:
        return self.rank != CHORE and self.label != PROOF


@dataclass
class Trace:
    tasks: dict[int, Task] = field(default_factory=dict)
    followers: dict[int, set[int]] = field(default_factory=lambda: defaultdict(set))
    serial: float = 0  # before and after the workers


def read_trace(path: Path) -> Trace:
    trace = Trace()
    phase = 0
    for line in path.read_text().splitlines():
        kind, *words = line.split()
        if kind == "task":
            number, label, lane, rank, expected, seconds = words
            task = Task(label, int(lane), int(rank), float(expected), float(seconds), phase)
            trace.tasks[int(number)] = task
        elif kind == "phase":
            phase += 1
        elif kind == "after":
            trace.followers[int(words[0])].add(int(words[1]))
        elif kind == "serial":
            trace.serial = float(words[0])
    return trace


class Simulation:
    def __init__(self, trace: Trace) -> None:
        self.trace = trace
        self.holds = Counter(n for numbers in trace.followers.values() for n in numbers)
        self.queues: dict[int, list[tuple[int, float, int]]] = defaultdict(list)
        self.lane_seconds: dict[int, float] = defaultdict(float)
        self.released_by: dict[int, int] = {}
        self.last = 0
        self.jobs_left = 0
        self.put_off: list[int] = []

    def start_phase(self, phase: int) -> None:
        tasks = {n: task for n, task in self.trace.tasks.items() if task.phase == phase}
        self.jobs_left = sum(task.is_job for task in tasks.values())
        for number in tasks.keys() - self.holds.keys():
            if tasks[number].label == PROOF:
                self.put_off.append(number)
            else:
                self.enqueue(number)

    def enqueue(self, number: int) -> None:
        task = self.trace.tasks[number]
        self.released_by[number] = self.last
        heapq.heappush(self.queues[task.lane], (task.rank, -task.expected, number))

    def take(self) -> int | None:
        lanes = [lane for lane, queue in self.queues.items() if queue]
        if not lanes:
            return None
        lane = min(lanes, key=lambda n: (self.queues[n][0][0] != CHORE, self.lane_seconds[n]))
        number = heapq.heappop(self.queues[lane])[2]
        if self.trace.tasks[number].rank != CHORE:
            self.lane_seconds[lane] += self.trace.tasks[number].seconds
        return number

    def run(self, workers: int) -> float:
        """Returns the wall time."""
        now = self.trace.serial
        for phase in sorted({task.phase for task in self.trace.tasks.values()}):
            self.start_phase(phase)
            now = self.run_phase(workers, now)
        return now

    def run_phase(self, workers: int, now: float) -> float:
        running: list[tuple[float, int]] = []
        while True:
            while self.put_off and self.jobs_left == 0:
                self.enqueue(self.put_off.pop())
            while len(running) < workers and (number := self.take()) is not None:
                heapq.heappush(running, (now + self.trace.tasks[number].seconds, number))
            if not running:
                return now
            now, self.last = heapq.heappop(running)
            self.jobs_left -= self.trace.tasks[self.last].is_job
            for follower in self.trace.followers[self.last]:
                self.holds[follower] -= 1
                if self.holds[follower] == 0:
                    self.enqueue(follower)

    def last_chain(self) -> dict[str, float]:
        """The seconds, by label, of the task that ended last and of those that it waited for."""
        seconds: dict[str, float] = defaultdict(float)
        number = self.last
        while number != 0:
            seconds[self.trace.tasks[number].label] += self.trace.tasks[number].seconds
            number = self.released_by[number]
        return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trace", type=Path)
    parser.add_argument("workers", nargs="*", type=int, default=[1, 2, 8, 16, 32, 64, 128])
    options = parser.parse_args()
    trace = read_trace(options.trace)

    alone = Simulation(trace).run(1)
    print("simulated workers   wall s   speed-up   busy")
    for workers in options.workers:
        wall = Simulation(trace).run(workers)
        print(f"{workers:17} {wall:8.2f} {alone / wall:10.1f} {alone / wall / workers:6.0%}")

    unlimited = Simulation(trace)
    wall = unlimited.run(len(trace.tasks))
    parts = {"serial": trace.serial, **unlimited.last_chain()}
    shown = ", ".join(f"{label} {s:.2f}" for label, s in parts.items() if s >= 0.005)
    longest = max(task.seconds for task in trace.tasks.values())
    print(f"longest chain {wall:.2f} s ({shown}); longest task {longest:.2f} s")

    spent: dict[str, float] = defaultdict(float)
    for task in trace.tasks.values():
        spent[task.label] += task.seconds / alone
    print("time:", ", ".join(f"{label} {s:.1%}" for label, s in spent.items() if s >= 0.0005))


if __name__ == "__main__":
    main()

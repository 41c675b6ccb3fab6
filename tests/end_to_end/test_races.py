"""Takes every path of the engine on several threads. Any report by ThreadSanitizer fails."""

import signal

import journals
from harness import DEADLINE, wait_until

MANY = ("--effort", 0, "--jobs", 6)


def test_a_run_and_its_rerun(batch):
    for number in range(3):
        batch.put(f"azul/twin{number}.in", (batch.inputs / "azul/blobs.in").read_text())
    batch.put("azul/bad.in", "nonsense")
    for _ in range(2):
        result = batch.run(*MANY, "--trace", batch.inputs / "trace", status=1)
        assert "ThreadSanitizer" not in result.stderr


def test_shards_and_merge(batch):
    shards = [batch.beside(name) for name in "ab"]
    for index, shard in enumerate(shards, 1):
        shard.run_quick("--jobs", 6, "--shard", f"{index}/2")
    assert "ThreadSanitizer" not in batch.merge(*shards).stderr


def test_a_signal(batch):
    with batch.live("--time-limit", "1h", "--jobs", 6) as run:
        batch.wait_for_saved_work("azul")
        run.send_signal(signal.SIGTERM)
        _, messages = run.communicate(timeout=DEADLINE)
    assert "ThreadSanitizer" not in messages and run.returncode == 128 + signal.SIGTERM


def test_compaction_and_publishing_while_the_workers_search(batch):
    batch.run(*MANY)
    brimful = [batch.journal("azul"), batch.journal("sokoban")]
    for path in brimful:
        journals.fill_to_the_brim(path, journals.read(path)[0])
    summary, trace = batch.outputs / "summary.json", batch.inputs / "trace"
    with batch.live("--time-limit", "1h", "--jobs", 6, "--trace", trace) as run:
        for _ in range(3):
            summary.unlink()
            run.send_signal(signal.SIGUSR1)
            wait_until(lambda: summary.exists() or run.poll() is not None)
        wait_until(lambda: all(path.stat().st_size < journals.SLACK / 2 for path in brimful))
        run.terminate()
        _, messages = run.communicate(timeout=DEADLINE)
    assert "ThreadSanitizer" not in messages and run.returncode == 128 + signal.SIGTERM
    assert " compact " in trace.read_text()


def test_pooling_and_starting_from_answers(batch):
    others = [batch.beside(name) for name in "ab"]
    for seed, other in enumerate(others):
        other.run_quick("--jobs", 6, "--seed", seed)
    assert "ThreadSanitizer" not in batch.pool(*others).stderr
    starts = [word for other in others for word in ("--start-from", other.outputs / "azul")]
    assert "ThreadSanitizer" not in batch.beside("c").run("azul", *MANY, *starts).stderr

"""Takes every path of the engine on several threads. Any report by ThreadSanitizer fails."""

import signal

from harness import DEADLINE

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

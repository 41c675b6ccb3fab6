"""run --shard and merge."""

import pytest
from harness import QUICK_STAGES, snapshot


def run_shards(batch, count, *words):
    shards = [batch.beside(f"shard{i}") for i in range(1, count + 1)]
    for index, shard in enumerate(shards, 1):
        shard.run(*words, "--shard", f"{index}/{count}")
    return shards


@pytest.mark.parametrize("count", [1, 3, 30])
def test_shards_share_the_work_and_merge_to_the_same_bytes(count, batch, reference):
    shards = run_shards(batch, count, *QUICK_STAGES)
    assert sum(shard.jobs_run() for shard in shards) == reference.jobs_run()
    before = [snapshot(shard.outputs) for shard in shards]
    batch.merge(*reversed(shards), shards[0])
    assert batch.answers() == reference.answers() and batch.jobs_run() == 0
    assert [snapshot(shard.outputs) for shard in shards] == before


def test_all_stages_merge_one_shard_at_a_time(batch, opening):
    shards = run_shards(batch, 2, "--effort", 0)
    for shard, status in zip(shards + shards, (3, 0, 0, 0)):
        batch.merge(shard, status=status)
    assert batch.answers() == opening.answers() and batch.summary()["left"] == []
    batch.verify()


@pytest.mark.parametrize("index", [5, 16])
def test_many_shards_each_get_sokoban_work(index, batch):
    (batch.inputs / "sokoban/small.txt").unlink()
    with batch.live("sokoban", "--jobs", 1, "--shard", f"{index}/16"):
        batch.wait_for_saved_work("sokoban")


def test_a_missing_shard_is_listed_and_a_plain_run_finishes_it(batch, reference):
    first, missing, last = run_shards(batch, 3, *QUICK_STAGES)
    result = batch.merge(first, last, status=3)
    assert "left: azul" in result.stdout and batch.summary()["left"]
    assert batch.jobs_run() == 0
    for name, data in batch.answers().items():
        assert name.endswith(".zip") or data == reference.answers()[name]
    batch.run_quick()
    assert batch.jobs_run() == missing.jobs_run()
    assert batch.answers() == reference.answers()


def test_merging_into_a_shard(batch, reference):
    first, second = run_shards(batch, 2, *QUICK_STAGES)
    first.merge(first, second)
    assert first.answers() == reference.answers()


@pytest.mark.parametrize("setting", ["seed", "effort"])
def test_shards_with_other_settings_are_refused(setting, batch):
    first, second = batch.beside("first"), batch.beside("second")
    first.run("azul", "--shard", "1/2")
    second.run("azul", "--shard", "2/2", f"--{setting}", 0)
    complaint = batch.merge(first, second, status=1).stderr
    assert setting in complaint and "--pool" in complaint
    assert not batch.outputs.exists()


def test_a_folder_that_is_no_shard(batch, reference):
    absent = batch.beside("absent")
    assert "nothing to merge" in batch.merge(absent, status=1).stderr
    assert str(absent.outputs) in batch.merge(absent, reference).stderr

"""Changed inputs and settings never give a stale answer, and nothing gets worse."""

import os

from harness import NO_TIME, board, snapshot


def assert_as_if_new(batch, *words):
    new = batch.beside("new")
    new.run_quick(*words)
    assert batch.answers() == new.answers()
    batch.verify()


def test_an_edit_of_equal_size_and_time_redoes_only_its_component(finished):
    path = finished.inputs / "azul/blobs.in"
    before = path.stat()
    finished.put("azul/blobs.in", path.read_text().replace(".XX", "..X", 1))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    finished.run_quick()
    assert 1 <= finished.jobs_run() <= 2
    assert_as_if_new(finished)


def test_a_renamed_input_costs_no_work(finished):
    (finished.inputs / "azul/dense.in").rename(finished.inputs / "azul/other.in")
    finished.run_quick()
    assert finished.jobs_run() == 0
    assert_as_if_new(finished)


def test_swapped_inputs_swap_their_answers(finished):
    a, b = (finished.inputs / f"azul/{name}.in" for name in ("blobs", "dense"))
    texts = a.read_text(), b.read_text()
    a.write_text(texts[1])
    b.write_text(texts[0])
    finished.run_quick()
    assert finished.jobs_run() == 0
    assert_as_if_new(finished)


def test_an_added_input_is_all_that_is_solved(finished):
    finished.put("azul/line.in", "1 40\n" + "X" * 40)
    finished.run_quick()
    assert finished.jobs_run() == 1
    assert_as_if_new(finished)


def test_a_removed_inputs_answer_retires_and_returns(finished, reference):
    path = finished.inputs / "azul/dense.in"
    text = path.read_text()
    path.unlink()
    finished.run_quick()
    assert (finished.outputs / "retired/azul/dense.out").exists()
    assert [entry["name"] for entry in finished.summary()["azul"]] == ["blobs"]
    assert_as_if_new(finished)

    path.write_text(text)
    finished.run_quick()
    assert finished.jobs_run() == 0 and finished.answers() == reference.answers()


def test_a_stage_without_inputs_leaves_its_outputs_alone(finished, reference):
    (finished.inputs / "checkers/game.in").unlink()
    assert "checkers: no inputs" in finished.run_quick(status=1).stderr
    assert finished.answers() == reference.answers()


def test_an_edited_game_gets_a_new_answer(finished):
    finished.put("checkers/game.in", "4\n-+-+\n+-+-\n-o-+\nK-+-\n")
    finished.run_quick()
    assert (finished.outputs / "checkers/game.out").read_text() == "4 1\n2 3\n"


def test_more_effort_goes_on_and_ends_where_a_new_run_would(batch):
    batch.put("azul/dense.in", board(1, 26, 0.9))
    jobs = 0
    for effort in (0, 1, 2):
        batch.run_quick("--effort", effort)
        jobs += batch.jobs_run()
    assert_as_if_new(batch, "--effort", 2)
    assert batch.beside("new").jobs_run() == jobs


def test_another_seed_loses_nothing_and_going_back_costs_nothing(finished, reference):
    finished.forget_answers()
    for seed in (2, 1):
        finished.run_quick("--seed", seed)
        for entry in reference.summary()["azul"]:
            assert finished.entry(entry["name"])["score"] >= entry["score"]
    assert finished.jobs_run() == 0


def test_fresh_puts_the_state_aside(finished, reference):
    journal = finished.journal().read_bytes()
    for _ in range(2):
        finished.run_quick("--fresh")
        assert finished.jobs_run() == reference.jobs_run()
    assert snapshot(finished.outputs / "state/old.1")["azul.journal.gz"] == journal
    assert (finished.outputs / "state/old.2/azul.journal.gz").exists()
    assert finished.answers() == reference.answers()


def test_a_better_answer_stays(batch):
    batch.put("azul/dense.in", board(1, 26, 0.9))
    batch.run("azul")
    answers, best = batch.answers(), batch.entry("dense")
    assert "dense.out stays" in batch.run("azul", "--fresh", *NO_TIME).stderr
    entry = batch.entry("dense")
    assert entry["kept"] and entry["score"] == best["score"] <= entry["bound"]
    assert batch.answers()["azul/dense.out"] == answers["azul/dense.out"]
    batch.verify()


def test_a_worse_answer_goes(finished, reference):
    path = finished.outputs / "azul/dense.out"
    path.write_text("".join(sorted(path.read_text().splitlines(keepends=True))))
    finished.run_quick()
    assert finished.answers() == reference.answers()

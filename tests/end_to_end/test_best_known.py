"""What is published for a component is the best that the folder has ever known for its shape."""

import shutil

import azul_rules as rules
import journals
import pytest
from harness import NO_TIME, SOURCE, Batch, stored_run, wait_until

OPENING = ("azul", "--effort", 0)


def figures(entry):
    return entry["score"], entry["bound"]


@pytest.mark.parametrize("words", [[], ["--seed", 2]], ids=["same seed", "other seed"])
def test_a_renamed_board_keeps_score_and_bound_at_a_lower_effort(words, solved, tmp_path):
    batch = solved.copy(tmp_path)
    (batch.inputs / "azul/four.in").rename(batch.inputs / "azul/other.in")
    batch.run(*OPENING, *words)
    assert figures(batch.entry("other")) == figures(solved.entry("four"))
    assert batch.jobs_run() == 0
    batch.verify()


def test_a_component_keeps_its_order_on_another_board(solved, tmp_path):
    batch = solved.copy(tmp_path)
    rows = solved.board("four").splitlines()[1:]
    moved = f"{len(rows)} {len(rows[0]) + 2}\n" + "".join(f"X.{row}\n" for row in rows)
    batch.put("azul/moved.in", moved)
    batch.run(*OPENING)
    best = rules.scores(solved.board("four"), solved.order("four"))
    assert rules.scores(moved, batch.order("moved"))[1:] == best


def test_an_answer_of_the_users_own_is_taken_apart(unsolved, solved):
    board = unsolved.board("four")
    unsolved.run(*OPENING)
    opened = rules.scores(board, unsolved.order("four"))
    best = rules.scores(board, solved.order("four"))
    mine = rules.spoil(board, solved.order("four"), {1, 2, 3})
    assert rules.score(board, mine) < sum(opened)

    (unsolved.outputs / "azul/four.out").write_text(mine)
    unsolved.run(*OPENING)
    assert rules.scores(board, unsolved.order("four")) == best[:1] + opened[1:]
    assert unsolved.retired() == [mine.encode()]
    unsolved.verify()

    unsolved.forget_answers()
    unsolved.run(*OPENING)
    assert rules.scores(board, unsolved.order("four")) == best[:1] + opened[1:]


def test_what_fresh_kept_outlives_the_answer_file(solved, tmp_path):
    batch = solved.copy(tmp_path)
    batch.run(*OPENING, "--fresh")
    assert batch.entry("four")["score"] == solved.entry("four")["score"]
    assert batch.retired() == []
    batch.forget_answers()
    batch.run(*OPENING)
    assert batch.entry("four")["score"] == solved.entry("four")["score"]


def test_an_edit_after_fresh_keeps_the_other_components(solved, tmp_path):
    batch = solved.copy(tmp_path)
    batch.run(*OPENING, "--fresh")
    edited = batch.put("azul/four.in", solved.board("four").replace("X", ".", 1)).read_text()
    batch.run(*OPENING)
    best = rules.scores(solved.board("four"), solved.order("four"))
    assert len(set(rules.scores(edited, batch.order("four"))) & set(best)) >= 3


@pytest.mark.parametrize("source", ["release 1.0", "start-from", "answer"])
def test_a_search_goes_on_from_a_better_order(source, tmp_path):
    stored = stored_run("state-1-rounds").copy(tmp_path / "stored")
    stored.run("azul", *NO_TIME)
    batch = stored if source == "release 1.0" else Batch(stored.inputs, tmp_path / "outputs")
    if source == "answer":
        shutil.copytree(stored.outputs / "azul", batch.outputs / "azul")
    words = ["--start-from", stored.outputs / "azul"] * (source == "start-from")
    older = journals.states(stored.journal())
    best = {state.subject: state.score for state in sorted(older, key=lambda state: state.score)}

    def first_states():
        states = journals.states(batch.journal()) if batch.journal().exists() else []
        return [s for s in states if s.round > 0 and s.score > 10_000 and s not in older]

    with batch.live("azul", "--jobs", 1, *words):
        wait_until(first_states)
    assert all(state.score >= best[state.subject] for state in first_states())


def test_the_best_grid_of_any_seed_is_published(opening, tmp_path):
    batch = opening.copy(tmp_path)
    moves = [opening.summary()["sokoban"]["moves"]]
    other = batch.beside("other")
    other.run("sokoban", "--effort", 0, "--seed", 2)
    moves.append(other.summary()["sokoban"]["moves"])
    for seed in (2, 1):
        batch.forget_answers()
        batch.run("sokoban", "--effort", 0, "--seed", seed)
        assert batch.summary()["sokoban"]["moves"] >= max(moves)


def test_a_grid_stays_known_when_its_input_and_the_answer_are_gone(opening, tmp_path):
    batch = opening.copy(tmp_path)
    mine = batch.put("sokoban/mine.txt", (SOURCE / "inputs/sokoban/record.txt").read_text())
    batch.run("sokoban", "--effort", 0)
    moves = batch.summary()["sokoban"]["moves"]
    assert moves > opening.summary()["sokoban"]["moves"]
    mine.unlink()
    batch.run("sokoban", *NO_TIME)
    batch.forget_answers()
    batch.run("sokoban", "--effort", 0)
    assert batch.summary()["sokoban"]["moves"] == moves

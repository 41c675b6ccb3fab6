"""A user's file is never destroyed, and a passing fault never shrinks what is published."""

import os
import shlex

import azul_rules as rules
import pytest
from harness import HUMBLE, SMALL_GRID, Batch, gridmill, snapshot, unshared, write_zip

OPENING = ("--effort", 0)
PUBLISHED = [
    "azul/dense.out",
    "azul/submission.zip",
    "checkers/game.out",
    "pictures/azul/dense.png",
    "summary.json",
    "report.html",
]


def assert_unharmed(before, folder):
    assert before.items() <= snapshot(folder).items()


# ---- One folder for inputs and outputs ----


def test_one_folder_serves_as_both_again_and_again(opening, tmp_path):
    batch = opening.copy(tmp_path)
    both = Batch(batch.inputs, batch.inputs)
    before = snapshot(both.inputs)
    both.skip_sokoban_opening()
    for _ in range(2):
        assert both.run(*OPENING).stderr.count("warning") == 0
        assert opening.answers().items() <= both.answers().items()
    assert both.jobs_run() == both.jobs_run("sokoban") == 0
    assert both.summary()["errors"] == [] and len(both.summary()["azul"]) == 2
    assert_unharmed(before, both.inputs)
    both.verify()


@pytest.mark.parametrize("boards", [".", "azul"])
def test_a_flat_folder_serves_as_both(boards, reference, tmp_path):
    both = Batch(tmp_path / boards, tmp_path)
    for name in ("blobs", "dense"):
        both.put(f"{name}.in", reference.board(name))
    for _ in range(2):
        both.run("azul")
        assert [entry["name"] for entry in both.summary()["azul"]] == ["blobs", "dense"]
        assert both.upload() == reference.upload() and both.retired() == []
    both.verify()


@pytest.mark.parametrize("name", ["best.txt", "solution.txt"])
@pytest.mark.parametrize("way", ["same path", "linked folder", "linked stage", "linked file"])
def test_a_starting_grid_in_an_answers_place_is_refused(way, name, batch):
    grid = batch.put(f"sokoban/{name}", SMALL_GRID)
    link = {"linked folder": ".", "linked stage": "sokoban", "linked file": f"sokoban/{name}"}
    if way == "same path":
        batch = Batch(batch.inputs, batch.inputs)
    else:
        (batch.outputs / link[way]).parent.mkdir(parents=True, exist_ok=True)
        (batch.outputs / link[way]).symlink_to(batch.inputs / link[way])
    for _ in range(2):
        assert name in batch.run(*OPENING, status=1).stderr
        assert grid.read_text() == SMALL_GRID
    assert list(batch.upload()) == ["blobs.out", "dense.out"]


# ---- No command writes over what it reads ----


@pytest.mark.parametrize("name", PUBLISHED)
@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_an_output_linked_to_an_input(link, name, batch):
    before = snapshot(batch.inputs)
    (batch.outputs / name).parent.mkdir(parents=True)
    link(batch.inputs / "azul/blobs.in", batch.outputs / name)
    result = batch.run_quick(*OPENING, status=None)
    assert snapshot(batch.inputs) == before
    assert link is os.link or result.returncode == 1 and name in result.stderr


def test_a_zip_of_boards_in_the_uploads_place(reference, tmp_path):
    (tmp_path / "azul").mkdir()
    path = write_zip(tmp_path / "azul/submission.zip", {"1.in": reference.board("dense")})
    before = snapshot(tmp_path)
    assert "submission.zip" in Batch(path, tmp_path).run("azul", status=1).stderr
    assert_unharmed(before, tmp_path)


def test_a_trace_over_an_input(batch):
    before = snapshot(batch.inputs)
    trace = batch.inputs / "checkers/../azul/dense.in"
    assert batch.run_quick(*OPENING, "--trace", trace, status=None).returncode in (1, 2)
    assert snapshot(batch.inputs) == before


@pytest.mark.parametrize("name", ["state/azul.journal.gz", "azul/dense.out", "summary.json"])
def test_a_trace_over_saved_work(name, finished):
    before = snapshot(finished.outputs)
    result = finished.run_quick("--trace", finished.outputs / name, status=None)
    assert result.returncode in (1, 2) and name in result.stderr
    assert (finished.outputs / name).read_bytes() == before[name]


@pytest.mark.parametrize("is_linked", [False, True])
def test_a_picture_over_what_it_shows(is_linked, opening, tmp_path):
    batch = opening.copy(tmp_path)
    before = snapshot(tmp_path)
    azul = [batch.inputs / "azul/dense.in", batch.outputs / "azul/dense.out"]
    for puzzle, files in [
        ("azul", azul),
        ("sokoban", [batch.inputs / "sokoban/small.txt"]),
        ("checkers", [batch.inputs / "checkers/game.in"]),
    ]:
        for file in files:
            picture = tmp_path / f"{file.name}.picture" if is_linked else file
            if is_linked:
                picture.symlink_to(file)
            assert gridmill(puzzle, "render", *files, "-o", picture, status=None).returncode
    assert_unharmed(before, tmp_path)


def test_a_starting_order_in_the_answers_place(unsolved):
    mine = rules.row_major(unsolved.board("four")).encode()
    path = unsolved.outputs / "azul/four.out"
    path.parent.mkdir(parents=True)
    path.write_bytes(mine)
    unsolved.run("azul", *OPENING, "--start-from", path, status=None)
    assert mine in [path.read_bytes(), *unsolved.retired()]


# ---- Answers that gridmill did not write ----


@pytest.mark.parametrize("name", ["azul/dense.out", "checkers/game.out", "sokoban/best.txt"])
def test_each_foreign_answer_is_put_aside(name, opening, tmp_path):
    batch = opening.copy(tmp_path)
    valid = SMALL_GRID if "sokoban" in name else rules.row_major(batch.board("dense"))
    texts = [b"my notes\n", valid.encode(), b"more notes\n"]
    for text in texts:
        (batch.outputs / name).write_bytes(text)
        assert "retired" in batch.run(*OPENING).stderr
        assert batch.answers() == opening.answers()
    assert sorted(batch.retired(name.split("/")[0])) == sorted(texts)


def test_so_are_a_foreign_report_and_summary(batch):
    mine = {"report.html": b"<p>My report</p>", "summary.json": b'{"mine": true}'}
    batch.outputs.mkdir()
    for name, content in mine.items():
        (batch.outputs / name).write_bytes(content)
    for _ in range(2):
        batch.run("azul", *OPENING)
        assert list(snapshot(batch.outputs / "retired").values()) == list(mine.values())


def test_retiring_an_answer_spares_what_was_put_aside(finished):
    (finished.outputs / "azul/dense.out").write_text("my notes\n")
    finished.run("azul")
    (finished.inputs / "azul/dense.in").unlink()
    finished.run("azul")
    assert b"my notes\n" in finished.retired() and len(finished.retired()) == 2


def test_its_own_answers_are_replaced_without_a_copy(unsolved):
    for effort in (0, 1):
        unsolved.run("azul", "--effort", effort)
    unsolved.put("azul/four.in", "1 2\nXX\n")
    unsolved.run("azul")
    assert unsolved.retired() == []


# ---- Inputs that cannot be read for a moment ----


@pytest.mark.parametrize("fault", ["mode", "half saved", "dangling link"])
def test_an_unreadable_input_keeps_its_place(fault, finished, reference):
    path = finished.inputs / "azul/dense.in"
    text = path.read_text()
    if fault == "mode":
        path.chmod(0)
    elif fault == "half saved":
        path.write_text(text[:100])
    else:
        path.unlink()
        path.symlink_to("nowhere")
    for _ in range(2):
        assert "dense.in" in finished.run_quick(prefix=HUMBLE, status=1).stderr
        assert finished.answers() == reference.answers()
        assert finished.entry("dense")["stale"] and "stale" not in finished.entry("blobs")
        assert finished.entry("dense")["score"] == reference.entry("dense")["score"]

    path.unlink()
    path.write_text(text)
    finished.run_quick()
    assert finished.figures() == reference.figures()


def test_it_keeps_its_place_while_the_others_change(finished, reference):
    finished.put("azul/dense.in", "")
    finished.put("azul/new.in", "1 1\nX\n")
    finished.run("azul", "--answer-name", "{name}.txt", status=1)
    assert list(finished.upload()) == ["blobs.txt", "dense.txt", "new.txt"]
    assert finished.upload()["dense.txt"] == reference.order("dense")


@pytest.mark.parametrize("folder, mode", [(".", 0), ("azul", 0), ("azul", 0o444)])
def test_an_unreadable_folder_costs_no_answer(folder, mode, finished, reference):
    (finished.inputs / folder).chmod(mode)
    assert "Permission denied" in finished.run_quick(prefix=HUMBLE, status=1).stderr
    (finished.inputs / folder).chmod(0o755)
    assert finished.answers() == reference.answers()
    assert len(finished.summary()["azul"]) == 2


def test_an_answer_that_cannot_be_read_is_not_replaced(unsolved, solved):
    path = unsolved.outputs / "azul/four.out"
    path.parent.mkdir(parents=True)
    path.write_text(solved.order("four"))
    path.chmod(0)
    assert "four.out" in unsolved.run("azul", *OPENING, prefix=HUMBLE, status=1).stderr
    path.chmod(0o644)
    assert path.read_text() == solved.order("four")


# ---- Links, pipes and mounts ----


@pytest.mark.parametrize("exists", [False, True])
def test_a_link_is_written_through(exists, batch, reference, tmp_path):
    (tmp_path / "elsewhere").mkdir()
    targets = {name: tmp_path / "elsewhere" / name.replace("/", "-") for name in PUBLISHED}
    for name, target in targets.items():
        link = batch.outputs / name
        link.parent.mkdir(parents=True, exist_ok=True)
        link.symlink_to(os.path.relpath(target, link.parent))
        if exists:
            target.touch()
    batch.run_quick()
    assert all((batch.outputs / name).is_symlink() for name in PUBLISHED)
    assert sorted((tmp_path / "elsewhere").iterdir()) == sorted(targets.values())
    assert batch.answers() == reference.answers()
    batch.verify()


@pytest.mark.parametrize("name", [*PUBLISHED, "state/azul.journal.gz", "state/status.json"])
@pytest.mark.parametrize("kind", ["pipe", "folder", "loop"])
def test_an_output_that_is_no_regular_file(kind, name, batch):
    path = batch.outputs / name
    path.parent.mkdir(parents=True)
    {"pipe": os.mkfifo, "folder": os.mkdir, "loop": lambda p: p.symlink_to(p.name)}[kind](path)
    mode = path.lstat().st_mode
    assert name in batch.run_quick(*OPENING, status=1).stderr
    assert path.lstat().st_mode == mode


@pytest.mark.parametrize("name", ["azul/dense.out", "azul/submission.zip", "summary.json"])
def test_no_reader_hangs_on_a_pipe(name, finished):
    (finished.outputs / name).unlink()
    os.mkfifo(finished.outputs / name)
    assert name in finished.verify(status=1).stderr
    gridmill("status", "--outputs", finished.outputs, status=None)


def with_mount(source, target):
    command = shlex.join(["mount", "--bind", str(source), str(target)])
    return [*unshared("--mount"), "sh", "-c", f'{command} && exec "$@"', "sh"]


def test_an_answer_retires_from_a_mount_of_its_own(finished, reference):
    prefix = with_mount(finished.outputs / "azul", finished.outputs / "azul")
    (finished.inputs / "azul/dense.in").unlink()
    for _ in range(2):
        finished.run_quick(prefix=prefix)
    assert finished.retired() == [reference.order("dense").encode()]
    assert not (finished.outputs / "azul/dense.out").exists()

    finished.put("azul/dense.in", reference.board("dense"))
    finished.run_quick(prefix=prefix)
    assert finished.answers() == reference.answers()


@pytest.mark.parametrize("name", ["azul/dense.out", "azul/submission.zip"])
def test_a_mounted_file_is_filled_or_the_mount_is_named(name, batch, reference, tmp_path):
    outside = tmp_path / "outside"
    for path in (outside, batch.outputs / name):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
    result = batch.run_quick(prefix=with_mount(outside, batch.outputs / name), status=None)
    if result.returncode == 0:
        assert outside.read_bytes() == reference.answers()[name]
    else:
        assert name in result.stderr and "mount" in result.stderr.replace(str(tmp_path), "")
    assert not list(batch.outputs.rglob("*.draft"))


def test_one_folder_under_two_mounts(batch):
    grid = batch.put("sokoban/best.txt", SMALL_GRID)
    batch.outputs.mkdir()
    batch.run("sokoban", *OPENING, prefix=with_mount(batch.inputs, batch.outputs), status=1)
    assert grid.read_text() == SMALL_GRID


# ---- Names ----


def test_a_latin_1_name_leaves_the_zip_readable(batch):
    for name in ("caf\udce9", "caf\udce8", "café"):
        batch.put(f"azul/{name}.in", "1 2\nXX\n")
    batch.run("azul", *OPENING)
    assert len(batch.upload()) == 5 and "café.out" in batch.upload()
    batch.verify()

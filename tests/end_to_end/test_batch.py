"""What a run writes, and which inputs it takes."""

import gzip
import zipfile

import azul_rules
import pytest
from harness import NO_TIME, SOURCE, Batch, board, gridmill


def test_the_summary_and_the_zip_describe_the_answers(reference):
    with zipfile.ZipFile(reference.outputs / "azul/submission.zip") as archive:
        assert archive.namelist() == ["blobs.out", "dense.out"]
        for entry in reference.summary()["azul"]:
            text = (reference.inputs / f"azul/{entry['name']}.in").read_text()
            order = (reference.outputs / f"azul/{entry['name']}.out").read_text()
            assert archive.read(entry["name"] + ".out").decode() == order
            assert azul_rules.score(text, order) == entry["score"] <= entry["bound"]
            assert entry["cells"] == text.count("X") and "points" not in entry
            is_proved = entry["proved"] == entry["components"]
            assert entry["optimal"] == is_proved == (entry["score"] == entry["bound"])


@pytest.mark.parametrize("jobs", [2, 7, 256])
def test_any_number_of_workers_gives_the_same_bytes(jobs, batch, reference):
    batch.run_quick("--jobs", jobs)
    assert batch.answers() == reference.answers()


def test_a_rerun_neither_solves_nor_rewrites(finished):
    def stamps():
        files = (finished.outputs / name for name in finished.answers())
        return [(path.stat().st_ino, path.stat().st_mtime_ns) for path in files]

    before = stamps()
    finished.run_quick()
    assert finished.jobs_run() == finished.jobs_run("checkers") == 0
    assert stamps() == before


def test_lost_outputs_come_back_from_the_journal(finished, reference):
    for number, name in enumerate(finished.answers()):
        if number % 2:
            (finished.outputs / name).unlink()
        else:
            (finished.outputs / name).write_text("spoilt")
    finished.run_quick()
    assert finished.jobs_run() == 0 and finished.answers() == reference.answers()


def test_equal_shapes_are_solved_once(tmp_path):
    batch = Batch(tmp_path / "inputs", tmp_path / "outputs")
    batch.put("azul/a.in", "3 5\nXX.XX\nX..X.\n.....\n")
    batch.put("azul/b.in", "3 3\n...\n.XX\n.X.\n")
    batch.run("azul")
    assert batch.jobs_run() == 1 and batch.entry("a")["proved"] == 2


def test_points_need_a_target(batch):
    batch.put("azul/official.in", "2 3 5 7\nXX.\n.XX\n")
    assert "points" in batch.run("azul", "--effort", 0).stdout
    assert batch.entry("official")["points"] == 10


def test_a_board_without_cells_has_an_empty_answer(batch):
    batch.put("azul/bare.in", "2 2 0 0\n..\n..\n")
    batch.run("azul", "--effort", 0)
    assert (batch.outputs / "azul/bare.out").read_text() == ""
    batch.verify()


def test_one_bad_input_fails_alone(batch, reference):
    batch.put("azul/ragged.in", "2 3 0 0\nXX.\n.X\n")
    batch.put("azul/cut.in.gz", gzip.compress(board(2, 20, 0.6).encode())[:-30])
    batch.put("checkers/alien.in", "2 3 0 0\nXX.\n.XX\n")
    complaints = batch.run_quick(status=1).stderr
    for place in ("ragged.in:3:", "cut.in.gz:", "alien.in:1:"):
        assert place in complaints
    assert {e["name"] for e in batch.summary()["errors"]} == {"ragged", "cut", "alien"}
    assert batch.answers() == reference.answers()


def test_a_spoilt_input_does_not_cost_its_earlier_answer(finished, reference):
    finished.put("azul/dense.in", "nonsense")
    finished.run("azul", status=1)
    name = "azul/dense.out"
    assert finished.answers()[name] == reference.answers()[name]


def test_which_files_are_inputs(batch, reference):
    path = batch.inputs / "azul/blobs.in"
    batch.put("azul/blobs.TXT.gz", gzip.compress(path.read_text().encode("utf-16")))
    path.unlink()
    for name in (".hidden.in", "README.txt", "notes.doc", "folder.in/board"):
        batch.put(f"azul/{name}", "nonsense")
    notes = batch.run_quick().stderr
    assert "notes.doc" in notes and "folder.in" in notes
    assert "hidden" not in notes and notes.count("README.txt") == 1
    assert batch.answers() == reference.answers()


def test_any_file_name_stays_text(batch):
    for name in ('<b>&"x', "%s%n", "new\nline\033[2J", "caf\udce9", "a b'$(c)"):
        batch.put(f"azul/{name}.in", "1 2\nXX\n")
    result = batch.run("azul", "--effort", 0)
    assert "\033" not in result.stdout + result.stderr
    assert batch.entry('<b>&"x')["score"] == 3
    assert '<b>&"' not in (batch.outputs / "report.html").read_text()
    assert "\033" not in batch.verify().stdout


def test_one_stage_keeps_the_others(opening, tmp_path):
    batch = opening.copy(tmp_path)
    batch.run("checkers")
    assert batch.answers() == opening.answers()
    assert batch.figures() == opening.figures()


def test_a_run_without_inputs_says_how_to_make_some(tmp_path):
    assert "azul generate" in gridmill("run", "azul", "checkers", cwd=tmp_path, status=1).stderr


def test_a_time_limit_leaves_valid_answers_and_the_same_end(batch, reference):
    assert "time limit" in batch.run_quick(*NO_TIME).stderr
    batch.verify()
    batch.run_quick()
    assert batch.entry("dense")["score"] == reference.entry("dense")["score"]
    assert batch.answers() == reference.answers()


def test_a_time_limit_alone_ends_once_all_is_proved(batch):
    (batch.inputs / "azul/dense.in").unlink()
    batch.run("azul", "--time-limit", "8h")
    assert batch.entry("blobs")["optimal"]


@pytest.mark.parametrize(
    "name, optimum",
    [("02_tiny_blobs", 239470), ("04_medium_blobs", 349820), ("06_large_sparse", 20350)],
)
def test_known_optima_are_proved(name, optimum):
    result = gridmill("azul", "solve", SOURCE / f"inputs/azul/{name}.in")
    assert f"score {optimum}, bound {optimum}, optimal" in result.stderr

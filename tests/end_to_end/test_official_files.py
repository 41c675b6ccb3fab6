"""Boards as a contest hands them out, and answers under the names that it wants."""

import gzip
import zipfile

import azul_rules as rules
import pytest
from harness import SMALL_GRID, SOURCE, Batch, snapshot, write_zip

OPENING = ("azul", "--effort", 0)


def line_of(length):
    """A board whose size tells which one it is."""
    return f"1 {length}\n" + "X" * length + "\n"


def given(form, files, tmp_path):
    if form == "zip":
        return Batch(write_zip(tmp_path / "tests.zip", files), tmp_path / "outputs")
    batch = Batch(tmp_path / "tests", tmp_path / "outputs")
    for name, text in files.items():
        batch.put(name if form == "flat" else f"azul/{name}", text)
    return batch


def sizes(batch):
    return [entry["cells"] for entry in batch.summary()["azul"]]


@pytest.mark.parametrize("form", ["zip", "flat", "stage folder"])
@pytest.mark.parametrize("style", ["{}", "{:02}", "azul.in.{}", "input_{:02}.txt", "{}.in"])
def test_their_names_are_taken_and_sorted_by_number(style, form, tmp_path):
    batch = given(form, {style.format(n): line_of(n) for n in (10, 1, 2)}, tmp_path)
    batch.run(*OPENING, "--answer-name", "output_{number}.txt")
    assert sizes(batch) == [1, 2, 10]
    digits = "{:02}" if "02" in style else "{}"
    expected = [(f"output_{digits.format(n)}.txt", n) for n in (1, 2, 10)]
    assert [(name, order.count("\n")) for name, order in batch.upload().items()] == expected
    assert "3 valid, 0 not" in batch.verify().stdout


def test_a_zip_is_read_in_place_and_gives_the_same_answers(reference, tmp_path):
    files = {
        "tests/": "",
        "tests/small/blobs.in": reference.board("blobs").replace("\n", "\r\n"),
        "tests/large/dense.in.gz": gzip.compress(reference.board("dense").encode()),
        "tests/README.txt": "Good luck",
        "tests/.DS_Store": "\0",
        "__MACOSX/tests/small/._blobs.in": "\0\5\x16\7",
    }
    batch = given("zip", files, tmp_path)
    batch.run("azul")
    assert batch.upload() == reference.upload()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["outputs", "tests.zip"]


@pytest.mark.parametrize("form", ["zip", "flat"])
def test_the_other_stages_take_them_too(form, opening, tmp_path):
    game = (SOURCE / "inputs/checkers/example.in").read_text()
    batch = given(form, {"game.in": game}, tmp_path)
    batch.run("checkers")
    assert batch.answers()["checkers/game.out"] == opening.answers()["checkers/game.out"]
    (tmp_path / "grids").mkdir()
    batch = given(form, {"small.txt": SMALL_GRID}, tmp_path / "grids")
    batch.skip_sokoban_opening().run("sokoban", "--effort", 0)
    totals = [run.status()["stages"]["sokoban"]["total"] for run in (batch, opening)]
    assert totals[0] == totals[1]


@pytest.mark.parametrize("form", ["zip", "flat"])
def test_shards_of_them_merge(form, tmp_path):
    batch = given(form, {f"{n}": line_of(n) for n in (3, 4, 5)}, tmp_path)
    shards = [batch.beside(name) for name in "ab"]
    for index, shard in enumerate(shards, 1):
        shard.run("azul", "--shard", f"{index}/2")
    batch.merge(*shards)
    assert sizes(batch) == [3, 4, 5]


def test_a_zip_needs_a_stage_named(tmp_path):
    batch = given("zip", {"01.in": line_of(3)}, tmp_path)
    result = batch.run("azul", "checkers", status=None)
    assert result.returncode != 0 and "stage" in result.stderr.replace(str(tmp_path), "")


def test_so_does_a_flat_folder_and_the_run_says_what_it_saw_there(tmp_path):
    batch = given("flat", {"01.in": line_of(3)}, tmp_path)
    assert "01.in" in batch.run("azul", "checkers", status=None).stderr


def test_a_bad_entry_fails_alone(tmp_path):
    files = {"1": line_of(1), "sub/2": "2 2\nXX\nX\n", "3": "1 1\nX\n" + "\n" * (1 << 25)}
    batch = given("zip", files, tmp_path)
    complaints = batch.run(*OPENING, status=1).stderr
    assert "tests.zip" in complaints and "sub/2:3:" in complaints
    assert sizes(batch) == [1] and len(batch.summary()["errors"]) == 2


def test_an_entry_with_a_wrong_checksum_is_not_solved(tmp_path):
    with zipfile.ZipFile(tmp_path / "tests.zip", "w") as archive:
        archive.writestr("1", line_of(1))
        archive.writestr("2", line_of(9))
    batch = Batch(tmp_path / "tests.zip", tmp_path / "outputs")
    batch.inputs.write_bytes(batch.inputs.read_bytes().replace(b"X" * 9, b"XXXX.XXXX"))
    batch.run(*OPENING, status=1)
    assert sizes(batch) == [1]


def test_entries_of_one_name_never_share_an_answer(tmp_path):
    batch = given("zip", {"a/01": line_of(2), "b/01": line_of(3), "02": line_of(4)}, tmp_path)
    batch.run(*OPENING)
    assert list(batch.upload()) == ["02.out", "a_01.out", "b_01.out"] and sizes(batch) == [4, 2, 3]


def test_an_entrys_path_never_leads_out_of_the_outputs(tmp_path):
    batch = given("zip", {"../../1.in": line_of(1), f"{tmp_path}/2.in": line_of(2)}, tmp_path)
    batch.run(*OPENING)
    assert list(batch.upload()) == ["1.out", "2.out"]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["outputs", "tests.zip"]


def test_a_zip_cut_short_costs_no_answer(tmp_path):
    batch = given("zip", {"1": line_of(1), "2": line_of(2)}, tmp_path)
    batch.run(*OPENING)
    answers = batch.answers()
    batch.inputs.write_bytes(batch.inputs.read_bytes()[:-30])
    assert "tests.zip" in batch.run(*OPENING, status=1).stderr
    assert batch.answers() == answers and sizes(batch) == [1, 2]


def test_a_new_pattern_renames_without_work(finished, reference):
    finished.run("azul", "--answer-name", "{name}.{name}.ans")
    assert finished.upload() == {f"{n}.{n}.ans": reference.order(n) for n in ("blobs", "dense")}
    assert finished.jobs_run() == 0 and finished.order("dense") == reference.order("dense")
    finished.run("checkers")
    finished.verify()


def test_a_forgotten_pattern_is_remembered_until_another_is_given(finished, reference):
    finished.run("azul", "--answer-name", "{name}.ans")
    finished.pool(reference)
    assert list(finished.upload()) == ["blobs.ans", "dense.ans"]
    finished.run("azul")
    assert list(finished.upload()) == ["blobs.ans", "dense.ans"]
    finished.run("azul", "--answer-name", "{name}.out")
    assert list(finished.upload()) == ["blobs.out", "dense.out"]


def test_the_number_is_the_first_digits_as_written(tmp_path):
    batch = given("flat", {"007_of_10.in": line_of(1), "v2.3.txt": line_of(2)}, tmp_path)
    batch.run(*OPENING, "--answer-name", "%s{number}")
    assert list(batch.upload()) == ["%s007", "%s2"]


@pytest.mark.parametrize(
    "pattern", ["", "out.txt", "out/{name}", "../{name}", "a\\{name}", "{nmae}", "{name"]
)
def test_a_wrong_pattern_is_refused_before_any_work(pattern, batch):
    assert "--answer-name" in batch.run("--answer-name", pattern, status=2).stderr
    assert not batch.answers() and not list(batch.outputs.rglob("*.journal.gz"))


@pytest.mark.parametrize("names", [("a1.in", "b1.in"), ("a1.in", "bare.in")])
def test_a_pattern_that_does_not_suit_the_inputs_changes_nothing(names, tmp_path):
    batch = given("flat", {name: line_of(3) for name in names}, tmp_path)
    batch.run(*OPENING)
    before = snapshot(batch.outputs)
    complaint = batch.run("azul", "--fresh", "--answer-name", "{number}.txt", status=2).stderr
    assert names[1].removesuffix(".in") in complaint
    assert snapshot(batch.outputs) == before


def test_verify_reads_the_renamed_answers(tmp_path):
    batch = given("flat", {"1.in": "2 2\nXX\nXX\n", "2.in": line_of(2)}, tmp_path)
    batch.run(*OPENING, "--answer-name", "output_{number}.txt")
    spoilt = {**batch.upload(), "output_2.txt": rules.row_major(line_of(1))}
    write_zip(batch.outputs / "azul/submission.zip", spoilt)
    assert "submission.zip" in batch.verify(status=1).stderr

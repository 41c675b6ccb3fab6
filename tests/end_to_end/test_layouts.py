"""Tests as contests lay them out, packed and unpacked. tests/os/test_inputs.c has the details."""

import gzip
import os
import subprocess
import zipfile

import pytest
from harness import SMALL_GRID, Batch, gridmill, write_zip

OPENING = ("--effort", 0, "--jobs", 1)
GAME = "4\n-+-+\n+-+-\n-o-+\nK-+-\n"
ORDER = "1 1\n1 2\n"
STATEMENT = f"Azul\n\nSample input\n1 2 0 0\nXX\n\nSample output\n{ORDER}"
CLASSIC = "; 1\n\n#####\n#@$.#\n#####\nTitle: One push\n"


def line_of(length):
    """A board whose size tells which one it is."""
    return f"1 {length} 0 0\n" + "X" * length + "\n"


def unpacked(files, tmp_path):
    """A number stands for line_of() that number."""
    batch = Batch(tmp_path / "task", tmp_path / "outputs")
    for name, content in files.items():
        batch.put(name, line_of(content) if isinstance(content, int) else content)
    return batch


def packed(batch, *options):
    """Its zip, with the folder on top."""
    path = batch.inputs.with_suffix(".zip")
    command = ["zip", "-qr", *options, path, batch.inputs.name]
    subprocess.run(command, cwd=batch.inputs.parent, check=True)
    return Batch(path, batch.outputs.with_name("outputs of the zip"))


def sizes(batch):
    answers = (batch.outputs / "azul").glob("*.out")
    return {path.stem: path.read_text().count("\n") for path in answers}


def ignored(result):
    lines = (line for line in result.stderr.splitlines() if "ignoring " in line)
    return sorted(line.split("ignoring ")[1].split(": ")[0].split("/task/")[1] for line in lines)


# The files, the inputs' names with their sizes, and the files that get a note.
LAYOUTS = {
    "USACO": ({"I.1": 1, "O.1": ORDER, "I.2": 2, "O.2": ORDER}, {"I.1": 1, "I.2": 2}, []),
    "Kattis": (
        {
            "data/sample/1.in": 1,
            "data/sample/1.ans": ORDER,
            "data/secret/1.in": 2,
            "data/secret/hard/2.in": 3,
            "problem.yaml": "name: Azul\n",
            "submissions/accepted/solution.cpp": "int main() {}\n",
        },
        {"sample_1": 1, "secret_1": 2, "2": 3},
        ["problem.yaml", "submissions/accepted/solution.cpp"],
    ),
    "Polygon": (
        {
            "tests/01": 1,
            "tests/01.a": ORDER,
            "tests/02": 2,
            "statements/english/example.01": 1,
            "statements/english/example.01.a": ORDER,
            "statements/english/problem.tex": STATEMENT,
        },
        {"01": 1, "02": 2, "example.01": 1},
        ["statements/english/problem.tex"],
    ),
    "CMS": (
        {
            "input/input0.txt": 1,
            "output/output0.txt": ORDER,
            "gen/GEN": "1 2\n",
            "testo.pdf": "%PDF-",
        },
        {"input0": 1},
        ["gen/GEN", "testo.pdf"],
    ),
    "Themis": (
        {
            "AZUL/TEST01/AZUL.INP": 1,
            "AZUL/TEST01/AZUL.OUT": ORDER,
            "AZUL/TEST02/AZUL.INP": 2,
            "AZUL/TEST03/AZUL.IN": 3,
            "AZUL/TEST04/AZUL.IN": 4,
        },
        {"TEST01": 1, "TEST02": 2, "TEST03": 3, "TEST04": 4},
        [],
    ),
    "COCI": (
        {"azul.in.1a": 1, "azul.out.1a": ORDER, "azul.in.1b": 2, "azul.dummy.in.1": 3},
        {"azul.in.1a": 1, "azul.in.1b": 2, "azul.dummy.in.1": 3},
        [],
    ),
    "letters": (
        {"t.a": 1, "t.b": 2, "t.a.1": 3, "t.b.a": ORDER},
        {"t.a": 1, "t.b": 2, "t.a.1": 3},
        [],
    ),
    "e-olymp": ({"001.dat": 1, "001.ans": ORDER, "002.dat": 2}, {"001.dat": 1, "002.dat": 2}, []),
    "AtCoder": (
        {"in/a.txt": 1, "out/a.txt": ORDER, "in/b.txt": 2, "out/b.txt": ORDER},
        {"a": 1, "b": 2},
        [],
    ),
    "a working folder": (
        {
            "a.in": 1,
            "a.in~": 2,
            "a.in.bak": 3,
            "a.in.bak2": 3,
            "c.txt": "Comment: more\n" * 12 + line_of(6) + "Author: A. Person\nThe end\n",
            "README": "Like this\n" + line_of(7),
            "sokoban/misplaced.txt": 8,
            "old.zip": "PK\3\4",
            "._a.in": "\0\5\x16\7",
            "__MACOSX/a.in": 4,
            "b.gz": gzip.compress(("Board B\r\n" + line_of(5)).encode("utf-16")),
            "statement.txt": STATEMENT,
            "game.txt": GAME,
            "grid.txt": SMALL_GRID,
            "checkers/game.in": GAME,
        },
        {"a": 1, "b": 5, "c": 6},
        ["README", "game.txt", "grid.txt", "old.zip", "sokoban/misplaced.txt", "statement.txt"],
    ),
}


@pytest.mark.parametrize("contest", LAYOUTS)
def test_a_layout_gives_the_same_packed_and_unpacked(contest, tmp_path):
    files, inputs, noted = LAYOUTS[contest]
    folder = unpacked(files, tmp_path)
    for batch in (folder, packed(folder, "-fz")):
        assert ignored(batch.run("azul", *OPENING)) == noted
        assert sizes(batch) == inputs
        batch.verify()


def test_the_answers_of_checkers_are_no_boards(tmp_path):
    files = {"I.1": GAME, "O.1": "4 1\n2 3\n", "I.2": GAME, "O.2": "impossible\n", "I.3": 4}
    batch = packed(unpacked(files, tmp_path))
    assert ignored(batch.run("checkers")) == ["I.3"]
    assert [entry["name"] for entry in batch.summary()["checkers"]] == ["I.1", "I.2"]


def test_what_starts_as_a_board_has_its_faults_reported(tmp_path):
    files = {
        "1": 1,
        "2.dat": "2 2\nXX\nX\n",
        "3.txt": "Three\n1 2 3\nXX\n",
        "4.in": "",
        "5.in.1": "",
        "6": "2 2 0 0\n",
        "7": "1 2 0 0\n##\n",
        "table": "1 2 0 0\n3 4 0 0\n",
    }
    batch = unpacked(files, tmp_path)
    batch.run("azul", *OPENING, status=1)
    failed = [error["name"] for error in batch.summary()["errors"]]
    assert failed == ["2.dat", "3", "4", "5.in.1", "6", "7"]
    assert sizes(batch) == {"1": 1}


@pytest.mark.parametrize("damage", ["", "1 2 0 9OO\nXX\n", "junk", b"\x1f\x8b\x08", None])
@pytest.mark.parametrize("name", ["2.txt", "2/input.txt"])
def test_an_input_that_has_been_answered_stays_one(name, damage, tmp_path):
    batch = unpacked({"1.txt": 1, name: 2, "notes/2.txt": "Hard", "out/2.txt": ORDER}, tmp_path)
    batch.run("azul", *OPENING)
    upload = batch.upload()
    (batch.inputs / name).unlink()
    if damage is None:
        (batch.inputs / name).symlink_to("nowhere")
    else:
        batch.put(name, damage)
    assert ignored(batch.run("azul", *OPENING, status=1)) == ["notes/2.txt"]
    assert [error["name"] for error in batch.summary()["errors"]] == ["2"]
    assert batch.upload() == upload


def test_a_note_does_not_take_the_place_of_a_removed_input(tmp_path):
    batch = unpacked({"1.txt": 1, "2.in": 2, "2.txt": "About test 2"}, tmp_path)
    batch.run("azul", *OPENING)
    (batch.inputs / "2.in").unlink()
    batch.run("azul", *OPENING)
    assert list(batch.upload()) == ["1.out"]


@pytest.mark.parametrize("folder", ["тесты".encode("cp866"), "donné".encode("cp850")])
def test_a_windows_folder_may_end_in_any_letter(folder, tmp_path):
    path = write_zip(tmp_path / "tests.zip", {f"@@@@@\\{n}.in": line_of(n) for n in (1, 2)})
    path.write_bytes(path.read_bytes().replace(b"@@@@@", folder))
    batch = Batch(path, tmp_path / "outputs")
    batch.run("azul", *OPENING)
    assert sizes(batch) == {"1": 1, "2": 2}


def test_what_lies_beside_the_stages_folder_is_named(tmp_path):
    files = {"azul/1.in": 1, "2.in": 2, "2.out": ORDER, "tests/3.in": 3, "checkers/4.in": GAME}
    folder = unpacked(files, tmp_path)
    assert ignored(packed(folder).run("azul", *OPENING)) == ["2.in", "tests/3.in"]
    batch = Batch(folder.inputs, folder.inputs / "outputs")
    for _ in range(2):
        assert ignored(batch.run("azul", *OPENING)) == ["2.in", "tests"]
    assert sizes(batch) == {"1": 1}


def test_a_member_that_cannot_be_read_is_an_error(tmp_path):
    batch = packed(unpacked({"01": 1}, tmp_path), "-P", "word")
    assert "needs a password" in batch.run("azul", status=1).stderr


def test_links(tmp_path):
    folder = unpacked({"g1/first.in": 2}, tmp_path)
    (folder.inputs / "g2").mkdir()
    links = {"g2/again.in": "../g1/first.in", "g2/up": "..", "g3": "g1", "round": "round"}
    for name, target in links.items():
        (folder.inputs / name).symlink_to(target)
    for batch in (folder, packed(folder, "-y")):
        assert ignored(batch.run("azul", *OPENING)) == ["g2/up", "g3", "round"]
        assert sizes(batch) == {"first": 2, "again": 2}


# In the first three, a character's second byte is that of a backslash.
@pytest.mark.parametrize(
    "encoding, words", [("shift_jis", "表能"), ("gbk", "乗俓"), ("big5", "功許"), ("cp437", "éü")]
)
def test_names_in_old_encodings_keep_their_bytes(encoding, words, tmp_path):
    names = [os.fsdecode(word.encode(encoding)) for word in (words[0], words[1] + "1")]
    folder = unpacked({f"{names[0]}/{names[0]}.in": 1, f"{names[1]}.in": 2}, tmp_path)
    for batch in (folder, packed(folder)):
        batch.run("azul", *OPENING)
        assert sizes(batch) == {names[0]: 1, names[1]: 2}
        assert len(batch.upload()) == 2
        batch.verify()


def test_the_outputs_of_this_run_and_of_others_are_no_inputs(tmp_path):
    folder = unpacked({"grids/small.txt": SMALL_GRID}, tmp_path)
    for outputs in ("first", "first", "more/second"):
        batch = Batch(folder.inputs, folder.inputs / outputs).skip_sokoban_opening()
        assert ignored(batch.run("sokoban", *OPENING)) == []
    batches = [Batch(folder.inputs, folder.inputs / "first"), batch, packed(folder)]
    batches[-1].skip_sokoban_opening().run("sokoban", *OPENING)
    assert len({batch.status()["stages"]["sokoban"]["total"] for batch in batches}) == 1


def test_endless_names_are_only_passed_over(tmp_path):
    names = ["a.in." + "1" * 1500 + "a" * 1500 + "!", "o1_" * 1000 + ".x", "y" * 60000]
    path = write_zip(tmp_path / "long.zip", {"1": line_of(1), **dict.fromkeys(names, "no")})
    batch = Batch(path, tmp_path / "outputs")
    assert batch.run("azul", *OPENING).stderr.count("ignoring") == 3
    assert sizes(batch) == {"1": 1}


def test_too_many_entries_are_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "many.zip", "w") as archive:
        archive.writestr("1", "")
        archive.filelist *= 250_001
    batch = Batch(tmp_path / "many.zip", tmp_path / "outputs")
    assert "limit of 250000" in batch.run("azul", status=1).stderr


def test_a_classic_level_among_the_grids_is_named_as_one(tmp_path):
    batch = unpacked({"sokoban/level.xsb": CLASSIC}, tmp_path).skip_sokoban_opening()
    assert "level.xsb:3:1: this is a classic" in batch.run("sokoban", *OPENING, status=1).stderr


def test_notes_around_a_grid():
    grid = "; 7\n2 6\nPBB.SS\n.BB.SS\nTitle: Straight push\nAuthor: A. Person\n"
    assert gridmill("sokoban", "solve", input=grid).stdout.startswith("3\n")


@pytest.mark.parametrize(
    "names, pattern, expected",
    [
        (["input0.txt", "input10.txt"], "output_{number:03}.txt", "output_000.txt output_010.txt"),
        (["azul_v4_case1.txt", "azul_v4_case2.txt"], "{number}.out", "1.out 2.out"),
        (["TEST01/AZUL.IN", "TEST02/AZUL.IN"], "{number:01}.out", "1.out 2.out"),
    ],
)
def test_the_judges_names(names, pattern, expected, tmp_path):
    path = write_zip(tmp_path / "tests.zip", {name: line_of(2) for name in names})
    batch = Batch(path, tmp_path / "outputs")
    batch.run("azul", *OPENING, "--answer-name", pattern)
    assert list(batch.upload()) == expected.split()
    batch.verify()

"""The single-file commands, usage and exit statuses."""

import gzip
import os
import re

import pytest
from harness import SMALL_GRID, SOURCE, gridmill

ELBOW = "2 3 0 0\nXX.\n.XX\n"
GAME = SOURCE / "inputs/checkers/example.in"


def test_every_listed_command_has_help():
    overview = gridmill("--help").stdout.split("Commands:")[1].split("Options:")[0]
    commands = re.findall(r"^  (\w+(?: \w+)?)  ", overview, re.MULTILINE)
    assert {"run", "merge", "status", "verify", "azul solve"} <= set(commands)
    for command in commands:
        text = gridmill(*command.split(), "--help").stdout
        assert text.startswith(f"Usage: gridmill {command} ")
    assert re.fullmatch(r"gridmill \d+\.\d+\.\d+\n", gridmill("--version").stdout)


@pytest.mark.parametrize(
    "words",
    [
        "",
        "azul",
        "run chess",
        "run --jobs 0",
        "run --jobs",
        "run --seed -1",
        "run --seed 99999999999999999999",
        "run --effort 1.5",
        "run --time-limit soon",
        "run --time-limit 0",
        "run --shard 0/2",
        "run --shard 3/2",
        "run --fresh=yes",
        "run --path",
        "merge",
        "azul score",
        "azul generate",
        "azul generate --density 1.5",
        "checkers solve a b",
        "checkers render a",
    ],
)
def test_wrong_usage_is_status_2_and_touches_nothing(words, tmp_path):
    result = gridmill(*words.split(), status=2, cwd=tmp_path)
    assert result.stdout == "" and "--help" in result.stderr
    assert not list(tmp_path.iterdir())


def test_generate_writes_the_committed_boards(tmp_path):
    gridmill("azul", "generate", "--outputs", tmp_path)
    committed = sorted((SOURCE / "inputs/azul").glob("*.in"))
    assert [path.name for path in committed] == sorted(os.listdir(tmp_path))
    for path in committed:
        assert (tmp_path / path.name).read_bytes() == path.read_bytes()


def test_generate_spares_an_official_board(tmp_path):
    official = tmp_path / "03_small_blobs.in"
    official.write_text("1 1 1 2\nX\n")
    result = gridmill("azul", "generate", "--outputs", tmp_path, status=None)
    assert official.name in result.stderr and official.read_text() == "1 1 1 2\nX\n"


def score(tmp_path, board, order, status=0):
    (tmp_path / "board.in").write_text(board)
    (tmp_path / "order.out").write_text(order)
    return gridmill("azul", "score", "board.in", "order.out", cwd=tmp_path, status=status)


def test_score_shows_points_only_with_a_target(tmp_path):
    order = "1 1\n1 2\n2 2\n2 3\n"
    assert score(tmp_path, ELBOW, order).stdout == "7\n"
    lines = score(tmp_path, ELBOW.replace("0 0", "7 9"), order).stdout.splitlines()
    assert lines[0] == "7" and "0.1" in "".join(lines[1:])


@pytest.mark.parametrize(
    "order, complaint",
    [
        ("1 1\n1 2\n2 2\n", r"order.out:\d+.* 4"),
        ("1 1\n1 2\n1 1\n2 3\n", r"order.out:3:.*duplicate"),
        ("1 1\n1 3\n2 2\n2 3\n", r"order.out:2:.*empty"),
        ("1 1\n1 2\n2 2\n3 3\n", r"order.out:4:.*board"),
        ("1 1\n1 2\n2 2\n2 3\n1 1\n", r"order.out:5:"),
    ],
)
def test_score_names_the_wrong_line(order, complaint, tmp_path):
    result = score(tmp_path, ELBOW, order, status=1)
    assert result.stdout == "" and re.search(complaint, result.stderr)


def test_solve_prints_what_a_run_writes(reference):
    text = (reference.inputs / "azul/dense.in").read_text()
    answer = (reference.outputs / "azul/dense.out").read_text()
    assert gridmill("azul", "solve", "--jobs", 3, input=text).stdout == answer


def test_sokoban_solve():
    lines = gridmill("sokoban", "solve", "--path", input="2 6\nPBB.SS\n.BB.SS\n").stdout
    assert lines.splitlines()[0] == "3" and lines.splitlines()[-1] == "RRR"
    stuck = gridmill("sokoban", "solve", "-", input="2 6\nBBP.SS\nBB..SS\n")
    assert stuck.stdout.splitlines()[0] == "unsolvable"
    refusal = gridmill("sokoban", "solve", input=SMALL_GRID.replace("P", "."), status=1)
    assert "player" in refusal.stderr


def test_checkers_solve_reads_any_saved_form(tmp_path):
    answer = "8 3\n6 1\n4 3\n6 5\n"
    assert gridmill("checkers", "solve", GAME).stdout == answer
    saved = tmp_path / "saved"
    text = "My game\n" + GAME.read_text().swapcase()
    saved.write_bytes(gzip.compress(text.replace("\n", " \r\n").encode("utf-16")))
    with saved.open() as stream:
        assert gridmill("checkers", "solve", stdin=stream).stdout == answer
    lost = gridmill("checkers", "solve", input="4\n-+-o\n+-+-\n-+-+\nK-+-\n")
    assert lost.stdout == "impossible\n"


def test_render_draws_what_a_run_draws(opening, tmp_path):
    ins, outs = opening.inputs, opening.outputs
    for puzzle, files, picture in [
        ("azul", [ins / "azul/dense.in", outs / "azul/dense.out"], "dense.png"),
        ("sokoban", [outs / "sokoban/best.txt"], "best.svg"),
        ("checkers", [ins / "checkers/game.in"], "game.svg"),
    ]:
        gridmill(puzzle, "render", *files, "-o", tmp_path / picture)
        drawn = outs / "pictures" / puzzle / picture
        assert (tmp_path / picture).read_bytes() == drawn.read_bytes()


@pytest.mark.parametrize("puzzle", ["azul", "sokoban", "checkers"])
def test_unreadable_input_is_status_1(puzzle, tmp_path):
    for path in (tmp_path / "absent.in", tmp_path, "/dev/zero", "/dev/null"):
        result = gridmill(puzzle, "solve", path, status=1)
        assert result.stdout == "" and str(path) in result.stderr


def test_verify_catches_each_spoilt_output(opening, tmp_path):
    def swap_lines(data):
        lines = data.splitlines(keepends=True)
        return b"".join(lines[1::2] + lines[::2])

    assert "4 valid, 0 not" in opening.verify().stdout
    for number, (name, spoil) in enumerate(
        [
            ("azul/dense.out", swap_lines),
            ("azul/blobs.out", lambda data: data + b"1 1\n"),
            ("azul/submission.zip", lambda data: data[:100]),
            ("checkers/game.out", lambda data: b"impossible\n"),
            ("checkers/game.out", swap_lines),
            ("sokoban/best.txt", lambda data: data.replace(b"#", b".")),
            ("sokoban/best.txt", lambda data: data.replace(b"\n", b"\r\n")),
            ("sokoban/solution.cpp", lambda data: data.replace(b"P", b".")),
        ]
    ):
        batch = opening.copy(tmp_path / str(number))
        path = batch.outputs / name
        path.write_bytes(spoil(path.read_bytes()))
        assert name.split("/")[0] in batch.verify(status=1).stderr

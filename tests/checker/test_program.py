"""gridmill-check, as a stranger would use it."""

import gzip
import os
import re
import subprocess
import zlib

import pytest
from harness import PROGRAM, SOURCE, gridmill

CHECKER = PROGRAM.with_name("gridmill-check")


def check(*words, **options):
    return gridmill(*words, **{"program": CHECKER, **options})


def files_of(batch, name):
    return (
        batch.inputs / f"azul/{name}.in",
        batch.outputs / f"azul/certificates/{name}.cert.gz",
        batch.outputs / f"azul/{name}.out",
    )


def test_it_builds_alone_with_one_command(reference, tmp_path):
    program = tmp_path / "check"
    sources = sorted((SOURCE / "checker").glob("*.c"))
    subprocess.run(["cc", "-o", program, *sources, "-lz"], check=True)
    score = reference.entry("dense")["score"]
    said = check(*files_of(reference, "dense"), program=program).stdout
    assert said == f"{score}\n{score}\noptimal\n"


def test_it_scores_any_order_as_the_rules_do(reference, tmp_path):
    board, certificate, answer = files_of(reference, "dense")
    bound = reference.entry("dense")["bound"]
    assert check(board, certificate).stdout == f"{bound}\n"
    order = tmp_path / "order"
    order.write_text("\n".join(sorted(answer.read_text().splitlines(), key=reversed_text)))
    score = int(re.search(r"\d+", gridmill("azul", "score", board, order).stdout)[0])
    assert check(board, certificate, order).stdout == f"{bound}\n{score}\ngap {bound - score}\n"


def reversed_text(line):
    return line[::-1]


def test_it_reads_gzip_and_crlf(reference, tmp_path):
    originals = files_of(reference, "blobs")
    copies = [tmp_path / path.name for path in originals]
    for original, copy in zip(originals, copies):
        text = original.read_bytes()
        text = gzip.decompress(text) if original.suffix == ".gz" else text
        copy.write_bytes(gzip.compress(text.replace(b"\n", b"\r\n")))
    assert check(*copies).stdout == check(*originals).stdout


def test_damaged_gzip_data_is_rejected(reference, tmp_path):
    board, certificate, _ = files_of(reference, "dense")
    whole = certificate.read_bytes()
    damaged = tmp_path / "damaged.gz"
    cuts = [whole[:size] for size in (0, 1, 20, len(whole) // 2, len(whole) - 5, len(whole) - 1)]
    tails = [whole + tail for tail in (b"bound 1\n", b"\n", b"\0" * 512, b"\x1f", b"\x1f\x8b")]
    for content in (*cuts, *tails, whole[:-6] + bytes([whole[-6] ^ 1]) + whole[-5:]):
        damaged.write_bytes(content)
        result = check(board, damaged, status=1)
        assert result.stdout == "" and str(damaged) in result.stderr


def test_wrong_usage_and_wrong_files_differ(reference, tmp_path):
    board, certificate, _ = files_of(reference, "dense")
    for words in ([], [board], [board] * 4, ["--export", 0, "x", board, certificate], ["-x", "y"]):
        assert "usage" in check(*words, status=2).stderr
    assert "usage" in check("--help").stdout
    assert "No such file" in check(board, tmp_path / "none", status=3).stderr
    assert "Is a directory" in check(tmp_path, certificate, status=3).stderr
    assert "No such file" in check(board, certificate, tmp_path / "none", status=3).stderr
    assert "another board" in check(files_of(reference, "wide")[0], certificate, status=1).stderr
    assert check(board, certificate, files_of(reference, "blobs")[2], status=1).stdout == ""


def test_output_that_fails_is_no_verdict(reference):
    reader, writer = os.pipe()
    os.close(reader)
    with open("/dev/full", "wb") as full, open(writer, "wb") as broken:
        for output in (full, broken):
            command = [CHECKER, *files_of(reference, "dense")]
            assert subprocess.run(command, stdout=output, check=False).returncode == 3


def test_a_rejection_is_one_whole_line_under_any_path(reference, tmp_path):
    folder = tmp_path.joinpath(*["d" * 200] * 6)
    folder.mkdir(parents=True)
    (folder / "a\nb").write_text("\nnonsense\n")
    said = check(files_of(reference, "dense")[0], folder / "a\nb", status=1).stderr
    cause = "'nonsense' stands where 'gridmill-certificate' is due"
    assert said == f"gridmill-check: {folder}/a?b:2: {cause}\n"


@pytest.mark.parametrize(
    "save, cause",
    [
        (lambda text: ("My board\n" + text).encode(), "a title"),
        (lambda text: text.encode("utf-16"), "UTF-16"),
        (lambda text: text.encode("utf-16-be"), "UTF-16"),
        (lambda text: gzip.compress(text.encode("utf-32-le")), "UTF-32"),
        (lambda text: text.replace("\n", "\r").encode(), "CR alone"),
        (lambda text: text.replace(".", ".,").encode(), "must be 'X' or '.'"),
    ],
)
def test_a_board_that_only_gridmill_reads_gets_no_verdict(reference, tmp_path, save, cause):
    board, certificate, answer = files_of(reference, "dense")
    saved = tmp_path / "board"
    saved.write_bytes(save(board.read_text()))
    gridmill("azul", "score", saved, answer)
    said = check(saved, certificate, status=3).stderr
    assert cause in said and "Give it such a copy" in said


HEADING = "gridmill-certificate 1\nboard 1 2 1443568741\nshape 1 1\nset --\n"
CORE = HEADING + "group 0\ncore\n"


@pytest.fixture
def domino(tmp_path):
    (tmp_path / "board").write_text("1 2\nXX\n")
    return tmp_path / "board"


@pytest.mark.parametrize(
    "start, repeated, limit",
    [
        (CORE, "count 0 0 1\n", "MAX_COUNTS"),
        (CORE + "count 0 0 1\n", "deny -5\n", "MAX_CLAUSES"),
        (HEADING, "\n", "blanks and comments"),
        (HEADING, " ", "blanks and comments"),
        (HEADING, "# note\n", "blanks and comments"),
        (HEADING + "#", "note", "blanks and comments"),
    ],
)
def test_an_endless_certificate_meets_a_limit(domino, start, repeated, limit):
    command = [CHECKER, domino, "/dev/stdin"]
    pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen(command, **pipes) as checker:
        with pytest.raises(BrokenPipeError):
            checker.stdin.write(start.encode())
            for _ in range(200):
                checker.stdin.write(repeated.encode() * 50000)
        assert limit in checker.stderr.read().decode()
    assert checker.returncode == 1


@pytest.mark.parametrize(
    "start, repeated, times",
    [
        # Clause 2 is long, and each hint of it only makes -5 true once more.
        (CORE + "count 0 0 1\ndeny -5\nlemma -5" + " 1" * 50000 + " 0\nlemma 1 0", " 2", 10),
        (HEADING, "set --\n", 1000),
        (HEADING, "set --" + " " * 100 + "\n", 100),
    ],
    ids=["hints", "statements", "blanks"],
)
def test_a_small_file_cannot_ask_for_much_work(domino, tmp_path, start, repeated, times):
    bomb = tmp_path / "bomb.gz"
    bomb.write_bytes(
        gzip.compress(start.encode()) + gzip.compress(repeated.encode() * 50000) * times
    )
    assert "limit of work" in check(domino, bomb, status=1).stderr


def test_a_solid_board_may_pack_to_next_to_nothing(tmp_path):
    side = 3300
    board, certificate = tmp_path / "board.gz", tmp_path / "certificate.gz"
    board.write_bytes(gzip.compress(f"{side} {side}\n".encode() + (b"X" * side + b"\n") * side))
    bound = side * side * (side + 1) - side
    heading = f"gridmill-certificate 1\nboard {side} {side} {zlib.crc32(b'X' * side * side)}\n"
    text = f"{heading}shape 1 1\nset {'-' * side * side}\nbound {bound}\n"
    certificate.write_bytes(gzip.compress(text.encode()))
    assert check(board, certificate).stdout == f"{bound}\n"


def assert_is_lrat_refutation(stem):
    """By the strict reading: every hint is unit, and the last is violated."""
    header, *lines = stem.with_suffix(".cnf").read_text().splitlines()
    clauses = {i: [int(word) for word in line.split()[:-1]] for i, line in enumerate(lines, 1)}
    variables, count = map(int, header.removeprefix("p cnf ").split())
    assert count == len(clauses) and all(abs(x) <= variables for c in clauses.values() for x in c)
    for line in stem.with_suffix(".lrat").read_text().splitlines():
        number, *words, _ = map(int, line.split())
        lemma, (*units, conflict) = words[: words.index(0)], words[words.index(0) + 1 :]
        false = set(lemma)
        for hint in units:
            (literal,) = set(clauses[hint]) - false
            assert -literal not in false
            false.add(-literal)
        assert false >= set(clauses[conflict]) and number not in clauses
        clauses[number] = lemma
    assert lemma == []


def test_refutations_export_as_dimacs_and_lrat(reference, tmp_path):
    board, certificate, _ = files_of(reference, "dense")
    text = gzip.decompress(certificate.read_bytes()).decode()
    count = len(re.findall("^(core|loss)", text, re.MULTILINE))
    assert count > 3
    check("--export", "all", tmp_path / "each", board, certificate)
    assert len(list(tmp_path.iterdir())) == 2 * count
    for number in range(1, count + 1):
        check("--export", number, tmp_path / "proof", board, certificate)
        assert_is_lrat_refutation(tmp_path / "proof")
        for suffix in (".cnf", ".lrat"):
            alone = (tmp_path / f"proof{suffix}").read_text()
            assert (tmp_path / f"each-{number}{suffix}").read_text() == alone
    past = check("--export", count + 1, tmp_path / "proof", board, certificate, status=2)
    assert f"only {count} refutations" in past.stderr
    nowhere = check("--export", 1, tmp_path / "no/proof", board, certificate, status=3)
    assert "cannot write" in nowhere.stderr

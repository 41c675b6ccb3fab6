"""gridmill-check, as a stranger would use it."""

import gzip
import re
import subprocess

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
    for content in (*cuts, whole[:-6] + bytes([whole[-6] ^ 1]) + whole[-5:]):
        damaged.write_bytes(content)
        result = check(board, damaged, status=1)
        assert result.stdout == "" and str(damaged) in result.stderr


def test_wrong_usage_and_wrong_files_differ(reference, tmp_path):
    board, certificate, _ = files_of(reference, "dense")
    for words in ([], [board], [board] * 4, ["--export", 0, "x", board, certificate], ["-x", "y"]):
        assert "usage" in check(*words, status=2).stderr
    assert "usage" in check("--help").stdout
    assert "No such file" in check(board, tmp_path / "none", status=1).stderr
    assert "Is a directory" in check(tmp_path, certificate, status=1).stderr
    assert "another board" in check(files_of(reference, "wide")[0], certificate, status=1).stderr
    assert check(board, certificate, files_of(reference, "blobs")[2], status=1).stdout == ""


@pytest.mark.parametrize(
    "start, repeated, limit",
    [
        ("group 0\ncore\n", "count 0 0 1\n", "MAX_COUNTS"),
        ("group 0\ncore\ncount 0 0 1\n", "deny -5\n", "MAX_CLAUSES"),
    ],
)
def test_an_endless_certificate_meets_a_limit(tmp_path, start, repeated, limit):
    board = tmp_path / "board"
    board.write_text("1 2\nXX\n")
    heading = "gridmill-certificate 1\nboard 1 2 1443568741\nshape 1 1\nset --\n"
    bomb = tmp_path / "bomb.gz"
    bomb.write_bytes(
        gzip.compress((heading + start).encode()) + gzip.compress(repeated.encode() * 50000) * 1000
    )
    assert limit in check(board, bomb, status=1).stderr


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
    for number in range(1, count + 1):
        check("--export", number, tmp_path / "proof", board, certificate)
        assert_is_lrat_refutation(tmp_path / "proof")
    past = check("--export", count + 1, tmp_path / "proof", board, certificate, status=1)
    assert f"only {count} refutations" in past.stderr
    nowhere = check("--export", 1, tmp_path / "no/proof", board, certificate, status=1)
    assert "cannot write" in nowhere.stderr

"""Certifies and checks the statement's ten boards, and the proved nine from another seed."""

from harness import PROGRAM, SOURCE, Batch, gridmill

OPTIMA = {
    "01_full_table": 110821920,
    "02_tiny_blobs": 239470,
    "03_small_blobs": 260137,
    "04_medium_blobs": 349820,
    "05_medium_dense": 2451247,
    "06_large_sparse": 20350,
    "07_large_blobs": 369235,
    "09_huge_blobs": 359223,
    "10_gigantic": 567636,
}
MOST_BYTES = 30_000_000


def checked(batch, entry):
    """The bound, the score and the verdict, from gridmill-check."""
    files = (batch.outputs / entry[field] for field in ("certificate", "answer"))
    board = batch.inputs / f"azul/{entry['name']}.in"
    return gridmill(board, *files, program=PROGRAM.with_name("gridmill-check")).stdout.splitlines()


def size_of_the_nine(batch):
    return sum((batch.outputs / batch.entry(n)["certificate"]).stat().st_size for n in OPTIMA)


def test_the_ten_boards(tmp_path):
    batch = Batch(SOURCE / "inputs", tmp_path)
    batch.run("azul", "--certify")
    for name, optimum in OPTIMA.items():
        assert checked(batch, batch.entry(name)) == [str(optimum), str(optimum), "optimal"]
    dense = batch.entry("08_large_dense")
    assert checked(batch, dense)[:2] == [str(dense["bound"]), str(dense["score"])]
    assert size_of_the_nine(batch) < MOST_BYTES
    gridmill("verify", "--bounds", *batch.folders)


def test_boards_like_the_nine(tmp_path):
    batch = Batch(tmp_path / "inputs", tmp_path / "outputs")
    gridmill("azul", "generate", "--seed", 1000, "--outputs", batch.inputs / "azul")
    (batch.inputs / "azul/08_large_dense.in").unlink()
    batch.run("azul", "--certify")
    for name in OPTIMA:
        assert checked(batch, batch.entry(name))[2] == "optimal"
    assert size_of_the_nine(batch) < MOST_BYTES

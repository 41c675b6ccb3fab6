"""The commands of docs/walkthrough.md, as they stand there."""

import os
import re
import subprocess

import azul_rules as rules
from harness import DEADLINE, PROGRAM, SOURCE, Batch, environment, write_zip


def test_from_the_official_zip_to_the_upload(reference, solved, tmp_path):
    # The last board reaches its target before it is proved, so that there is a gap to inspect.
    sources = [(reference, "blobs"), (reference, "dense"), (solved.beside("opened"), "four")]
    boards = [rules.with_target(run.board(n), 1, run.entry(n)["score"]) for run, n in sources]
    files = {f"tests/input_{number:02}.txt": text for number, text in enumerate(boards, 1)}
    batch = Batch(write_zip(tmp_path / "tests.zip", files), tmp_path / "outputs")
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/third").write_text(solved.order("four"))

    page = (SOURCE / "docs/walkthrough.md").read_text()
    script = "".join(re.findall(r"^```sh\n(.*?)^```", page, re.MULTILINE | re.DOTALL))
    result = subprocess.run(
        ["bash", "-euc", script],
        cwd=tmp_path,
        env=environment(PATH=f"{PROGRAM.parent}:{os.environ['PATH']}"),
        capture_output=True,
        text=True,
        timeout=DEADLINE,
    )
    assert result.returncode == 0 and "warning" not in result.stderr, result.stderr

    upload = batch.upload()
    assert list(upload) == ["output_01.txt", "output_02.txt", "output_03.txt"]
    for board, order, entry in zip(boards, upload.values(), batch.summary()["azul"]):
        assert rules.score(board, order) == entry["score"] <= entry["bound"]
        assert entry["points"] == 10
    assert batch.summary()["azul"][2]["score"] == solved.entry("four")["score"]
    assert batch.summary()["sokoban"]["points"] == 100

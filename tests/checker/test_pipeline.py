"""gridmill certify, run --certify and verify --bounds."""

import gzip
import json
import shutil
import signal
import subprocess
import zipfile

import pytest
from harness import PROGRAM, Batch, board, gridmill, wait_until

NAMES = ("blobs", "dense", "empty", "wide")


def certify(batch, *words, **options):
    return gridmill("certify", *batch.folders, *words, **options)


def verify_bounds(batch, **options):
    return gridmill("verify", "--bounds", *batch.folders, **options)


def certificate_of(batch, name):
    return batch.outputs / f"azul/certificates/{name}.cert.gz"


def edit_entry(batch, name, **changes):
    summary = batch.summary()
    next(entry for entry in summary["azul"] if entry["name"] == name).update(changes)
    (batch.outputs / "summary.json").write_text(json.dumps(summary))


def program_with_checker(folder, script):
    """A copy of gridmill, with this in place of gridmill-check, or with nothing."""
    program = shutil.copy(PROGRAM, folder)
    if script:
        (folder / "gridmill-check").write_text(f"#!/bin/sh\n{script}\n")
        (folder / "gridmill-check").chmod(0o755)
    return program


def test_every_bound_is_certified(reference, searched):
    assert verify_bounds(reference).stdout.count("certified_bound") == len(NAMES)
    for name in NAMES:
        entry = reference.entry(name)
        assert entry["certified_bound"] == entry["bound"] == searched.entry(name)["bound"]
        assert reference.outputs / entry["certificate"] == certificate_of(reference, name)
        assert "certified_bound" not in searched.entry(name)
    assert b"\ncopy " in gzip.decompress(certificate_of(reference, "blobs").read_bytes())


def test_the_bytes_are_the_same_later_and_on_more_workers(uncertified, reference):
    assert "unchecked" not in certify(uncertified, "--jobs", 5).stdout
    assert uncertified.answers() == reference.answers()
    assert uncertified.jobs_run() == 0
    proofs = (uncertified.outputs / "state/azul.proofs").read_bytes()
    certify(uncertified)
    assert (uncertified.outputs / "state/azul.proofs").read_bytes() == proofs


def test_it_goes_on_from_the_pieces_that_are_whole(uncertified, reference):
    obstacle = uncertified.outputs / "azul/certificates"
    obstacle.write_text("no folder")
    assert "not certified" in certify(uncertified, status=1).stderr
    assert "certified_bound" not in uncertified.entry("dense")
    obstacle.unlink()
    store = uncertified.outputs / "state/azul.proofs"
    whole = store.read_bytes()
    store.write_bytes(whole[:-200] + b"?" * 99)
    certify(uncertified)
    assert store.stat().st_size < 1.5 * len(whole)
    assert uncertified.answers() == reference.answers()


def test_a_signal_stops_it_and_its_checker(uncertified, reference, tmp_path):
    started = tmp_path / "started"
    program = program_with_checker(tmp_path, f"touch '{started}'; exec sleep 300")
    with subprocess.Popen([program, "certify", *uncertified.folders]) as process:
        wait_until(started.exists)
        process.terminate()
        assert process.wait() == 128 + signal.SIGTERM
    assert not any("certified_bound" in entry for entry in uncertified.summary()["azul"])
    certify(uncertified)
    assert uncertified.answers() == reference.answers()


@pytest.mark.parametrize(
    "script, message",
    [
        (None, "gridmill-check: cannot run: No such file"),
        ('echo "gridmill-check: $2:7: untrue" >&2; exit 1', "untrue"),
        ("exit 3", "no verdict"),
        ("echo 5; kill -9 $$", "no verdict"),
    ],
)
def test_nothing_is_certified_without_the_checkers_word(uncertified, tmp_path, script, message):
    program = program_with_checker(tmp_path, script)
    assert message in certify(uncertified, program=program, status=1).stderr
    assert not certificate_of(uncertified, "dense").exists()
    assert "certified_bound" not in uncertified.entry("dense")


def test_a_later_run_keeps_them_without_checking_again(certified, reference, tmp_path):
    result = certified.run("azul", program=program_with_checker(tmp_path, None))
    assert "warning" not in result.stderr
    assert certified.answers() == reference.answers()
    verify_bounds(certified)
    assert certified.entry("dense")["certified_bound"] == reference.entry("dense")["bound"]


def test_one_that_no_longer_fits_is_retired(certified):
    path = certified.inputs / "azul/dense.in"
    path.write_text(board(1, 58, 0.9))
    (certified.inputs / "azul/blobs.in").unlink()
    certificate_of(certified, "wide").write_text("gridmill-certificate 1\n")
    certified.run("azul", "--effort", 0)
    for name in ("dense", "blobs", "wide"):
        assert (certified.outputs / f"retired/azul/certificates/{name}.cert.gz").exists()
    assert not certificate_of(certified, "dense").exists()
    certain = [entry["name"] for entry in certified.summary()["azul"] if "certified_bound" in entry]
    assert certain == ["empty", "wide"]
    certified.verify()


def test_one_from_elsewhere_is_checked_and_counts(reference, tmp_path):
    batch = Batch(reference.inputs, tmp_path)
    shutil.copytree(reference.outputs / "azul/certificates", tmp_path / "azul/certificates")
    batch.run("azul", "--effort", 0)
    entry = batch.entry("dense")
    assert entry["bound"] == entry["certified_bound"] == reference.entry("dense")["bound"]
    verify_bounds(batch)


def test_an_edited_summary_is_not_believed(certified, reference):
    bound = reference.entry("dense")["bound"]
    edit_entry(certified, "dense", certified_bound=bound - 1)
    assert "certified_bound" in certified.verify(status=1).stderr
    certified.run("azul")
    assert certified.entry("dense")["certified_bound"] == bound


def test_verify_wants_a_certificate_for_each_stated_bound(searched, tmp_path):
    assert verify_bounds(searched, status=1).stderr.count("is missing") == len(NAMES)

    batch = Batch(searched.inputs, tmp_path)
    batch.run("azul", "--effort", 0, "--certify")
    weak = batch.entry("dense")
    assert weak["gap"] > 0
    edit_entry(batch, "dense", bound=weak["score"], gap=0, optimal=True)
    assert "but summary.json states" in verify_bounds(batch, status=1).stderr

    batch.run("azul", program=program_with_checker(tmp_path, None))
    assert batch.entry("dense")["certified_bound"] == weak["bound"] > batch.entry("dense")["bound"]
    batch.verify()
    verify_bounds(batch, status=1)
    certify(batch)
    verify_bounds(batch)


def test_verify_checks_those_that_are_there(certified):
    path = certificate_of(certified, "dense")
    text = gzip.decompress(path.read_bytes()).replace(b"\ndeny", b"\n# deny", 1)
    path.write_bytes(gzip.compress(text))
    certificate_of(certified, "wide").unlink()
    errors = certified.verify(status=1).stderr
    assert f"{path}:" in errors and "wide.cert.gz: this certificate is missing" in errors


def test_boards_may_come_in_forms_that_the_checker_does_not_read(tmp_path):
    batch = Batch(tmp_path / "boards.zip", tmp_path / "outputs")
    with zipfile.ZipFile(batch.inputs, "w") as archive:
        archive.writestr("-odd name.in", ("A title\n" + board(2, 9, "0.8,0.9")).encode("utf-16"))
    batch.run("azul", "--certify")
    assert "certified_bound" in verify_bounds(batch).stdout


def test_a_spent_time_limit_does_not_cut_it_short(searched, tmp_path):
    batch = Batch(searched.inputs, tmp_path)
    batch.run("azul", "--certify", "--time-limit", "0.000000001s")
    verify_bounds(batch)


def test_without_a_search_there_is_nothing_to_certify(searched, tmp_path):
    batch = Batch(searched.inputs, tmp_path / "outputs")
    assert "run --certify" in certify(batch, status=1).stderr
    assert not batch.outputs.exists()


def test_the_checker_repeats_for_each_line_until_a_verdict_fails(reference):
    files = (reference.inputs / "azul/dense.in", certificate_of(reference, "dense"))
    checker = {"program": PROGRAM.with_name("gridmill-check"), "input": "\n\n"}
    bound = reference.entry("dense")["bound"]
    assert gridmill("--repeat", *files, **checker).stdout == f"{bound}\n\n" * 3
    assert gridmill("--repeat", files[0], files[0], **checker, status=1).stdout == ""

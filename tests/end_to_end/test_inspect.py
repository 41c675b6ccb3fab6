"""azul inspect."""

import json
from dataclasses import replace

import azul_rules as rules
import journals
import pytest
from harness import gridmill, snapshot


def inspect(batch, *words, name="four", **options):
    path = batch.inputs / f"azul/{name}.in"
    return gridmill("azul", "inspect", path, "--outputs", batch.outputs, *words, **options)


def listed(batch, **options):
    return json.loads(inspect(batch, "--json", **options).stdout)["components"]


@pytest.fixture
def opened(unsolved):
    """Four open components, and before them a lone cell, which is proved at once."""
    rows = unsolved.board("four").splitlines()[1:]
    width = len(rows[0])
    rows = ["X".ljust(width, "."), "." * width, *rows]
    unsolved.put("azul/four.in", f"{len(rows)} {width}\n" + "\n".join(rows) + "\n")
    unsolved.run("azul", "--effort", 0)
    return unsolved


def test_open_components_with_place_size_score_and_bound(opened):
    before = snapshot(opened.outputs)
    found = listed(opened)
    assert snapshot(opened.outputs) == before
    assert sorted(component["index"] for component in found) == [1, 2, 3, 4]
    gaps = [component["bound"] - component["score"] for component in found]
    assert gaps == sorted(gaps, reverse=True) and sum(gaps) == opened.entry("four")["gap"]

    board = opened.board("four")
    for component in found:
        rows, columns = zip(*rules.components(board)[component["index"]])
        assert (component["row"], component["column"]) == (min(rows), min(columns))
        assert component["rows"] == max(rows) - min(rows) + 1
        assert component["columns"] == max(columns) - min(columns) + 1
        assert component["cells"] == len(rows)
        assert component["score"] == rules.scores(board, opened.order("four"))[component["index"]]


def test_the_table_says_the_same(opened):
    text = inspect(opened).stdout
    assert max(map(len, text.splitlines())) <= 80
    for component in listed(opened):
        assert str(component["bound"]) in text.replace(",", "")


def test_a_proved_board_has_none(reference):
    assert listed(reference, name="blobs") == []


def test_given_orders_show(unsolved, solved):
    unsolved.run("azul", "--effort", 0, "--start-from", solved.outputs / "azul/four.out")
    best = rules.scores(solved.board("four"), solved.order("four"))
    found = listed(unsolved)
    assert found and all(component["score"] == best[component["index"]] for component in found)


def test_a_board_is_found_by_content_and_beside_a_live_run(opened):
    expected = listed(opened)
    with opened.live("sokoban", "--time-limit", "1h", "--jobs", 1):
        words = ("azul", "inspect", "-", "--outputs", opened.outputs, "--json")
        printed = gridmill(*words, input=opened.board("four")).stdout
    assert json.loads(printed)["components"] == expected


@pytest.mark.parametrize("index", [0, 3])
def test_a_component_is_extracted_as_a_board(index, opened):
    cells = rules.components(opened.board("four"))[index]
    top, left = map(min, zip(*cells))
    extracted = inspect(opened, "--extract", index).stdout
    assert set(rules.cells_of(extracted)) == {(r - top + 1, c - left + 1) for r, c in cells}
    opened.put("azul/part.in", extracted)
    opened.run("azul", "--effort", 0)
    assert opened.jobs_run() == 0


def test_an_index_past_the_last_is_refused(opened):
    result = inspect(opened, "--extract", 5, status=None)
    assert result.returncode in (1, 2) and result.stdout == "" and "5" in result.stderr


def test_a_folder_without_a_run_is_a_mistake(unsolved):
    assert str(unsolved.outputs) in inspect(unsolved, status=1).stderr
    assert not unsolved.outputs.exists()


def test_the_jobs_of_a_later_step_that_was_cut_short_count(solved, unsolved):
    unsolved.run("azul", "--effort", 0)
    header, records = journals.read(unsolved.journal())
    states = sorted(journals.read(solved.journal())[1], key=lambda record: record.step)
    last = {record.subject: record for record in states if record.kind == "state"}
    jobs = [replace(record, kind="job", round=2, step=30) for record in last.values()]
    unsolved.journal().write_bytes(journals.member(header, records + jobs))
    shown, expected = (json.loads(inspect(run, "--json").stdout) for run in (unsolved, solved))
    assert (shown["score"], shown["bound"]) == (expected["score"], expected["bound"])

"""scripts/check-layers, on small made-up trees."""

import subprocess

import pytest
from harness import SOURCE

SOUND = {
    "include/gridmill/error.h": "#include <stdio.h>",
    "src/base/text.h": "#include <gridmill/error.h>",
    "pipeline/os/files.h": "#include <gridmill/error.h>",
    "pipeline/os/files.c": '#include "os/files.h"',
    "pipeline/os/lock.h": '#include "os/files.h"',
    "pipeline/report/table.h": '#include "os/lock.h"',
    "pipeline/puzzles/toy/toy.c": '#include "report/table.h"\n#include "os/files.h" // a toy',
}


@pytest.mark.parametrize(
    "file, text, fault",
    [
        ("checker/main.c", "#include <zlib.h>", ""),
        ("checker/main.c", "#include <gridmill/error.h>", "main.c:1: checker may not include"),
        ("checker/main.c", '#include "../src/base/text.h"', "may not include src/base/text.h"),
        ("pipeline/os/x.c", '\n#include "report/table.h"', "x.c:2: pipeline/os may not"),
        ("pipeline/engine/x.c", '#include "report/table.h"', "pipeline/engine may not"),
        ("pipeline/cli/x.c", '#include "base/text.h"', "pipeline/cli may not"),
        ("pipeline/os/files.c", '#include "os/lock.h"', "need each other"),
        ("pipeline/report/page.css", "/* TOY */", "page.css:1: only pipeline/puzzles may name"),
        ("pipeline/new/x.c", "", "lies in no layer"),
    ],
)
def test_each_kind_of_fault_is_named(tmp_path, file, text, fault):
    for name, content in {**SOUND, file: text}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(content)
    command = (SOURCE / "scripts/check-layers", tmp_path)
    result = subprocess.run(command, capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (1 if fault else 0, "")
    assert fault in result.stdout

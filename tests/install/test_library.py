"""The installed library, as programs in C, C++ and Python use it."""

import ast
import hashlib
import json
import re
import shlex
import subprocess
import sys

import pytest
from harness import SOURCE, board, environment, gridmill

HEADERS = sorted(path.name for path in SOURCE.glob("include/gridmill/*"))
RELEASED_EXAMPLE_SHA256 = "73e1b4699aca711ff38f1dacae5950c45c6d3297b31145a365a763dccd8f5bdc"
# Proved optimal at once, so every effort gives the same.
BOARD = board(3, 8, "0.55,0.66")


def output_of(*words, **options):
    return subprocess.check_output(words, text=True, **options)


@pytest.fixture(scope="module")
def lib(prefix):
    return next(prefix.rglob("libgridmill.a")).parent


@pytest.fixture(scope="module")
def examples(prefix):
    return prefix / "share/doc/libgridmill-dev/examples"


@pytest.fixture(scope="module")
def standing(tmp_path_factory):
    """The program's score and bound for BOARD."""
    folder = tmp_path_factory.mktemp("standing")
    (folder / "inputs/azul").mkdir(parents=True)
    (folder / "inputs/azul/board.in").write_text(BOARD)
    gridmill("run", "azul", "--effort", 0, cwd=folder)
    (entry,) = json.loads((folder / "outputs/summary.json").read_text())["azul"]
    return entry["score"], entry["bound"]


def pkg_config(lib, *query):
    variables = environment(PKG_CONFIG_PATH=str(lib / "pkgconfig"))
    return shlex.split(output_of("pkg-config", *query, "gridmill", env=variables))


def functions_declared(prefix, source, folder):
    listing = folder / "declarations"
    flags = (f"-I{prefix}/include", "-Werror", "-fsyntax-only", "-aux-info", listing)
    output_of("gcc", *flags, "-xc", "-", input=source)
    return set(re.findall(r"\*/ extern .*?\b(gm_\w+) \(", listing.read_text()))


def names_exported(*words):
    return set(output_of("nm", "--defined-only", "--format=just-symbols", *words).split())


def test_both_libraries_export_the_headers_names_and_no_other(prefix, lib, tmp_path):
    source = "".join(f"#include <gridmill/{header}>\n" for header in HEADERS)
    declared = functions_declared(prefix, source, tmp_path)
    assert names_exported("--dynamic", lib / "libgridmill.so") == declared
    assert names_exported("--extern-only", lib / "libgridmill.a") == declared


def test_every_function_that_the_manual_or_an_example_shows_is_there(lib):
    texts = [SOURCE / "docs/library.md", *SOURCE.glob("examples/*.*")]
    shown = {name for text in texts for name in re.findall(r"\bgm_\w+[a-z]\b", text.read_text())}
    assert len(shown) > 20
    assert shown - {"gm_fail_memory"} <= names_exported("--dynamic", lib / "libgridmill.so")


def test_every_part_tells_the_same_version(prefix, lib):
    version = gridmill("--version").stdout.split()[1]
    assert pkg_config(lib, "--modversion") == [version]
    assert "soname: [libgridmill.so.1]" in output_of("readelf", "-d", lib / "libgridmill.so")
    script = "from ctypes import *; f = CDLL('libgridmill.so.1').gm_version; f.restype = c_char_p"
    assert python(lib, "-c", f"{script}; print(f().decode())") == f"{version}\n"


@pytest.mark.parametrize("header", HEADERS)
@pytest.mark.parametrize("language", ["c -std=c11", "c++ -std=c++11"])
def test_each_header_stands_alone(prefix, header, language):
    flags = ("-Wall", "-Wextra", "-Wpedantic", "-Werror", f"-I{prefix}/include", "-fsyntax-only")
    source = f"#include <gridmill/{header}>\nextern int something;\n"
    output_of("cc", *flags, "-x", *language.split(), "-", input=source)


@pytest.mark.parametrize("compiling, asking", [((), ()), (("-static",), ("--static",))])
def test_the_released_example_builds_unchanged(
    lib, examples, standing, tmp_path, compiling, asking
):
    source, program = examples / "azul_bounds.c", tmp_path / "azul_bounds"
    assert hashlib.sha256(source.read_bytes()).hexdigest() == RELEASED_EXAMPLE_SHA256
    flags = pkg_config(lib, "--cflags", "--libs", *asking)
    output_of("cc", *compiling, source, "-o", program, *flags)
    assert output_of(program, input=BOARD) == "score %d, bound %d\n" % standing


def test_the_examples_build_with_cmake_and_agree_with_the_program(
    prefix, examples, standing, tmp_path
):
    output_of("cmake", "-GNinja", "-S", examples, "-B", tmp_path, f"-DCMAKE_PREFIX_PATH={prefix}")
    output_of("cmake", "--build", tmp_path)
    line = "score %d, bound %d\n" % standing
    order = gridmill("azul", "solve", input=BOARD).stdout
    assert output_of(tmp_path / "azul_solve", input=BOARD) == f"{order}# {line}"
    assert output_of(tmp_path / "azul_deadline", input=BOARD) == line
    assert output_of(tmp_path / "azul_bounds", input=BOARD) == line


def test_the_manual_shows_the_first_example_whole(examples):
    source = (examples / "azul_solve.c").read_text()
    assert source.count("\n") < 30
    assert source in (SOURCE / "docs/library.md").read_text()


def python(lib, *words, **options):
    return output_of(sys.executable, *words, env=environment(LD_LIBRARY_PATH=str(lib)), **options)


def cells_of(text):
    return [tuple(int(word) - 1 for word in line.split()) for line in text.splitlines()]


def test_python_solves_every_puzzle(lib, examples, standing):
    def solve(puzzle, text):
        return ast.literal_eval(python(lib, examples / "solve.py", puzzle, input=text))

    order = cells_of(gridmill("azul", "solve", input=BOARD).stdout)
    assert solve("azul", BOARD) == (order, *standing)
    assert solve("sokoban", (SOURCE / "tests/sokoban/cases/32703.txt").read_text()) == 32703
    case = SOURCE / "tests/checkers/cases/sample"
    path = cells_of(case.with_suffix(".out").read_text())
    assert solve("checkers", case.with_suffix(".in").read_text()) == path


def test_python_gets_the_librarys_message(lib, examples):
    with pytest.raises(subprocess.CalledProcessError) as failure:
        python(lib, examples / "solve.py", "azul", input="1 2\nX?\n", stderr=subprocess.STDOUT)
    assert "RuntimeError: board:2:2: unknown character '?'" in failure.value.output

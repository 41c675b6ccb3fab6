"""What `cmake --install` gives, used from a prefix that has since been moved."""

import json
import re
import shlex
import subprocess

import pytest
from harness import PROGRAM, SOURCE, board, environment, gridmill

COMMANDS = re.findall(r"^  ([a-z]+(?: [a-z]+)?)  ", gridmill("--help").stdout, re.MULTILINE)


def output_of(*words, **options):
    return subprocess.check_output(words, text=True, **options)


def options_of(command):
    """Each long option of a command, and its line of help."""
    text = gridmill(*command.split(), "--help").stdout
    return dict(re.findall(r"^  (?:-., )?(--\S+) \S* +(.*)", text, re.MULTILINE))


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("install")
    output_of("cmake", "--install", PROGRAM.parent, "--prefix", folder / "first")
    return (folder / "first").rename(folder / "moved")


def test_the_program_solves_its_installed_inputs(prefix, tmp_path):
    inputs = ("--inputs", prefix / "share/gridmill/inputs")
    gridmill("run", "checkers", *inputs, program=prefix / "bin/gridmill", cwd=tmp_path)
    assert (tmp_path / "outputs/checkers/example.out").read_text().startswith("8 3\n")
    assert len(list(prefix.glob("share/gridmill/inputs/azul/*.in"))) == 10


def pkg_config(prefix):
    folder = next(prefix.rglob("gridmill.pc")).parent
    query = ("pkg-config", "--cflags", "--libs", "gridmill")
    return shlex.split(output_of(*query, env=environment(PKG_CONFIG_PATH=str(folder))))


def build_with_pkg_config(prefix, examples, folder):
    output_of("cc", examples / "azul_bounds.c", "-o", folder / "azul_bounds", *pkg_config(prefix))


def build_with_find_package(prefix, examples, folder):
    output_of("cmake", "-G", "Ninja", "-S", examples, "-B", folder, f"-DCMAKE_PREFIX_PATH={prefix}")
    output_of("cmake", "--build", folder)


@pytest.mark.parametrize("build", [build_with_pkg_config, build_with_find_package])
def test_the_example_links_and_agrees_with_the_program(prefix, tmp_path, build):
    build(prefix, prefix / "share/doc/libgridmill-dev/examples", tmp_path)
    text = board(3, 8, "0.55,0.66")
    (tmp_path / "inputs/azul").mkdir(parents=True)
    (tmp_path / "inputs/azul/board.in").write_text(text)
    gridmill("run", "azul", "--effort", 0, cwd=tmp_path)
    (entry,) = json.loads((tmp_path / "outputs/summary.json").read_text())["azul"]
    printed = output_of(tmp_path / "azul_bounds", input=text)
    assert printed == f"score {entry['score']}, bound {entry['bound']}\n"


@pytest.mark.parametrize("header", sorted(path.name for path in SOURCE.glob("include/gridmill/*")))
def test_each_header_stands_alone(prefix, header):
    flags = ("-std=c11", "-Wall", "-Wextra", "-Wpedantic", "-Werror", f"-I{prefix}/include")
    output_of("cc", *flags, "-fsyntax-only", "-xc", "-", input=f"#include <gridmill/{header}>\n")


def test_the_man_page_has_every_option_under_its_command(prefix):
    groff = ("groff", "-man", "-ww", "-Tascii", "-P-cbou", "-rLL=300n")
    page = output_of(*groff, prefix / "share/man/man1/gridmill.1", stderr=subprocess.STDOUT)
    assert "warning" not in page
    _, *parts = re.split(r"^   gridmill (.*)\n", page, flags=re.MULTILINE)
    assert parts[::2] == COMMANDS and "azul solve" in COMMANDS
    for command, section in zip(parts[::2], parts[1::2]):
        for name, help in options_of(command).items():
            assert re.search(rf"{name}( \S+)?\s+{re.escape(help)}\n", section)


@pytest.fixture
def complete(prefix, tmp_path):
    """What Tab offers at the end of a line, in a folder that holds one file and one folder."""
    (tmp_path / "a board.in").touch()
    (tmp_path / "a folder").mkdir()
    script = """
        source "$0"
        COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
        _gridmill
        printf '%s\\n' "${COMPREPLY[@]}"
    """
    completion = prefix / "share/bash-completion/completions/gridmill"

    def offers(line):
        words = (prefix / "bin/gridmill", *line.split(" "))
        lines = output_of("bash", "-c", script, completion, *words, cwd=tmp_path).splitlines()
        return sorted(filter(None, lines))

    return offers


def test_completion_offers_every_command_and_option(complete):
    assert complete("") == sorted({command.split()[0] for command in COMMANDS})
    for command in COMMANDS:
        assert command.split()[-1] in complete(command)
        assert complete(f"{command} -") == sorted(options_of(command))


@pytest.mark.parametrize(
    "line, offers",
    [
        ("--v", ["--version"]),
        ("azul s", ["score", "solve"]),
        ("run ", ["azul", "checkers", "sokoban"]),
        ("run azul --fresh s", ["sokoban"]),
        ("run --inputs ", ["a folder"]),
        ("run --inputs = a", ["a folder"]),
        ("run --inputs =", ["a folder"]),
        ("run -j ", []),
        ("merge ", ["a folder"]),
        ("azul solve ", ["a board.in", "a folder"]),
        ("sokoban render -o a", ["a board.in", "a folder"]),
        ("nonsense ", []),
    ],
)
def test_completion_knows_the_kind_of_each_argument(complete, line, offers):
    assert complete(line) == offers

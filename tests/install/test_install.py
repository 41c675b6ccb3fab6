"""What `cmake --install` gives, used from a prefix that has since been moved."""

import gzip
import re
import subprocess

import pytest
from harness import SOURCE, gridmill

COMMANDS = re.findall(r"^  ([a-z]+(?: [a-z]+)?)  ", gridmill("--help").stdout, re.MULTILINE)


def output_of(*words, **options):
    return subprocess.check_output(words, text=True, **options)


def options_of(command):
    """Each long option of a command, and its line of help."""
    text = gridmill(*command.split(), "--help").stdout
    return dict(re.findall(r"^  (?:-., )?(--\S+) \S* +(.*)", text, re.MULTILINE))


def test_the_program_solves_its_installed_inputs(prefix, tmp_path):
    inputs = ("--inputs", prefix / "share/gridmill/inputs")
    gridmill("run", "checkers", *inputs, program=prefix / "bin/gridmill", cwd=tmp_path)
    assert (tmp_path / "outputs/checkers/example.out").read_text().startswith("8 3\n")
    assert len(list(prefix.glob("share/gridmill/inputs/azul/*.in"))) == 10


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def prose_of(page):
    return re.sub(r"^```.*?^```", "", page.read_text(), flags=re.MULTILINE | re.DOTALL)


def test_no_link_in_the_installed_manual_is_dead(prefix):
    pages = sorted((prefix / "share/doc/gridmill").rglob("*.md"))
    assert {page.name for page in SOURCE.glob("docs/*.md")} <= {page.name for page in pages}
    dead = []
    for page in pages:
        for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)" ]+)[)"]', prose_of(page)):
            path, _, anchor = link.partition("#")
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors_of(target)):
                dead.append(f"{page.name}: {link}")
    assert not dead


def man_page(prefix, program):
    groff = ("groff", "-man", "-ww", "-Tascii", "-P-cbou", "-rLL=300n")
    source = gzip.decompress((prefix / f"share/man/man1/{program}.1.gz").read_bytes()).decode()
    page = output_of(*groff, input=source, stderr=subprocess.STDOUT)
    assert "warning" not in page
    return page


def test_the_checker_is_installed_with_a_man_page_of_its_options(prefix):
    options = set(re.findall(r"--[a-z]+", output_of(prefix / "bin/gridmill-check", "--help")))
    described = re.findall(r"^ +(--[a-z]+)", man_page(prefix, "gridmill-check"), re.MULTILINE)
    assert options and options == set(described)


def test_the_checker_s_man_page_has_its_exit_statuses(prefix):
    _, told = output_of(prefix / "bin/gridmill-check", "--help").split("Exit status:")
    described = re.findall(r"^ +(\d)  ", man_page(prefix, "gridmill-check"), re.MULTILINE)
    assert described and described == re.findall(r"\d", told)


def test_the_man_page_has_every_option_under_its_command(prefix):
    page = man_page(prefix, "gridmill")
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
        ("run --inputs ", ["a board.in", "a folder"]),
        ("run --inputs = a", ["a board.in", "a folder"]),
        ("run --inputs =", ["a board.in", "a folder"]),
        ("run --outputs ", ["a folder"]),
        ("run -j ", []),
        ("merge ", ["a folder"]),
        ("azul solve ", ["a board.in", "a folder"]),
        ("sokoban render -o a", ["a board.in", "a folder"]),
        ("nonsense ", []),
    ],
)
def test_completion_knows_the_kind_of_each_argument(complete, line, offers):
    assert complete(line) == offers

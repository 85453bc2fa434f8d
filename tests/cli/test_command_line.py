"""Help, mistakes, the man page and completion."""

import os
import pty
import re
import subprocess

import pytest

from conftest import BUILD

COMMANDS = "rate report compare analyze build check merge mine match play move uci calibrate suites"
COMMANDS += " positions score"


@pytest.mark.parametrize("command", COMMANDS.split())
def test_help_is_short_and_opens_with_examples(sts, command):
    assert f"\n  {command} " in sts("--help").stdout
    lines = sts(command, "--help").stdout.splitlines()
    assert lines[0] == "Examples:"
    assert len(lines) <= 105
    assert max(map(len, lines)) <= 100
    flags = [found[1] for line in lines if (found := re.match(r"  (?:-., )?(--[\w-]+)", line))]
    assert len(flags) == len(set(flags))


def groups_of(sts, command):
    """The options that the help describes under each heading."""
    blocks = (block.partition(":\n") for block in sts(command, "--help").stdout.split("\n\n"))
    groups = [(head, re.findall(r"^  (?:-., )?(--[\w-]+)", rest, re.M)) for head, _, rest in blocks]
    return [group for group in groups if group[1]]


@pytest.mark.parametrize("command", COMMANDS.split()[:-1])
def test_help_puts_a_handful_of_options_first_and_groups_the_rest(sts, command):
    groups = groups_of(sts, command)
    headings = [heading for heading, _ in groups]
    assert headings == ["Options"] or headings[0] == "Common options"
    assert len(set(headings)) == len(headings)
    assert "Other options" not in headings
    assert max(len(flags) for _, flags in groups) <= 10
    assert len(groups[0][1]) <= 8
    completion = re.search(rf"\[{command}\]='(.*)'", sts("--bash-completion").stdout)[1]
    shown = re.findall(r"--[\w-]+", sts(command, "--help").stdout)
    assert set(re.findall(r"--[\w-]+", completion)) - {"--help"} <= set(shown)


@pytest.mark.parametrize(
    ("command", "option", "other"),
    [
        ("rate", "--st", "--movetime"),
        ("rate", "--tc", "--movetime"),
        ("rate", "--log", "--log-file"),
        ("rate", "--max-total-tokens", "--max-cost"),
        ("match", "--random-plies", "--openings"),
        ("analyze", "--move-time-sec", "--movetime"),
        ("analyze", "--engine-option", "--option"),
    ],
)
def test_help_points_from_an_option_to_the_one_it_overlaps(sts, command, option, other):
    assert re.search(rf"^  {option} .* {other}\b", sts(command, "--help").stdout, re.M)


@pytest.mark.parametrize(
    ("words", "promise"),
    [
        ("rate -e stockfish --nodes 9", "engine gets {} positions"),
        ("rate -e llm:vllm/x", "others {} of"),
        ("compare -e stockfish -e stockfish", "Engines answer {} positions"),
    ],
)
def test_help_gives_the_default_size(sts, words, promise):
    size = sts.json(*words.split(), "--dry-run")["positions"]
    assert promise.format(size) in sts(words.split()[0], "--help").stdout


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("analyse", "Did you mean analyze?"),
        ("-e random --movtime 5", "Did you mean --movetime?"),
        ("-e random --nodes many", "--nodes takes a whole number"),
        ("-e random -j 0", "--jobs takes a whole number from 1"),
        ("-e random --proto usi", "uci|wb"),
        ("-e random --shard 3/2", "I from 1 to N"),
        ("-e random suite.epd", "unexpected 'suite.epd'"),
        ("-e random --csv no/such/folder.csv", "cannot write"),
        ("-e", "Missing argument"),
        ("-e random --resume=false", "--resume takes no value"),
        ("-e random -- --json", "unexpected '--json'"),
        ("-e random -=x", "unknown option"),
    ],
)
def test_a_mistake_gets_advice(sts, words, message):
    done = sts(*words.split(), status=2)
    assert message in done.stderr
    assert done.stdout == ""


def test_player_options_belong_to_the_engine_before_them(sts, mock):
    players = ("--nodes", 7, "--name", "all", "-e", mock(), "-e", mock(), "--nodes", 9)
    sts("match", *players, "--name", "last", "--games", 2, "--out", "run")
    header = (sts.folder / "run").read_text().splitlines()[0]
    assert re.findall(r'"nodes":(\d+)', header) == ["7", "9"]


def test_a_value_may_touch_its_letter(sts, own_suite):
    report = sts.json(f"-f{own_suite}", "-j=3", "-erandom", "--name", "-j4")
    assert (report["jobs"], report["player"]["name"]) == (3, "-j4")


def test_version(sts):
    assert re.fullmatch(r"sts_rating \d+\.\d+\.\d+\n", sts("--version").stdout)


@pytest.mark.parametrize(("environment", "colored"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_no_color(sts, environment, colored):
    controller, terminal = pty.openpty()
    sts("nonsense", stderr=terminal, env=environment, status=2)
    shown = os.read(controller, 1000)
    os.close(terminal)
    os.close(controller)
    assert (b"\033[" in shown) == colored


def test_the_man_page_has_every_option(sts):
    groff = ["groff", "-man", "-ww", "-Tascii", "-P-cbou", "-rLL=200n"]
    page = subprocess.run(groff, input=sts("--man-page").stdout, capture_output=True, text=True)
    assert page.stderr == ""
    for command in COMMANDS.split():
        for flag in re.findall(r"^  (?:-., )?(--[\w-]+)", sts(command, "--help").stdout, re.M):
            assert flag in page.stdout


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("ana", "analyze"),
        ("--movet", "--movetime"),
        ("merge --pa", "--partial"),
        ("--proto w", "wb"),
    ],
)
def test_completion(sts, typed, offered):
    ask = f"COMP_WORDS=(sts_rating {typed}); COMP_CWORD={len(typed.split())}; _sts_rating"
    script = f'{sts("--bash-completion").stdout}\n{ask}; echo "${{COMPREPLY[*]}}"'
    assert subprocess.check_output(["bash", "-c", script], text=True).strip() == offered


@pytest.mark.unsanitized
def test_an_installed_copy_stands_alone(sts):
    install = ["meson", "install", "-C", BUILD, "--no-rebuild", "--destdir", sts.folder / "root"]
    subprocess.run(install, check=True, capture_output=True)
    installed = {path.name: path for path in (sts.folder / "root").rglob("*") if path.is_file()}
    assert {"sts_rating.1", "sts_rating.bash", "LICENSE", "rating.md"} <= set(installed)
    sts.path = installed["sts_rating"]
    assert sts.json("-e", "stockfish", "--nodes", 100, "--limit", 30)["rating"]["elo"] > 1000

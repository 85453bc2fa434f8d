"""How suite files are read: every form that people write, and the public files by python-chess."""

import csv
import gzip
import json
import re
import subprocess
from collections import Counter

import chess
import pytest

from conftest import BUILD

START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -"
ENDING = "4k3/P7/8/8/8/8/8/R3K2R w KQ -"
TWO_MATES = "6k1/p4ppp/8/8/8/8/8/2RR2K1 b - - 0 30"
LICHESS = "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl"
PUZZLES = [
    f"aaaaa,{TWO_MATES},a7a6 c1c8,612,80,90,10,backRankMate endgame mate mateIn1,u",
    f"bbbbb,{START} 0 1,e2e4 e7e5 g1f3 b8c6,1850,80,90,10,opening fork short,u",
]


@pytest.fixture
def read(sts):
    """Reads a path, or text saved under `name`; gives the suite and its positions, or the error."""

    def run(source, *selection, name="my.epd", ok=True):
        if isinstance(source, str | bytes):
            (sts.folder / name).write_bytes(source.encode() if isinstance(source, str) else source)
            source = name
        command = [BUILD / "tests" / "dump_suite", source, *map(str, selection)]
        done = subprocess.run(command, cwd=sts.folder, env=sts.env, capture_output=True, text=True)
        assert done.returncode == (0 if ok else 2), done.stderr
        if not ok:
            return done.stderr
        suite, *items = map(json.loads, done.stdout.splitlines())
        return suite, items

    return run


@pytest.mark.parametrize(
    ("line", "table"),
    [
        (f"{START} bm e4", {"e2e4": 1}),
        (f"{START} bm 1.e4 1. d4;", {"e2e4": 1, "d2d4": 1}),
        (f"{START} moves e2e4; bm 1...e5", {"e7e5": 1}),
        (f"{START}; BM e2e4, Ng1f3! ; id x", {"e2e4": 1, "g1f3": 1}),
        (f"{START} - bm Nf3 c4;", {"g1f3": 1, "c2c4": 1}),
        (f"{START} bm c3 c4 dm 26", {"c2c3": 1, "c2c4": 1}),
        (f'{START} dm 26 bm c4 c3 "or bm d4; e4"', {"c2c4": 1}),
        (f'{START} id "a;b" bm d4; I am sure of it', {"d2d4": 1}),
        (f"{START} am f3; bm e4;", {"e2e4": 1}),
        (f"{ENDING} bm a8 = B 0-0 Rh8 + ;", {"a7a8b": 1, "e1g1": 1, "h1h8": 1}),
        (f"{ENDING} bm a8N;", {"a7a8n": 1}),
        (f'{ENDING} c0 "a8=Q+=10, a8=R = 7";', {"a7a8q": 10, "a7a8r": 7}),
        (f'{START} c8 "10 3"; c9 "e2e4 d2d4"; Ae "X";', {"e2e4": 10, "d2d4": 3}),
        (f"{START} c0 e4=10, d4=3", {"e2e4": 10, "d2d4": 3}),
        (f'{START} c7 "e4 d4"; c8 "10 3";', {"e2e4": 10, "d2d4": 3}),
        (f'{START} c0 "scores are: e4=9, d4=5 c4=2";', {"e2e4": 9, "d2d4": 5, "c2c4": 2}),
        (f'{START} c0 "e4=9, e5=8, d4=2, e4=1";', {"e2e4": 9, "d2d4": 2}),
        (f'{START} bm e4; c0 "d4=7";', {"d2d4": 7, "e2e4": 7}),
        (f'{START} bm e4; c0 "see x.org/?tid=18253 diff=9 h7=3";', {"e2e4": 1}),
        (f'{START} c0 "e4=9d4=5;c4=2 (by hand)";', {"e2e4": 9, "d2d4": 5, "c2c4": 2}),
        (f'{START} bm e4; c0 "e4=+0.35, d4=0.2";', {"e2e4": 1}),
        (f"{START} moves e2e4 e7e5; bm Nf3", {"g1f3": 1}),
        (f"{ENDING} bm O–O ♖h8† a8=♕ #9", {"e1g1": 1, "h1h8": 1, "a7a8q": 1}),
        (f'{START}\u202fid "a";\u200b c0 „e4=10,\u2009d2–d4=3“', {"e2e4": 10, "d2d4": 3}),
        (f"My suite, 1/2/2024\n{ENDING.replace('KQ', 'HA')} bm O-O", {"e1g1": 1}),
        (f'{START} bm e4; c8 "a remark"; c9 "another";', {"e2e4": 1}),
    ],
)
def test_solutions(read, line, table):
    assert read(line)[1][0]["table"] == table


def test_a_line_copied_from_a_web_page_reads_as_the_plain_one(read):
    plain = f'{START} bm e4; id "a b"; c0 "e4=10, d4=3";'
    copied = f"{START[:-1]}– bm e4; id “a b”; c0 “e4=10, d4=3”;".replace(" ", "\xa0")
    (item,) = read(f"```epd\n{copied}\n```\n")[1]
    assert item == read(plain)[1][0]
    assert read(f'{START} bm e4; id "the “old” – one";')[1][0]["id"] == "the “old” – one"


def test_moves_to_avoid_and_lines_without_a_table_use_the_top_points(read):
    _, items = read(f'{START} am f3 g4;\n{START} bm d4;\n{START} c0 "e4=10";')
    assert (items[0]["table"], items[0]["unlisted"]) == ({"f2f3": 0, "g2g4": 0}, 10)
    assert items[1]["table"] == {"d2d4": 10}
    assert [item["id"] for item in items] == ["my.1", "my.2", "my.3"]


def test_clocks_stay_and_impossible_castling_goes(read):
    _, items = read(f"{START} 3 9 bm e4\n4k3/8/8/8/8/8/8/4K2R w KQk - bm O-O; hmvc 7; fmvn 40;")
    assert [item["fen"].split(" ", 2)[2] for item in items] == ["KQkq - 3 9", "K - 7 40"]


@pytest.mark.parametrize("end", ["\r\n", "\r", "\0\n", "\n\n# a comment\n", " \t\n"])
def test_line_ends_and_spelling_do_not_change_the_suite(read, end):
    clean = read(f'{START} bm e4; id "a.1";\n{ENDING} bm O-O; id "a.2";\n')
    saved = f'\ufeff{START} 0 1 id a.1; bm e2e4{end}{ENDING}\tbm 0-0; id "a.2"'
    assert read(saved, name="other.txt") == clean


def test_the_digest_sees_every_part_of_a_line(read):
    line = f'{START} id "a.1"; c0 "e4=10, d4=5";'
    edits = [("", ""), ("a.1", "a.2"), ("=5", "=6"), ("d4", "c4"), ("KQ", "K"), (" -", " - 0 2")]
    assert len({read(line.replace(*edit))[0]["digest"] for edit in edits}) == len(edits)


def test_themes(read):
    themes = {
        "STS(v2.2) Open Files and Diagonals.001": "STS2",
        "STS(v7.0) Simplification.001": "STS7",
        "STS(v10.0) Simplification.001": "STS10",
        "STS(4.0) Square Vacancy.001": "STS4",
        "STS: Knight Outposts/Repositioning.001": "STS3",
        "Undermine.001": "STS1",
        "Club(v7.1) Offer of Simplification.001": "STS7",
        "Club(v1.0) Tactics.001": "Club(v1.0) Tactics",
        "WAC.001": "WAC",
        "17": "my",
    }
    _, items = read("".join(f'{START} bm e4; id "{name}";\n' for name in themes))
    assert {item["id"]: item["theme"] for item in items} == themes


def test_ids_that_name_games_make_no_themes(read):
    _, items = read("".join(f'{START} bm e4; id "A-{rival} 1990";\n' for rival in "BCDEFGH"))
    assert {item["theme"] for item in items} == {"my"}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (f"{START} bm e4;\r\n\r\n{START} bm e5;\r\n", "my.epd:3: bm 'e5' is illegal"),
        (f"{ENDING} bm a8;", "my.epd:1: bm 'a8' is ambiguous"),
        (f"{START} bm e4 Nf9;", "'Nf9' is not a move"),
        (f'{START} id "x";', "no solution"),
        (f'{START} bm e4; c0 "e4=0";', "no solution"),
        ("7k/8/6K1/8/8/8/8/1R6 b - - am Kg8;", "no solution"),
        (f"{START} bm e4; am e4;", "both bm and am"),
        (f'{START} c8 "10 5"; c9 "e2e4";', "differ in length"),
        (f'{START} c8 "10 2.5"; c9 "e2e4 d2d4";', "whole numbers"),
        (f'{START} c0 "e4=1000001, d4=5";', "my.epd:1: c0 gives e4 '1000001'"),
        (f'{START} bm e4; c0 "e4=1000001";', "whole numbers"),
        (f'{START} c0 "e4=-1, d4=5";', "whole numbers"),
        (f'{START} c0 "e4=2.5, d4=5";', "whole numbers"),
        (f'{START} c0 "e4=1,000, d4=5";', "c0 holds '000'"),
        (f'{START} c0 "e4=10, d4 5";', "c0 holds 'd4'"),
        (f'{START} bm e4; c8 "x 5"; c9 "e2e4 d2d4";', "whole numbers"),
        (f"{START} bm #0;", "no move earns points by bm, am, dm or a table"),
        (f"x{START[1:]} bm e4;\n{START} bm e4;", "my.epd:1: 'xnbqkbnr"),
        ("rkr5/8/8/8/8/8/8/RKR5 w KQkq - bm Ra2;", "Chess960"),
        (f"input,target\n{START} 0 1 e4,d4", "unexpected 'e4'"),
        ("8/8/8/8/8/8/8/4K3 w - - bm Ke2;", "impossible position"),
        ("7k/5Q2/6K1/8/8/8/8/8 b - - am Kg8;", "no legal move"),
        ("", "no usable position"),
        pytest.param("x\n" * 100001, "more than 100000 unusable lines", id="junk"),
        pytest.param("x" * 70000, "longer than 64 KiB", id="long"),
        pytest.param(gzip.compress(START.encode()), "compressed", id="gzip"),
        pytest.param(START.encode("utf-16"), "UTF-16", id="utf-16"),
        pytest.param(START.encode("utf-16-be"), "UTF-16", id="utf-16-be"),
        (f"{LICHESS}\nx,{START},e2e4 e2e4,1,,,,,", "my.epd:2: move 2 of Moves: 'e2e4' is illegal"),
        (f"{LICHESS}\nx,{START},e2e4,1,,,,,", "start with the opponent's"),
        (f'{LICHESS}\n{PUZZLES[0]}\n{PUZZLES[1]},"open\n', "my.epd:3: a quote is never closed"),
        (f"fen,best\n{START},e4,1", "no puzzle header"),
    ],
)
def test_unusable_files_name_the_cause(read, content, cause):
    assert cause in read(content, ok=False)


def test_lichess_puzzles(read):
    mate, line = read("\n".join([LICHESS, *PUZZLES]))[1]
    assert mate["fen"] == "6k1/5ppp/p7/8/8/8/8/2RR2K1 w - - 0 31"
    assert (mate["table"], mate["theme"], mate["rating"]) == ({"c1c8": 1, "d1d8": 1}, "mate", 612)
    assert (line["solution"], line["theme"]) == (["e7e5", "g1f3", "b8c6"], "fork")


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(PUZZLES),
        "\n".join(["```csv", LICHESS, *PUZZLES, "```"]).replace(" - ", " – "),
        "\n".join([LICHESS, *PUZZLES]).replace(" ", "\u00a0"),
        "\r\n".join(["\ufeffMy puzzles, 2024", "", LICHESS.upper(), *PUZZLES, ",,,"]),
        "\n".join([LICHESS, *PUZZLES]).replace(",", ";").replace("1850", "1.850,00"),
        "\r".join([LICHESS, *PUZZLES]).replace(",", "\t").replace("1850", "1,850"),
        "\n".join([LICHESS, PUZZLES[0], LICHESS, PUZZLES[1]]).replace(",", " , "),
    ],
)
def test_puzzle_files_as_people_save_them(read, text):
    assert read(text) == read("\n".join([LICHESS, *PUZZLES]))


def test_epoch_puzzles(read):
    _, items = read(f"target,input,id\ng1f3,{START} 0 1,p1\nO-O,{ENDING} 0 1,\n", name="epoch.csv")
    found = [(item["id"], item["table"]) for item in items]
    assert found == [("p1", {"g1f3": 1}), ("epoch.2", {"e1g1": 1})]


def test_a_limit_is_exact_even_nested_and_blind_to_order(read):
    sizes = {"few": 3, "some": 2000, "many": 4000}
    lines = [f'{START} bm e4; id "{t}.{n}";\n' for t, size in sizes.items() for n in range(size)]

    def ids(source, limit, seed=1):
        return [item["id"] for item in read("".join(source), limit, seed)[1]]

    chosen = ids(lines, 23)
    assert Counter(name.split(".")[0] for name in chosen) == {"few": 3, "some": 10, "many": 10}
    assert set(ids(lines, 4)) < set(chosen) < set(ids(lines, 3000))
    assert ids(lines[::-1], 23) == chosen[::-1]
    assert ids(lines, 23, seed=2) != chosen


@pytest.mark.parametrize("groups", [3, 150])
def test_a_long_file_is_the_same_suite_with_a_limit(read, groups):
    """Only its last lines show whether the ids name themes, and what the top points are."""
    lines = [f'{START} bm e4; id "g{n % 3}x.{n}";\n' for n in range(10100)]
    lines += [f'{START} c0 "e4=7"; id "g{n}x.{n}";\n' for n in range(groups)]
    (whole, items), (selected, sample) = read("".join(lines)), read("".join(lines), 6)
    assert selected == whole
    assert len(sample) == 6 and all(item in items for item in sample)
    assert {item["theme"] for item in sample} == ({"g0x", "g1x", "g2x"} if groups == 3 else {"my"})
    assert sample[0]["max_points"] == 7


MATE_IN_ONE = "6k1/5ppp/8/8/8/8/8/3R2K1 w - -"
MATE_IN_TWO = "7k/8/5K2/8/8/8/8/R7 w - -"


@pytest.mark.parametrize(
    ("line", "warning"),
    [
        (f"{MATE_IN_ONE} bm Rd8#; dm 1;", None),
        (f"{MATE_IN_TWO} bm Kg6; dm 2;", None),
        (f"{START} bm e4; dm 26;", None),
        (f"{START} bm e4; dm 1;", "bm e4 does not mate in 1"),
        (f"{MATE_IN_ONE} bm Rd7 #1;", "bm Rd7 does not mate in 1"),
        (f"{MATE_IN_TWO} bm Ra7; dm 2;", "bm Ra7 does not mate in 2"),
        (f"{MATE_IN_ONE} bm Rd8#; dm 4;", "there is a mate in 1"),
        (f"{START} bm e4; dm -1;", "can be avoided"),
        (f"{START} bm e4; dm soon;", "no number"),
        (f"{START} bm e4; d4;", "passed over 'd4'"),
        (f"{START} bm e4; hmvc -1;", "passed over 'hmvc -1'"),
        (f"{START} bm e4; {ENDING} bm O-O;", "passed over '4k3/P7"),
        (f'{START} c0 "e4=10" d4=5;', "passed over 'd4=5'"),
        (f'{START} c0 "e4=10, e9=5";', "'e9' is not a move"),
    ],
)
def test_what_is_false_or_passed_over_is_warned_of(sts, line, warning):
    said = sts("-e", "random", "-f", "-", stdin=line).stderr
    assert (warning in said) if warning else ("warning" not in said)


def test_a_distance_to_mate_is_analysed_and_kept(sts):
    (sts.folder / "m.epd").write_text(f"{MATE_IN_ONE} bm #1;\n7k/8/6K1/8/8/8/8/R7 b - - bm #-1;\n")
    done = sts("analyze", "-e", "stockfish", "--depth", 2, "-f", "m.epd", "--out", "a")
    assert len(sts.records("a")) == 2 and "dm" not in done.stderr
    sts("build", "a", "-f", "m.epd", "-o", "b.epd")
    built = (sts.folder / "b.epd").read_text()
    assert re.findall(r"bm (\S+);.* dm (\S+);", built) == [("Rd8#", "1"), ("Kg8", "-1")]


def test_published_suites_share_their_sample_and_are_known_when_saved_again(read, data):
    paths = [data / "sts" / f"STS1-STS15_LAN_v{version}.epd" for version in (3, 4, 5, 6)]
    samples = [read(path.read_text().replace("\n", "\r\n"), 31, 5) for path in paths]
    assert [suite["published_as"] for suite, _ in samples] == [f"sts-v{v}" for v in (3, 4, 5, 6)]
    assert len({tuple(item["id"] for item in items) for _, items in samples[:3]}) == 1


def operands(line, opcode):
    found = re.search(rf'(?:^|[ ;]){opcode} +(?:"([^"]*)"|([^;]*))', line)
    return (found[1] or found[2]).strip() if found else ""


def read_by_python_chess(line):
    """The FEN, id and table of an EPD line, with None for the top points; None if impossible."""
    fen = re.match(r"\S+ \S+ \S+ [^ ;]+( \d+ \d+)?", line)[0]
    fields = fen.split()
    fields[2] = "".join(sorted(set(fields[2])))  # python-chess refuses a repeated letter
    board, table = chess.Board(" ".join(fields)), {}
    board.castling_rights = board.clean_castling_rights()
    if not board.is_valid():
        return None
    pairs = zip(operands(line, "c9").split(), operands(line, "c8").split(), strict=True)
    for text, points in list(pairs) or re.findall(r"([^ ,]+?)=(\d+)", operands(line, "c0")):
        try:
            table.setdefault(board.parse_san(text).uci(), int(points))
        except ValueError:
            continue
    for text in re.sub(r"[+!]", "", operands(line, "bm")).split():
        table.setdefault(board.parse_san(text).uci(), None)
    table = table or {board.parse_san(text).uci(): 0 for text in operands(line, "am").split()}
    return board.fen(), operands(line, "id"), table


def test_public_epd_files_agree_with_python_chess(read, data):
    paths = [*data.glob("suites/*.epd"), *data.glob("sts/*.epd")]
    assert paths
    for path in paths:
        lines = [line for line in re.split("[\n\0]", path.read_text()) if line.strip()]
        usable = [(line, found) for line in lines if (found := read_by_python_chess(line))]
        if len(usable) < len(lines):
            assert f"has {len(lines) - len(usable)} unusable" in read(path, ok=False)
        _, items = read("\n".join(line for line, _ in usable) if len(usable) < len(lines) else path)
        top = max(points or 1 for _, found in usable for points in found[2].values())
        for item, (line, (fen, name, table)) in zip(items, usable, strict=True):
            expected = {move: top if points is None else points for move, points in table.items()}
            assert (item["fen"], item["table"], item["max_points"]) == (fen, expected, top), line
            assert item["id"] == name or not name


def test_public_puzzles_agree_with_python_chess(read, data):
    path = data / "suites" / "lichess-puzzles.csv"
    rows = csv.DictReader(path.read_text().splitlines())
    for item, row in zip(read(path)[1], rows, strict=True):
        board, (first, *solution) = chess.Board(row["FEN"]), row["Moves"].split()
        board.push_uci(first)
        mates = {move.uci() for move in board.legal_moves if board.san(move).endswith("#")}
        assert (item["id"], item["fen"], item["tags"]) == (
            row["PuzzleId"],
            board.fen(),
            row["Themes"],
        )
        assert (item["solution"], item["rating"]) == (solution, int(row["Rating"]))
        assert set(item["table"]) == mates | {solution[0]}


@pytest.mark.parametrize("name", ["sheet.csv", "sheet.epd"])
def test_lines_saved_from_a_spreadsheet_read_as_plain_ones(sts, own_suite, name):
    lines = own_suite.read_text().splitlines()
    cells = "".join('"' + line.replace('"', '""') + '",\r\n' for line in lines)
    (sts.folder / name).write_text(cells)
    assert sts.json("check", name)["digest"] == sts.json("check", own_suite)["digest"]


@pytest.mark.parametrize(
    ("comment", "count"), [("Kd2:10, e4:2", 1), ("Kd2(10)", 1), ("at 9:30", 0)]
)
def test_a_table_with_other_signs_gets_a_warning(sts, comment, count):
    (sts.folder / "a.epd").write_text(f'4k3/8/8/8/8/8/4P3/4K3 w - - bm Kd2; c0 "{comment}";\n')
    assert [each["kind"] for each in sts.json("check", "a.epd")["warnings"]] == [
        "bad_table"
    ] * count

"""The games CSV, written and read."""

import csv
import json

import pytest

from pgn_games import read_games, sans

ROWS = [
    ["player_one", "player_two", "result", "player_one_score", "number_of_moves"]
    + ["player_two_illegal_moves", "player_two_failed_to_find_legal_move", "transcript"],
    ["a", "b", "1-0", "1", "10", "5", "True", "1. e4"],
    ["b", "a", "0-1", "0", "2", "0", "False", "1. f3 e5\n2. g4 Qh4#"],
    ["a", "b", "1/2-1/2", "1/2", "30", "1", "False", "1. Ke4"],
    ["a", "b", "*", "", "3", "0", "False", ""],
]


def save(sts, rows, start="", **dialect):
    with (sts.folder / "g.csv").open("w", newline="") as file:
        file.write(start)
        csv.writer(file, **dialect).writerows(rows)
    return "g.csv"


def changed(row, column, text):
    rows = [list(cells) for cells in ROWS]
    rows[row][column] = text
    return rows


def test_the_published_games_give_the_published_figures(sts, data):
    source = data / "games" / "games.csv"
    summary = sts.json("report", source, "--csv", "again.csv", "--pgn", "g.pgn")
    white = summary["players"][0]["white"]
    # Published are 167 games and 8,230 moves with White. Two, of 15 and 24 moves, are repeats.
    assert (summary["players"][0]["name"], white["games"]) == ("gpt-3.5-turbo-instruct", 165)
    figures = [round(white["length"][key], 2) for key in ("total", "min", "median", "max", "stdev")]
    assert figures == [8230 - 15 - 24, 15, 45, 147, 21.8]
    assert (summary["endings"]["forfeit"], summary["endings"]["resignation"]) == (143 - 5, 5)
    assert next((sts.folder / "again.csv").open()) == next(source.open())
    assert sts.json("report", "again.csv") == summary | {"repeats": 0}


def test_a_matchs_csv_gives_the_summary_of_its_run_file(sts):
    names = ['=HYPERLINK("x")', 'b";\\ {é}\x1b[2J']
    players = ("-e", "random", "--name", names[0], "-e", "random", "--name", names[1])
    outputs = ("--csv", "g.csv", "--pgn", "g.pgn")
    text = sts("match", *players, "--games", 15, "--random-plies", 3, *outputs).stdout
    assert sts("report", "g.csv").stdout == text.replace("Conditions: 3 random plies\n", "")
    assert "7 opening pairs" in text and "\x1b" not in text
    rows = list(csv.DictReader((sts.folder / "g.csv").open()))
    assert rows[0]["player_one"] == "'" + names[0]
    assert not [cell for row in rows for cell in row.values() if cell.startswith("=")]
    lengths = [(len(sans(game)) + 1) // 2 for game in read_games(sts.folder / "g.pgn")]
    assert [int(row["number_of_moves"]) for row in rows] == lengths


def test_spreadsheet_habits_change_nothing(sts):
    clean = sts.json("report", save(sts, ROWS))
    pairing = clean["pairings"][0]
    assert (pairing["wins"], pairing["draws"], round(pairing["elo"])) == (2, 1, 280)
    assert {name for name, count in clean["endings"].items() if count} == {
        "forfeit",
        "checkmate",
        "unknown",
    }
    assert (clean["players"][1]["illegal_moves"], clean["length"]["median"]) == (6, 10)
    titled = [[title.replace("_", " ").title() for title in ROWS[0]], [], *ROWS[1:]]
    assert sts.json("report", save(sts, titled, "\ufeffMy games\r\n", delimiter=";")) == clean
    for rows in (
        [row[::-1] for row in ROWS],
        ROWS[:2] + ROWS[:1] + ROWS[2:],
        changed(1, 2, "Jan-00"),
        changed(1, 6, "TRUE"),
        changed(1, 4, "10,0"),
    ):
        assert sts.json("report", save(sts, rows)) == clean


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (changed(1, 4, "ten"), "g.csv:2: number_of_moves must be"),
        (changed(1, 4, "1,000"), "g.csv:2: number_of_moves must be"),
        (changed(1, 6, "maybe"), "must be True or False"),
        (changed(1, 0, ""), "the player_one cell is empty"),
        (changed(4, 2, "won"), "g.csv:6: result must be"),
        ([ROWS[0], ROWS[1] + ["x"]], "more cells"),
        (ROWS[1:], "result,player_one,player_two"),
    ],
)
def test_a_bad_cell_is_named(sts, rows, cause):
    assert cause in sts("report", save(sts, rows), status=2).stderr


def test_commas_within_long_transcripts_are_no_separators(sts):
    rows = changed(1, 7, "".join(f'[Note{n} "a, b"]\n' for n in range(9)) + "1. e4")
    assert sts.json("report", save(sts, rows, delimiter=";")) == sts.json("report", save(sts, ROWS))


def test_a_transcript_that_cannot_be_read_is_named(sts):
    said = sts("report", save(sts, ROWS)).stderr
    assert "g.csv:5: the result counts, but the transcript is left out: 'Ke4' is illegal" in said


def test_the_source_is_not_overwritten(sts):
    before = (sts.folder / save(sts, ROWS)).read_bytes()
    sts("report", "g.csv", "--csv", "./g.csv", status=2)
    assert (sts.folder / "g.csv").read_bytes() == before


def test_a_run_file_with_sorted_keys_is_not_taken_for_a_csv(sts):
    summary = sts.json("match", "-e", "random", "-e", "random", "--max-moves", 2, "--out", "r")
    lines = map(json.loads, (sts.folder / "r").read_text().splitlines())
    (sts.folder / "s").write_text("".join(json.dumps(x, sort_keys=True) + "\n" for x in lines))
    assert sts.json("report", "s")["pairings"] == summary["pairings"]

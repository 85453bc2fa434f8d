"""compare names the term that was cut from a real engine's evaluation."""

import json

import pytest

from conftest import Program

TOGA = ("-e", "toga2", "-h", 4)


@pytest.fixture(scope="module")
def toga(tmp_path_factory):
    """Compares Toga II at depth 2 with itself under other options."""
    sts = Program(tmp_path_factory.mktemp("toga"))
    sts(*TOGA, "--depth", 2, "--out", "base.jsonl")

    def compare(*options):
        (sts.folder / "changed.jsonl").unlink(missing_ok=True)
        sts(*TOGA, *options, "--out", "changed.jsonl")
        runs = ("compare", "base.jsonl", "changed.jsonl")
        return sts.json(*runs)["concepts"], sts(*runs).stdout.splitlines()

    return compare


@pytest.mark.unsanitized
@pytest.mark.parametrize(
    ("term", "concept", "name"),
    [("King Safety", "king-safety", "king safety"), ("Pawn Structure", "pawn-structure", "pawn")],
)
def test_a_missing_term_is_named_first(toga, term, concept, name):
    (first, *_), lines = toga("--depth", 2, "--option", f"{term}=0")
    assert (first["id"], first["verdict"]) == (concept, "less")
    assert first["low"] < first["effect"] < first["high"] < 0
    assert first["chose_less"] > first["chose_more"]
    assert len(first["examples"]) == 3
    assert f"values {name}" in first["finding"]
    assert f"Finding: {first['finding']}" in lines[:15]


@pytest.mark.unsanitized
def test_a_shallower_search_is_blamed_on_no_concept(toga):
    concepts, lines = toga("--depth", 1)
    assert {concept["verdict"] for concept in concepts} == {"inconclusive"}
    assert any("looks like one of search" in line for line in lines[:15])


def store_run(sts, name, table, moves, **answer):
    """Stores a run of one pawn ending, with `table` as its points, asked once for each move."""
    lines = [f'4k3/7p/8/P7/8/8/7P/4K3 w - - id "p{n}"; c0 "{table}";' for n in range(len(moves))]
    (sts.folder / "suite.epd").write_text("\n".join(lines))
    sts("-f", "suite.epd", "-e", "random", "--out", name)
    header, records = (sts.folder / name).read_text().partition("\n")[0], sts.records(name)
    for record in records:
        move = moves[int(record["id"].removeprefix("p"))]
        record["answer"] |= {"move": move, **answer}
        record["points"] = int(dict(each.split("=") for each in record["table"].split())[move])
    (sts.folder / name).write_text("\n".join([header, *map(json.dumps, records), ""]))


@pytest.mark.parametrize("table", ["a6=10, h3=10", "a6=10, h3=4"])
def test_moves_show_a_preference_but_not_its_cost(sts, table):
    store_run(sts, "pushes", table, ["a5a6"] * 40)
    store_run(sts, "waits", table, ["h2h3"] * 40)
    first = sts.json("compare", "pushes", "waits")["concepts"][0]
    assert (first["id"], first["verdict"], first["chose_less"]) == ("passed-pawns", "less", 40)
    assert "cost" not in first["finding"] and first["style"] == table.endswith("10")
    assert sts.json("compare", "waits", "pushes")["concepts"][0]["verdict"] == "more"


def test_a_preference_that_a_ply_less_explains_is_no_finding(sts):
    table, other_moves = "a6=10, h3=10", ["h2h3"] * 380 + ["a5a6"] * 620
    store_run(sts, "first", table, ["a5a6"] * 380 + ["h2h3"] * 620, depth=5)
    store_run(sts, "as-deep", table, other_moves, depth=5)
    store_run(sts, "shallower", table, other_moves, depth=4)
    for second, verdict in (("as-deep", "more"), ("shallower", "inconclusive")):
        concepts = {each["id"]: each for each in sts.json("compare", "first", second)["concepts"]}
        assert concepts["passed-pawns"]["verdict"] == verdict

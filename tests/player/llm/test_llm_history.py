"""A position given as a FEN, as the game's moves, or as both."""

import itertools
import json

import chess
import pytest

from conftest import ROOT
from llm_server import Say

pytest_plugins = ["llm_server"]
VALUES = ROOT / "tests/support/values.epd"
FIRST = ("-f", VALUES, "--filter", "opening.1")
FEN = "r1bqkb1r/pppp1ppp/2n2n2/4p3/4P3/5N2/PPPPBPPP/RNBQK2R w KQkq - 2 4"
MOVES = "1. e4 Nc6 2. Be2 e5 3. Nf3 Nf6 4."


def shown_in(prompt):
    return {(True, False): "fen", (False, True): "moves", (True, True): "both"}[
        FEN in prompt or "r . b q" in prompt, MOVES in prompt
    ]


@pytest.mark.parametrize("asked", [None, "fen", "moves", "both"])
@pytest.mark.parametrize(
    ("api", "mode", "usual"),
    [("chat", "direct", "fen"), ("completions", "direct", "moves"), ("chat", "agent", "fen")],
)
def test_the_prompts_show_what_the_report_says(sts, llm_server, api, mode, usual, asked):
    server = llm_server(Say("Hm."), Say(call="b1c3") if mode == "agent" else Say("Nc3"))
    options = ["--mode", mode, *(["--position-as", asked] if asked else [])]
    report = sts(*FIRST, *server.player(api), *options, "--out", "run").stdout
    first, retry = server.requests
    assert shown_in(first.prompts[0]) == shown_in(" ".join(retry.prompts)) == (asked or usual)
    assert f"position-as: {asked or usual}" in report
    assert f"position-as: {asked or usual}" in sts("report", "run").stdout
    assert sts.records("run")[0]["answer"]["move"] == "b1c3"


@pytest.mark.parametrize("asked", ["fen", "moves", "both"])
def test_an_export_and_a_listing_have_one_prompt(sts, asked):
    sts(*FIRST, "--position-as", asked, "--export-prompts", "prompts")
    request = json.loads((sts.folder / "prompts").read_text())
    (listed,) = sts.json("positions", *FIRST, "--position-as", asked)["positions"]
    assert request["messages"][0]["content"] == listed["prompt"]
    assert shown_in(listed["prompt"]) == asked and "/" not in request["id"]
    (sts.folder / "replies").write_text(json.dumps({"id": request["id"], "reply": f"{MOVES} d3"}))
    report = sts(*FIRST, "-e", "replies:replies", "--position-as", asked, "--out", "run").stdout
    assert f"position-as: {asked}" in report and sts.records("run")[0]["points"] == 502


def test_a_run_does_not_go_on_with_another_view(sts, llm_server):
    run = [*FIRST, *llm_server(Say("d3")).player(), "--out", "run", "--resume"]
    for _ in range(2):
        sts(*run, "--position-as", "moves")
    assert "position-as differs" in sts(*run, status=2).stderr


def test_a_game_can_be_played_by_the_moves_alone(sts, llm_server):
    server = llm_server(Say("d3"))
    sts("move", *server.player(), "--moves", MOVES.removesuffix("4."), "--position-as", "moves")
    assert shown_in(server.requests[0].prompts[0]) == "moves"


def test_moves_that_cannot_be_shown_are_refused(sts, llm_server, own_suite):
    server = llm_server(Say("e4"))
    for command in (server.player(), ["--export-prompts", "prompts"], ["positions", "--json"]):
        assert (
            "all-moves" in sts(*command, "-f", own_suite, "--position-as", "both", status=2).stderr
        )
    (sts.folder / "ask").write_text("{pgn}")
    own = ["positions", *FIRST, "--prompt", "ask"]
    assert "{pgn}" in sts(*own, "--position-as", "moves", status=2).stderr
    assert sts.json(*own)["positions"][0]["prompt"].endswith(MOVES) and not server.requests


def numbered(board, san):
    return f"{board.fullmove_number}{'.' if board.turn else '...'} {san}"


@pytest.mark.parametrize("name", ["opening.3", "middlegame.2", "endgame.1"])
def test_no_move_of_a_repeated_game_is_the_answer(sts, name):
    (position,) = sts.json("positions", "-f", VALUES, "--filter", name)["positions"]
    board, bare, counted = chess.Board(), position["history"].split(), []
    for san in bare:
        counted.append(numbered(board, san))
        board.push_san(san)
    best = position["best_move"]
    expected = {f"**{move}**": None for move in counted[2:]}
    for moves, gap in itertools.product((counted, bare), (" ", "\n", ", ")):
        for length in [*range(2, len(moves), 5), len(moves)]:
            expected[gap.join(moves[:length])] = expected[gap.join(moves[-length:])] = None
            expected[gap.join([*moves[-length:], numbered(board, best)])] = best
        expected[f"After {gap.join(moves)}, {best} is best."] = best
    lines = (json.dumps(position | {"reply": text, "finish_reason": "stop"}) for text in expected)
    scores = map(json.loads, sts("score", stdin="\n".join(lines)).stdout.splitlines())
    assert {text: one["san"] for text, one in zip(expected, scores, strict=True)} == expected

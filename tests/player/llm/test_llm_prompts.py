"""The system prompt, the picture of the board, and the model's version."""

import base64
import json
import struct
import zlib

import chess
import pytest

from llm_server import APIS, Say

pytest_plugins = ["llm_server", "llm_rating"]
CHATS = [api for api in APIS if api != "completions"]
SIDE, MARGIN, SQUARE = 448, 32, 52


@pytest.mark.parametrize("api", CHATS)
def test_the_system_prompt_goes_with_every_request(sts, rate, api):
    text = 'Reply {"move": "..."} or {move}.'
    (sts.folder / "system.txt").write_text(f"\ufeff{text}\r\n")
    run = rate([Say("Ke2"), Say("e4")], "--system", "system.txt", api=api)
    assert len(run.requests) == 2
    for body in (request.body for request in run.requests):
        if api == "chat":
            assert body["messages"][0] == {"role": "system", "content": text}
        else:
            assert body["instructions" if api == "responses" else "system"] == text
    assert run.answer["transcript"][0] == {"role": "system", "text": text}
    (sts.folder / "system.txt").write_text("Another.")
    refused = rate([Say("e4")], "--system", "system.txt", "--resume", api=api, status=2)
    assert "the prompt differs" in refused.err


def picture_in(part, api):
    if api == "messages":
        data = part["source"].pop("data")
        assert part == {"type": "image", "source": {"type": "base64", "media_type": "image/png"}}
        return base64.b64decode(data, validate=True)
    url = part.pop("image_url")
    shapes = {"chat": {"type": "image_url"}, "responses": {"type": "input_image", "detail": "auto"}}
    assert part == shapes[api]
    kind, data = (url["url"] if api == "chat" else url).split(",")
    assert kind == "data:image/png;base64"
    return base64.b64decode(data, validate=True)


def rows_of(png):
    assert png[:8] == b"\x89PNG\r\n\x1a\n"
    chunks, at = {}, 8
    while at < len(png):
        end = at + 8 + int.from_bytes(png[at : at + 4])
        assert zlib.crc32(png[at + 4 : end]) == int.from_bytes(png[end : end + 4])
        chunks[png[at + 4 : at + 8]], at = png[at + 8 : end], end + 4
    assert list(chunks) == [b"IHDR", b"IDAT", b"IEND"]
    assert struct.unpack(">IIBBBBB", chunks[b"IHDR"]) == (SIDE, SIDE, 8, 2, 0, 0, 0)
    data, width = zlib.decompress(chunks[b"IDAT"]), 1 + 3 * SIDE
    assert data[::width] == bytes(SIDE)
    return [data[start + 1 : start + width] for start in range(0, len(data), width)]


def tile_of(rows, square):
    left, top = MARGIN + SQUARE * chess.square_file(square), SQUARE * (7 - square // 8)
    return b"".join(row[3 * left : 3 * (left + SQUARE)] for row in rows[top : top + SQUARE])


@pytest.mark.parametrize("api", CHATS)
def test_the_picture_stands_where_the_prompt_puts_it(sts, rate, api):
    (sts.folder / "see.txt").write_text("Look:\n{board_image}\n{side} to move.")
    run = rate([Say("Ke2"), Say("e4")], "--prompt", "see.txt", api=api)
    (before, image, after), (retry, again) = run.requests[-1].prompts
    text = "input_text" if api == "responses" else "text"
    assert [before, after] == [{"type": text, "text": t} for t in ("Look:", "White to move.")]
    assert image == again and "rnbqkbnr" not in retry["text"]
    assert len(rows_of(picture_in(image, api))) == SIDE
    assert "{board_image}" in run.answer["transcript"][0]["text"]


def test_the_picture_shows_each_piece_on_its_square(sts, own_suite):
    (sts.folder / "see.txt").write_text("{board_image}{fen}")
    sts("-f", own_suite, "--limit", 4, "--prompt", "see.txt", "--export-prompts", "p.jsonl")
    looks = set()
    for line in (sts.folder / "p.jsonl").read_text().splitlines():
        image, fen = json.loads(line)["messages"][0]["content"]
        rows, board = rows_of(picture_in(image, "chat")), chess.Board(fen["text"])
        for square in chess.SQUARES:
            is_light = square in chess.SquareSet(chess.BB_LIGHT_SQUARES)
            piece, tile = board.piece_at(square), tile_of(rows, square)
            assert (tile[0] > 210) == is_light
            assert (b"\xff" * 12 in tile) == (piece is not None and piece.color == chess.WHITE)
            looks.add(((piece, is_light), tile))
    assert len(looks) == len(dict(looks)) == len({tile for _, tile in looks}) > 20


@pytest.mark.parametrize(
    ("option", "text", "api", "message"),
    [
        ("--system", "Be brief.", "completions", "cannot carry --system"),
        ("--prompt", "{board_image}", "completions", "cannot carry {board_image}"),
        ("--system", "Play {fen}.", "chat", "sent as it is"),
        ("--system", "\n", "chat", "is empty"),
    ],
)
def test_what_cannot_be_sent_is_refused(sts, rate, option, text, api, message):
    (sts.folder / "text").write_text(text)
    assert message in rate([Say("e4")], option, "text", api=api, status=2).err


@pytest.mark.parametrize("api", APIS)
def test_the_version_is_stored_and_a_change_ends_the_run(rate, api):
    script = [Say("e4", model="m-01"), Say("e4", model="m-01", plain=True), Say("e4", model="m-02")]
    run = rate(script, "--json", api=api, positions=4, status=2)
    assert [record["answer"]["model"] for record in run.records] == ["m-01"] * 2
    assert "changed from m-01 to m-02" in run.err
    assert json.loads(run.out)["llm"]["model_versions"] == ["m-01"]


def test_a_game_keeps_the_version(sts, llm_server):
    player = llm_server(Say("I resign", model="m-01")).player()
    sts("match", *player, "-e", "random", "--games", 1, "--out", "match.jsonl")
    assert [side.get("model") for side in sts.records("match.jsonl")[0]["sides"]] == ["m-01", None]


def test_the_help_names_each_option_and_describes_it_on_a_page_of_its_own(sts):
    described = [line.split()[0] for line in sts("help", "llm").stdout.splitlines()[1:]]
    assert "--system" in described
    assert sts("rate", "--help").stdout.partition("describes these):")[2].split() == described

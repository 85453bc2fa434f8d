"""The pages of --html, opened in Chromium."""

import json
import shutil

import chess
import chess.pgn
import pytest

from browser import Browser
from llm_rating import write_suite
from llm_server import Say
from value_suites import KINDS, rate_replies, write_kinds

pytest_plugins = ["llm_server"]

MARKUP = '</script><!--<img src=x onerror="document.title=1">{{data}}&amp;'
CHOSEN = "tr[aria-current=true]"


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    program = shutil.which("chromium")
    if not program:
        pytest.skip("chromium is not installed, so no page is opened")
    tab = Browser(program, tmp_path_factory.mktemp("profile"))
    yield tab
    tab.close()


def pieces_drawn(browser):
    """The board's pieces as {square: letter}, with the side to move at the bottom."""
    pieces = browser.value(
        "[...document.querySelectorAll('.board use')].map((piece) =>"
        " ['x', 'y', 'href', 'class'].map((name) => piece.getAttribute(name)))"
    )
    return {
        chess.square(int(x), 7 - int(y)): href[-1].upper() if colour == "white" else href[-1]
        for x, y, href, colour in pieces
    }


def test_a_rating_by_keyboard(sts, own_suite, browser):
    report = sts.json("-f", own_suite, "-e", "random", "--out", "run", "--html", "page.html")
    records = sts.records("run")
    browser.open(sts.folder / "page.html")
    assert browser.texts(".lead .value") == [f"{report['percent']:.1f}%"]
    assert browser.texts(".chart .label") == [theme["title"] for theme in report["themes"]]

    browser.focus(CHOSEN)
    for key, record in (("ArrowDown", records[1]), ("End", records[-1])):
        browser.press(key)
        assert browser.texts(".detail h3") == [record["id"]]
    board = chess.Board(record["fen"])
    assert pieces_drawn(browser) == placement(board)
    assert browser.texts(".moves b")[0] == board.san(board.parse_uci(record["answer"]["move"]))
    assert len(browser.texts(".points li")) == board.legal_moves.count()

    browser.focus("th.number button")
    browser.press("Enter")
    assert browser.texts(".pill") == [str(p) for p in sorted(r["points"] for r in records)[:18]]
    browser.focus("input")
    browser.call("Input.insertText", text="own.042")
    assert browser.texts("td.clipped") == browser.texts(".detail h3") == [records[41]["id"]]
    browser.press("Tab")
    browser.press("ArrowDown")  # the first theme, which that position is not in
    assert browser.texts("[role=status]") == ["Nothing matches"]
    assert browser.problems() == []


def test_every_page_keeps_text_as_text_on_a_dark_phone(sts, own_suite, browser, llm_server):
    model = [*llm_server(Say(MARKUP)).player(), "--name", MARKUP]
    model += ["--price-in", 1, "--price-out", 1]
    few = ("-f", own_suite, "--limit", 60)
    sts(*few, *model, "--out", "model", "--html", "rating.html")
    sts(*few, "-e", "random", "--out", "random")
    sts("compare", "random", "model", "--html", "comparison.html")
    sts("report", "random", "model", "--html", "leaderboard.html")
    sts("match", *model, "-e", "random", "--html", "match.html")
    for page, places in {
        "rating": ["h1", ".turn pre"],
        "comparison": ["h1", ".turn pre"],
        "leaderboard": ["td b", ".heat-map td", ".cost-plot .label", ".commands li"],
        "match": ["h1", "td.name", ".viewer h3"],
    }.items():
        browser.open(sts.folder / f"{page}.html", width=360, scheme="dark")
        assert browser.problems() == [] and browser.texts("img") == []
        for place in places:
            assert any(MARKUP in text for text in browser.texts(place)), (page, place)
        assert browser.value("document.documentElement.scrollWidth") <= 360, page
        assert browser.value("getComputedStyle(document.body).colorScheme") == "dark"
    browser.focus("header button")
    browser.press("Enter")
    assert browser.value("getComputedStyle(document.body).colorScheme") == "light"
    foreign_style = "document.body.setAttribute('style', 'order: 1'), document.body.style.order"
    assert browser.value(foreign_style) == "", "the policy is in force"


def placement(board):
    return {at: piece.symbol() for at, piece in board.piece_map().items()}


def test_the_viewer_follows_a_game(sts, browser):
    """Black starts, and the opening has en passant, both castlings and a promotion."""
    (sts.folder / "book.pgn").write_text(
        '[FEN "r3k3/6P1/8/8/3p4/8/2P5/4K2R b Kq - 0 30"]\n\n'
        "30... O-O-O 31. c4 dxc3 32. O-O Kb8 33. g8=N *"
    )
    players = ("-e", "random", "-e", "random", "--openings", "book.pgn", "--max-moves", 2)
    sts("match", *players, "--games", 2, "--html", "page.html", "--pgn", "games.pgn")
    with open(sts.folder / "games.pgn") as file:
        game = [chess.pgn.read_game(file) for _ in range(2)][1]
    browser.open(sts.folder / "page.html")
    browser.focus(CHOSEN)
    browser.press("ArrowDown")
    for node in game.mainline():
        browser.press("ArrowRight")
        assert pieces_drawn(browser) == placement(node.board())
    assert browser.texts(".plies button")[:4] == ["Start", "30… O-O-O", "31. c4", "31… dxc3"]
    browser.focus(".viewer")
    browser.press("ArrowLeft")
    assert pieces_drawn(browser) == placement(game.end().parent.board())
    browser.press("End")
    assert browser.texts(".viewer b") == [game.headers["Result"]]
    assert browser.problems() == []


def test_the_viewer_shows_replies_and_refused_tries_as_text(sts, browser, llm_server):
    illegal, legal = (f"{MARKUP}\nFinal answer: {move}" for move in ("Ke2", "e4"))
    model = llm_server(Say(illegal), Say(legal, thinking=MARKUP), Say(MARKUP)).player()
    sts("match", "-j", 1, *model, "--max-attempts", 2, "-e", "random", "--html", "page.html")
    browser.open(sts.folder / "page.html", width=360)
    assert browser.texts(".plies .bad") == ["1. e4", "0-1"]
    browser.focus(".steps button:last-child")
    browser.press("Enter")
    assert browser.texts(".said h4") == ["Refused", "Told", "reasoning", "Reply"]
    refused, told, thought, reply = browser.texts(".said pre")
    assert (refused, thought, reply) == (illegal, MARKUP, legal) and "Ke2 is not legal" in told
    browser.press("Enter")
    assert browser.texts(".refused pre") == [MARKUP, MARKUP]
    assert browser.problems() == [] and browser.texts("img") == []
    assert browser.value("document.documentElement.scrollWidth") <= 360


def viewed(path):
    data = path.read_text().partition('id="data">')[2].partition("</script>")[0]
    return json.loads(data)["report"]["viewed"]


def test_an_agent_that_thinks_on_is_not_refused(sts, llm_server):
    model = llm_server(Say("Hmm."), Say(call="e2e4"), Say("Hmm."), Say(call="a1a8")).player()
    sts("match", "-j", 1, *model, "--mode", "agent", "-e", "random", "--html", "page.html")
    said = viewed(sts.folder / "page.html")[0]["said"]
    assert [one["text"] for ply in said.values() for one in ply if "refused" in one] == ["a1a8"]


@pytest.mark.unsanitized
def test_a_long_match_makes_a_page_of_bounded_size(sts, llm_server):
    sts("match", "-e", "random", "-e", "random", "--max-moves", 1, "--games", 1010, "--html", "a")
    assert [game["number"] for game in viewed(sts.folder / "a")] == [*range(1, 1001)]
    model = llm_server(Say("é" * 50000 + "\nFinal answer: e4")).player()
    sts("match", *model, "--max-attempts", 1, "-e", "random", "--html", "b")
    text = viewed(sts.folder / "b")[0]["said"]["0"][0]["text"]
    assert len(text) < 21000 and "30017 characters left out" in text and text.endswith("answer: e4")


def test_a_match_shows_its_rating_and_the_path_of_its_llr(sts, browser):
    players = (
        "-e",
        "random",
        "--name",
        MARKUP,
        "-e",
        "random",
        "--random-resign",
        50,
        "--elo",
        1500,
    )
    report = sts.json("match", *players, "--sprt", "0,100", "--html", "page.html")
    browser.open(sts.folder / "page.html")
    assert browser.texts(".lead .value") == [f"> {report['rating']['low']:.0f}"]
    assert browser.texts(".llr-plot .level") == ["−2.94", "0.00", "+2.94"]
    points = browser.value("[...document.querySelector('polyline').points].map((p) => [p.x, p.y])")
    # Only wins: the line climbs with each pair, from zero to the top.
    heights = [y for _, y in points]
    assert len(points) == report["games"] / 2 + 1 and heights == sorted(heights, reverse=True)
    assert heights[-1] == 0 and not browser.problems()


def test_scores_are_plotted_against_cost(sts, browser, llm_server):
    write_suite(sts.folder, 2)
    for move, price in (("e4", 500), ("d4", 0), ("a3", 5)):
        model = (*llm_server(Say(move)).player(), "--price-in", price, "--price-out", 0)
        sts("-f", "suite.epd", *model, "--name", move, "--out", move)
    sts("report", "a3", "d4", "e4", "--html", "page.html")
    browser.open(sts.folder / "page.html")
    assert browser.texts(".cost-plot .tick") == ["free", "$0.10", "$1", "$10", "$100"]
    assert browser.texts(".cost-plot .good .label") == ["e4", "d4"]
    dots, ticks = (
        browser.value(
            f"[...document.querySelectorAll('.cost-plot {part}')]"
            ".map((e) => e.getBoundingClientRect()).map((r) => [r.x + r.width / 2, r.y])"
        )
        for part in (".rank", ".tick")
    )
    decade = ticks[2][0] - ticks[1][0]  # they cost $50, nothing and $0.50
    wanted = [ticks[3][0] + 0.699 * decade, ticks[0][0], ticks[1][0] + 0.699 * decade]
    assert [x for x, _ in dots] == pytest.approx(wanted, abs=1)
    assert dots[0][1] < dots[1][1] < dots[2][1] and browser.problems() == []


@pytest.mark.unsanitized
def test_a_finding_is_shown_on_boards(sts, browser):
    toga = ("--depth", 2, "-h", 4, "-e", "toga2", "-e", "toga2", "--option", "King Safety=0")
    concept = sts.json("compare", "--limit", 900, *toga, "--games", 4, "--html", "page.html")[
        "concepts"
    ][0]
    browser.open(sts.folder / "page.html", width=360)
    assert "from 4 games" in browser.value("document.body.innerText")
    assert browser.texts(".examples h3") == [example["id"] for example in concept["examples"]]
    assert browser.value("document.querySelectorAll('.examples .board').length") == 3
    assert browser.value("document.documentElement.scrollWidth") <= 360
    assert browser.problems() == []


def test_a_page_is_the_same_from_the_stored_run(sts, own_suite):
    sts("-f", own_suite, "-e", "random", "--name", MARKUP, "--out", "run", "--html", "live.html")
    sts("report", "run", "--html", "stored.html")
    page = (sts.folder / "live.html").read_text()
    assert page == (sts.folder / "stored.html").read_text()
    assert "<img" not in page and "default-src 'none'" in page


def test_the_pages_of_a_suite_of_values_show_loss_and_blunders(sts, browser):
    suite = write_kinds(sts)
    rate_replies(sts, suite, [case.played for case in KINDS], "--out", "a", "--html", "page.html")
    browser.open(sts.folder / "page.html")
    assert browser.texts(".lead dt") == ["Loss"] and browser.texts(".lead .value") == ["36.2%"]
    assert "Refutation Nxh5 " in browser.texts(".examples li")
    assert len(browser.texts(".examples .board")) == 5 and not browser.problems()

    best = [max(case.values, key=case.values.get) for case in KINDS]
    rate_replies(sts, suite, best, "--out", "b")
    for command in (["compare"], ["report"], ["report", "--history"]):
        sts(*command, "a", "b", "--html", "page.html")
        browser.open(sts.folder / "page.html")
        (text,) = browser.texts("main")
        assert "36.2%" in text and "Score" not in text and not browser.problems()


def test_the_page_of_a_review_shows_the_chosen_player(sts, browser):
    tags = '[White "<b>Ann"]\n[Black "Bob"]\n\n'
    (sts.folder / "g.pgn").write_text(tags + "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n")
    sts("review", "g.pgn", "-e", "stockfish", "--depth", 6, "--html", "page.html")
    browser.open(sts.folder / "page.html")
    assert browser.texts("[aria-label=Player] option") == ["<b>Ann: 4 moves", "Bob: 3 moves"]
    assert not browser.texts(".examples li")
    browser.focus("[aria-label=Player]")
    browser.press("ArrowDown")
    assert "Refutation Qxf7# " in browser.texts(".examples li") and not browser.problems()

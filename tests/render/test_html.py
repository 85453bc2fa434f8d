"""The pages of --html, opened in Chromium."""

import shutil

import chess
import pytest

from browser import Browser
from llm_server import Say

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
    assert pieces_drawn(browser) == {at: piece.symbol() for at, piece in board.piece_map().items()}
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
    few = ("-f", own_suite, "--limit", 6)
    sts(*few, *model, "--out", "model", "--html", "rating.html")
    sts(*few, "-e", "random", "--out", "random")
    sts("compare", "random", "model", "--html", "comparison.html")
    sts("report", "random", "model", "--html", "leaderboard.html")
    sts("match", *model, "-e", "random", "--html", "match.html")
    for page, places in {
        "rating": ["h1", ".turn pre"],
        "comparison": ["h1", ".turn pre"],
        "leaderboard": ["td b", ".heat-map td"],
        "match": ["h1", "td.name"],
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


@pytest.mark.unsanitized
def test_a_finding_is_shown_on_boards(sts, browser):
    toga = ("--depth", 2, "-h", 4, "-e", "toga2", "-e", "toga2", "--option", "King Safety=0")
    concept = sts.json("compare", *toga, "--html", "page.html")["concepts"][0]
    browser.open(sts.folder / "page.html", width=360)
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

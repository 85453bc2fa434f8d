"""Published suites: downloads, the cache and `suites`."""

import functools
import http.server
import socket
import threading

import pytest

V5 = "STS1-STS15_LAN_v5.epd"


@pytest.fixture
def server(data):
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=data)
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as httpd:
        threading.Thread(target=httpd.serve_forever, args=(0.01,)).start()
        yield f"http://127.0.0.1:{httpd.server_port}"
        httpd.shutdown()


def test_a_missing_path_is_downloaded_once(sts, server):
    first = sts("check", f"epd/{V5}", env={"STS_RATING_MIRROR": f"{server}/sts/"})
    assert "Downloaded sts-v5" in first.stderr
    assert sts("check", "sts-v5", env={"STS_RATING_MIRROR": "nowhere"}).stderr == ""
    assert "HTTP 404" in sts("check", "sts-v4", env={"STS_RATING_MIRROR": server}, status=2).stderr


def test_a_damaged_cache_is_replaced(sts, data):
    sts("check", "sts-v5")
    cached = sts.folder / "cache" / "sts_rating" / V5
    cached.write_bytes(cached.read_bytes()[:5000])
    assert sts.json("check", "sts-v5")["positions"] == 1500


def test_a_wrong_file_is_not_kept(sts):
    (sts.folder / V5).write_text("something else")
    assert "SHA-256" in sts("check", "sts-v5", env={"STS_RATING_MIRROR": "."}, status=2).stderr
    assert not (sts.folder / "cache").exists()


def test_without_a_network_the_error_says_where_to_put_the_file(sts):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        mirror = f"http://me:secret@127.0.0.1:{closed.getsockname()[1]}"
        message = sts("check", "sts-v5", env={"STS_RATING_MIRROR": mirror}, status=2).stderr
    assert f"save it as {sts.folder}/cache/sts_rating/{V5}" in message
    assert "secret" not in message


def test_an_unknown_name(sts):
    assert "sts_rating suites" in sts("check", "sts-v9", status=2).stderr


@pytest.fixture
def mirror(sts, data):
    """With the Lichess puzzles beside STS."""
    folder = sts.folder / "mirror"
    folder.mkdir()
    for file in data.glob("sts/*.epd"):
        (folder / file.name).symlink_to(file)
    (folder / "lichess-1000.csv").symlink_to(data / "suites" / "lichess-puzzles.csv")
    sts.env["STS_RATING_MIRROR"] = str(folder)


def test_the_lichess_puzzles_have_a_name(sts, mirror):
    report = sts.json("-f", "lichess-1000", "-e", "random", "--limit", 5)
    assert (report["suite"]["published_as"], report["suite"]["positions"]) == ("lichess-1000", 1000)
    assert report["puzzle_rating"]["puzzles"] == 5
    # What it is called at its source is too common a name to stand for it.
    assert "neither a file" in sts("check", "puzzles.csv", status=2).stderr


def test_fetch_saves_what_the_list_promises(sts, mirror):
    assert "downloaded on first use" in sts("suites").stdout
    suites = [s for s in sts.json("suites", "--fetch", "epd")["suites"] if not s["built_in"]]
    assert [suite["name"] for suite in suites] == [*(f"sts-v{n}" for n in "3456"), "lichess-1000"]
    for suite in suites:
        report = sts.json("check", suite["path"])
        assert (report["positions"], report["published_as"]) == (suite["positions"], suite["name"])
    (sts.folder / "epd" / V5).write_text("my edits")
    assert "differs" in sts("suites", "--fetch", "epd", status=2).stderr
    assert (sts.folder / "epd" / V5).read_text() == "my edits"

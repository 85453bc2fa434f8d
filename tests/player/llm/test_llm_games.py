"""Language models in games."""

import pytest

from llm_server import Say, mover

pytest_plugins = ["llm_server"]


def play(sts, server, api, *options):
    """One game as White against the random mover; returns the model's totals."""
    player = [*server.player(api), *options]
    report = sts.json("match", *player, "-e", "random", "--games", 1, "--max-moves", 3)
    return next(each for each in report["players"] if "scripted" in each["name"])


@pytest.mark.parametrize(
    ("api", "mode"), [("chat", "direct"), ("completions", "direct"), ("messages", "agent")]
)
def test_the_prompt_holds_the_game_so_far(sts, llm_server, api, mode):
    server = llm_server(mover())
    assert play(sts, server, api, "--mode", mode)["draws"] == 1
    (prompt,) = server.requests[2].prompts
    movetext = next(line for line in prompt.split("\n") if line.startswith("1. "))
    assert movetext.split()[::3] == ["1.", "2.", "3."] and movetext.endswith("3.")


def test_the_first_move_has_its_own_template(sts, llm_server):
    (sts.folder / "first.txt").write_text("Open the game.")
    (sts.folder / "later.txt").write_text("FEN: {fen}")
    server = llm_server(Say("e4"), mover())
    play(sts, server, "chat", "--prompt-first", "first.txt", "--prompt", "later.txt")
    assert [request.prompts[0][:4] for request in server.requests] == ["Open", "FEN:", "FEN:"]


@pytest.mark.parametrize(("api", "text"), [("completions", " 0-1"), ("chat", "I resign.")])
def test_a_model_may_resign(sts, llm_server, api, text):
    server = llm_server(Say(text))
    totals = play(sts, server, api)
    assert (totals["losses"], totals["illegal_moves"], len(server.requests)) == (1, 0, 1)


def test_the_last_bad_reply_forfeits(sts, llm_server):
    server = llm_server(Say("Hm."))
    assert (play(sts, server, "chat", "--max-attempts", 2)["losses"], len(server.requests)) == (
        1,
        2,
    )


def test_a_match_gives_the_cost(sts, llm_server):
    prices = ("--price-in", 2e5, "--price-cached", 1e4, "--price-out", 1e6, "--out", "games.jsonl")
    totals = play(sts, llm_server(mover()), "chat", *prices)
    cached = totals["cached_tokens"]
    cost = 0.2 * (totals["input_tokens"] - cached) + 0.01 * cached + totals["output_tokens"]
    assert cached > 0 and totals["cost"] == pytest.approx(cost)
    assert sts("report", "games.jsonl").stdout.count(f"Cost: ${cost:.4f}") == 1


def test_cut_off_and_filtered_replies_are_no_illegal_moves(sts, llm_server):
    server = llm_server(Say("No.", end="refused"), Say("So", end="cut"))
    totals = play(sts, server, "chat", "--out", "games.jsonl")
    assert [totals[key] for key in ("losses", "illegal_moves", "cut_off", "filtered")] == [
        1,
        0,
        4,
        1,
    ]
    assert "  Cut off  4 vs 0\n  Filtered 1 vs 0\n" in sts("report", "games.jsonl").stdout


@pytest.mark.threads
@pytest.mark.parametrize("workers", [1, 4])
def test_the_token_cap_holds_within_the_requests_under_way(sts, llm_server, workers):
    server = llm_server(mover())
    match = ["match", "--out", "games.jsonl", "--games", 4, "--max-moves", 20, "-j", workers]
    match += [*server.player(), "-e", "random"]
    assert "--max-total-tokens" in sts(*match, "--max-total-tokens", 1100, status=3).stderr
    assert 10 <= len(server.requests) < 10 + workers
    assert sts.json(*match, "--resume")["games"] == 4


@pytest.mark.parametrize("stored", ["games.pgn", "games.csv"])
def test_refused_tries_survive_in_pgn_and_csv(sts, llm_server, stored):
    server = llm_server(Say("Ke2"), Say("Ke2"), Say("e4"), Say("Hmm", end="cut"))
    live = play(sts, server, "chat", "--pgn", "games.pgn", "--csv", "games.csv")
    assert (live["illegal_moves"], live["cut_off"], live["losses"]) == (2, 5, 1)
    read = next(each for each in sts.json("report", stored)["players"] if each["losses"])
    assert (read["illegal_moves"], read["cut_off"]) == (2, 5)

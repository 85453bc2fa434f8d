"""Rates a scripted model on a small suite. PYTEST_DONT_REWRITE, as in llm_server.py."""

from dataclasses import dataclass

import pytest

from llm_server import Server

KEY = "sk-test-0123456789abcdef"
START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -"


@dataclass
class Rated:
    """What came of a run. `answer` is the first position's."""

    server: Server
    out: str
    err: str
    records: list

    @property
    def requests(self):
        return self.server.requests

    @property
    def answer(self):
        return self.records[0]["answer"]


def write_suite(folder, positions):
    """The start position, under the ids p1, p2, …: e4 scores 10 points and d4 scores 5."""
    lines = [f'{START} bm e4; id "p{i + 1}"; c0 "e4=10, d4=5";\n' for i in range(positions)]
    (folder / "suite.epd").write_text("".join(lines))


@pytest.fixture
def rate(sts):
    servers = []

    def run(script, *options, api="chat", provider="openai", positions=1, tls=None, **how):
        servers.append(Server(*script, tls=tls))
        write_suite(sts.folder, positions)
        path = sts.folder / "run.jsonl"
        if "--resume" not in options:
            path.unlink(missing_ok=True)
        player = servers[-1].player(api, provider)
        done = sts("-f", "suite.epd", "-j", 1, "--out", path.name, *player, *options, **how)
        records = sts.records(path.name) if path.exists() else []
        return Rated(servers[-1], done.stdout, done.stderr, records)

    yield run
    for server in servers:
        server.close()

"""The manual is short, its examples print what it shows, and its links lead somewhere.

A page's ```sh examples run in one empty folder, offline. A ```text block shows lines of the
example before it. Examples that need a server, a person or a long time are fenced as ```console.
"""

import re
import subprocess

import pytest

from conftest import BUILD, ROOT

MANUAL = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
PAGES = [*MANUAL, ROOT / "epd/README.md"]


def name(page):
    return str(page.relative_to(ROOT))


def blocks(page, *kinds):
    fenced = re.findall(r"^```(\w+)\n(.*?)^```", page.read_text(), re.M | re.S)
    return [(kind, body) for kind, body in fenced if kind in kinds]


def anchors(page):
    prose = re.sub(r"^```.*?^```", "", page.read_text(), flags=re.M | re.S)
    headings = re.findall(r"^#+ (.*)", prose, re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.unsanitized
@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "sh")], ids=name)
def test_examples_print_what_is_shown(sts, page):
    printed = ""
    for kind, body in blocks(page, "sh", "text"):
        if kind == "text":
            rest = iter(printed.splitlines())
            for line in body.splitlines():
                assert line == "…" or line in rest, printed
            continue
        done = subprocess.run(
            ["bash", "-euxo", "pipefail", "-c", body],
            cwd=sts.folder,
            env=sts.env | {"PATH": f"{BUILD}:{sts.env['PATH']}"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr[-2000:]
        printed = done.stdout


def test_examples_that_are_not_run_use_real_options(sts):
    shown = "".join(body for page in PAGES for _, body in blocks(page, "console"))
    examples = re.findall(r"^\$ sts_rating (\w*)(.*)", shown, re.M)
    assert examples
    for command, arguments in examples:
        known = re.findall(r"--[\w-]+", sts(command or "rate", "--help").stdout)
        assert set(re.findall(r"--[\w-]+", arguments)) <= set(known)


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def test_the_readme_lists_every_page():
    for page in ROOT.glob("docs/*.md"):
        assert f"(docs/{page.name})" in (ROOT / "README.md").read_text()


def test_the_manual_is_short():
    assert len([*ROOT.glob("docs/*.md")]) <= 16
    assert sum(len(page.read_text().split()) for page in MANUAL) <= 22_000

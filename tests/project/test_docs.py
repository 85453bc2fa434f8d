"""The manual's ```sh examples run, in an empty folder and offline, and its links lead somewhere.

Examples that are slow, interactive or online are fenced as ```console.
"""

import re
import subprocess

import pytest

from conftest import BUILD, ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), ROOT / "epd/README.md"]


def examples(page):
    return re.findall(r"^```sh\n(.*?)^```", page.read_text(), re.M | re.S)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.unsanitized
@pytest.mark.parametrize("page", [*filter(examples, PAGES)], ids=lambda page: page.name)
def test_examples_run(sts, page):
    done = subprocess.run(
        ["bash", "-euxo", "pipefail", "-c", "".join(examples(page))],
        cwd=sts.folder,
        env=sts.env | {"PATH": f"{BUILD}:{sts.env['PATH']}"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr[-2000:]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def test_the_readme_lists_every_page():
    for page in ROOT.glob("docs/*.md"):
        assert f"(docs/{page.name})" in (ROOT / "README.md").read_text()

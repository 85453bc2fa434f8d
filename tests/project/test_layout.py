"""The source keeps to the architecture that the docs describe."""

import re

from conftest import ROOT


def test_folders_depend_one_way():
    table = re.findall(
        r"^\| `(\w+)` \|.*\|(.*)\|$", (ROOT / "docs/architecture.md").read_text(), re.M
    )
    folders = [name for name, _ in table]
    assert sorted(folders) == sorted(
        path.name for path in (ROOT / "src").iterdir() if path.is_dir()
    )
    for rank, (folder, listed) in enumerate(table):
        allowed = set(re.findall(r"\w+", listed))
        assert allowed <= set(folders[:rank])
        for source in (ROOT / "src" / folder).rglob("*.[ch]"):
            used = set(re.findall(r'#include "(\w+)/', source.read_text()))
            assert used <= allowed | {folder, "base"}, source


def test_only_the_command_line_prints_or_exits():
    for source in (ROOT / "src").rglob("*.c"):
        if source.parent.name != "cli":
            assert not re.search(r"\b(printf|puts|g_print|exit|abort)\(", source.read_text()), (
                source
            )

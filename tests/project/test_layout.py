"""The source keeps to the architecture that the docs describe."""

import graphlib
import re

from conftest import ROOT

SOURCES = {
    str(path.relative_to(ROOT / "src")): path.read_text() for path in (ROOT / "src").rglob("*.[ch]")
}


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


def test_no_folder_is_crowded():
    for folder in (path for path in (ROOT / "src").rglob("*") if path.is_dir()):
        assert sum(path.is_file() for path in folder.iterdir()) <= 30, folder


def having(pattern):
    return {name for name, text in SOURCES.items() if re.search(pattern, text, re.M)}


def folders_having(pattern):
    return {name.split("/")[0] for name in having(pattern)}


def test_no_files_include_each_other():
    """A header and its source count as one, so this also finds two that call each other."""
    uses = {}
    for name, text in SOURCES.items():
        included = set(re.findall(r'#include "(.*)\.h"', text))
        uses.setdefault(name[:-2], set()).update(included - {name[:-2]})
    assert set(graphlib.TopologicalSorter(uses).static_order()) == set(uses)


def test_only_the_command_line_prints_or_exits():
    assert folders_having(r"\b(printf|puts|g_print|exit|abort)\(") == {"cli"}


def test_only_os_goes_beyond_c_and_the_libraries():
    allowed = "errno|inttypes|math|stdarg|stdbool|stddef|stdint|stdio|stdlib|string"
    libraries = "glib|glib/gstdio|gio/gio|jansson|csv|openssl/(evp|sha)|pcre2"
    assert folders_having(rf"#include <(?!({allowed}|{libraries})\.h>)") == {"os"}


def test_only_os_tells_the_systems_apart():
    assert folders_having(r"^#\s*(if|elif)") <= {"os"}


def test_there_is_one_kind_of_regular_expression():
    assert having(r"g_regex_|regcomp") == set()


def test_json_stays_at_the_edges():
    """Between a run file and a renderer, only those files hold JSON that encode or decode it."""
    inner = {
        name[:-2] for name in having(r"\bjson_t\b") if re.match("rating|match|compare|author", name)
    }
    stored = {"rating/run/result", "rating/run/run", "rating/elo/calibration", "match/settings"}
    records = {"match/record", "author/analyze/record", "author/mine/screen"}
    records |= {"rating/offline/reward", "rating/review/game"}
    plans = {"rating/run/rate", "author/analyze/analyze", "author/mine/mine"}
    plans |= {"match/play/match", "match/play/growth", "rating/review/review", "rating/review/runs"}
    assert inner == stored | records | plans
    assert not folders_having(r"json_object_get|field_(int|real|text|flag|has)\(") & {
        "cli",
        "stats",
    }


def test_the_files_that_the_architecture_names_exist():
    named = re.findall(r"`(\w+/[\w/]+\.[ch])`", (ROOT / "docs/architecture.md").read_text())
    assert named and set(named) <= set(SOURCES)

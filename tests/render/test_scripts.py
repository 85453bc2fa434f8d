"""The page's scripts, which are joined into one module."""

import re
from collections import Counter

from conftest import ROOT


def test_no_name_is_declared_twice():
    """tsc lets that pass, and a browser then draws nothing."""
    text = "".join(script.read_text() for script in ROOT.glob("src/render/page/*.js"))
    names = Counter(re.findall(r"^(?:function|const|class) (\w+)", text, re.M))
    assert "drawPage" in names and [name for name in names if names[name] > 1] == []

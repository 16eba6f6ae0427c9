"""docs/promises.md names real tests, and the faults that are really injected."""

import re
from pathlib import Path

from faults.plan import PLAN

TESTS = Path(__file__).parents[1]
PAGE = (TESTS.parent / "docs" / "promises.md").read_text(encoding="utf-8")


def test_every_promise_names_a_test_that_exists():
    named = re.findall(r"`([\w/]+\.py)::(\w+)`", PAGE)
    assert len(named) == PAGE.count("::") > 0
    assert [name for file, name in named if f"\ndef {name}(" not in (TESTS / file).read_text(encoding="utf-8")] == []


def test_the_faults_are_counted_right():
    counts = [sum(by_command.values()) for by_command in PLAN.values()]
    assert list(map(int, re.findall(r"\| (\d+) \|$", PAGE, re.M))) == counts
    assert sum(counts) == 200

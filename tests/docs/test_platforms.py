"""The README, the package and `.python-version` name the same Python, and the demo is the same without `make`."""

import re
import tomllib
from pathlib import Path

from packaging.specifiers import SpecifierSet

ROOT = Path(__file__).parents[2]
README = (ROOT / "README.md").read_text(encoding="utf-8")
PYTHON = (ROOT / ".python-version").read_text(encoding="utf-8").strip()


def test_the_python_is_the_same_everywhere():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    allowed = SpecifierSet(project["requires-python"]).filter(f"3.{minor}" for minor in range(30))
    assert list(allowed) == [PYTHON]
    assert f"{PYTHON} and nothing else" in README


def test_the_readme_gives_the_commands_of_make_demo():
    recipe = (ROOT / "Makefile").read_text(encoding="utf-8").partition("\ndemo:")[2].partition("\n\n")[0]
    commands = re.findall(r"^\t\$\(BIN\)/(.*)", recipe, re.MULTILINE)
    assert len(commands) == 2
    assert "\n".join(commands) in README

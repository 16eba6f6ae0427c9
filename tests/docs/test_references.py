"""The references name everything that is public. `python scripts/write_references.py` brings them up to date."""

import inspect
import re
import runpy
import shlex
from pathlib import Path
from types import SimpleNamespace

import typer

import kgexpand
from kgexpand.export import formats

ROOT = Path(__file__).parents[2]
references = SimpleNamespace(**runpy.run_path(ROOT / "scripts" / "write_references.py"))


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def sections(name):
    return dict(part.split("\n", 1) for part in re.split(r"^###? ", page(name), flags=re.M)[1:])


def test_every_command_and_option_is_documented():
    documented = sections("commands.md")
    assert documented.keys() == dict(references.commands()).keys()
    for name, command in references.commands():
        assert command.help, name
        assert f"kgexpand {name}" in command.epilog, name
        assert all(parameter.help for parameter in command.params), name
        flags = {flag for each in command.params if not each.hidden for flag in each.opts + each.secondary_opts}
        listed = re.findall(r"--[\w-]+", " ".join(re.findall(r"^\| `(.*?)` \|", documented[name], re.M)))
        assert {flag for flag in flags if flag.startswith("--")} == {*listed, "--workspace"}, name


def test_every_public_method_and_name_is_documented():
    documented = sections("api.md")
    for name, method in references.methods().items():
        assert method.__doc__, name
        for parameter in list(inspect.signature(method).parameters)[1:]:
            assert f"{parameter}:" in documented[name], (name, parameter)
    assert all(hasattr(kgexpand.Workspace, name) for name in documented if name.islower())
    assert all(name in documented or f"`{name}" in page("api.md") for name in kgexpand.__all__)


def test_every_format_is_documented():
    for name, module in formats().items():
        assert all(f"`{word}`" in page("exports.md") for word in (name, *module.EXTENSIONS))
        assert name in sections("commands.md")["export"]


def test_the_command_lines_in_the_docs_name_real_commands_and_options():
    known = dict(references.commands())
    lines = [
        (file.name, line)
        for file in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
        for line in re.findall(r"^ *(?:\$ )?kgexpand ([a-z].*)", code_in(file).replace("\\\n", " "), re.M)
    ]
    assert len(lines) > len(known)
    for file, line in lines:
        words = shlex.split(re.split(r" [#|>&]", line)[0] + '"' * (line.count('"') % 2))
        command = known.get(words[0]) or known.get(" ".join(words[:2]))
        assert command, (file, line)
        flags = {
            flag for each in command.get_params(typer.Context(command)) for flag in each.opts + each.secondary_opts
        }
        assert {word.partition("=")[0] for word in words if word.startswith("--")} <= flags, (file, line)


def code_in(file):
    text = file.read_text(encoding="utf-8")
    return "\n".join(re.findall(r"^```\w*\n(.*?)^```", text, re.M | re.S) + re.findall(r"^    .*", text, re.M))


def anchors(file):
    headings = re.findall(r"^#+ (.*)", file.read_text(encoding="utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_links_between_pages_lead_somewhere():
    broken = []
    for file in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", file.read_text(encoding="utf-8")):
            target = file.parent / name if name else file
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{file.name}: {name}#{anchor}")
    assert not broken, " ".join(broken)

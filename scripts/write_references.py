"""Rewrites docs/commands.md and docs/api.md, below their marker lines, from help texts and docstrings.

Run it after changing a command or a public method: python scripts/write_references.py
"""

import ast
import inspect
import re
import textwrap
from functools import cache
from pathlib import Path

import typer

import kgexpand
from kgexpand.cli import app
from kgexpand.cli.help import argument_name, describe, is_argument

ROOT = Path(__file__).parents[1]
MARKER = "<!-- What follows is written by scripts/write_references.py. -->"
# Members of Workspace that serve its own parts and the command line.
INTERNAL = {"connection", "graph", "index", "server", "stores"}
# The main job first. Whatever is not named here follows.
ORDER = """grow ingest forget load load_links load_decisions expand terms discover proposal adopt show explain
    status runs query saved_queries taxonomy entries to_frame to_networkx review accept reject undo
    changes export report evaluate""".split()  # noqa: SIM905


def in_order(names):
    return sorted(names, key=lambda name: (name.startswith("db"), ORDER.index(name) if name in ORDER else 99, name))


def commands(group=None, prefix=""):
    """Each command, by its whole name."""
    group = group or typer.main.get_command(app)
    for name in in_order(group.commands):
        command = group.commands[name]
        yield from commands(command, f"{prefix}{name} ") if hasattr(command, "commands") else [(prefix + name, command)]


def table(header, rows):
    lines = [header, ["---"] * len(header), *([cell.replace("|", "\\|") for cell in row] for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def prose(text):
    """Help as Markdown: paragraphs on one line each, and those marked with \\b as they are."""
    paragraphs = inspect.cleandoc(text).split("\n\n")
    return "\n\n".join(f"```text{each[1:]}\n```" if each[0] == "\b" else " ".join(each.split()) for each in paragraphs)


def describe_parameter(parameter, context):
    names, meaning = describe(parameter, context)
    return f"`{names}`", " ".join(re.sub(r"\[([^\[\]]*)\]$", r"(\1)", meaning).split())


def command_reference():
    found = dict(commands())
    summaries = {name: prose(command.help).partition("\n")[0] for name, command in found.items()}
    yield table(["Command", "Does"], [(f"[`{name}`](#{name.replace(' ', '-')})", summaries[name]) for name in found])
    for name, command in found.items():
        context = typer.Context(command)
        parameters = [each for each in command.params if each.name != "workspace" and not each.hidden]
        line = " ".join(["kgexpand", name, *map(argument_name, filter(is_argument, parameters))])
        yield f"## {name}\n\n`{line}`\n\n{prose(command.help)}"
        sections = {}
        for each in parameters:
            sections.setdefault(each.rich_help_panel, []).append(describe_parameter(each, context))
        yield from (table([heading or "Argument or option", "Meaning"], rows) for heading, rows in sections.items())
        examples = command.epilog.partition("Example:\n")[2]
        yield f"```sh\n{textwrap.dedent(examples)}\n```"


def methods():
    members = dict(inspect.getmembers(kgexpand.Workspace))
    return {name: members[name] for name in in_order(members) if not name.startswith("_") and name not in INTERNAL}


def signature(function):
    """As the source spells it, which is shorter than what `inspect` gives."""
    node = ast.parse(textwrap.dedent(inspect.getsource(function))).body[0]
    arguments = ast.unparse(node.args).removeprefix("self").removeprefix(", ")
    returned = ast.unparse(node.returns)
    text = f"{node.name}({re.sub(r'(?<=[^ =])=', ' = ', arguments)}) -> {returned}"
    return "\n    ".join(line.replace("\0", " ") for line in textwrap.wrap(re.sub("(?<!,) ", "\0", text), 104))


@cache
def record_sources():
    """The source of each named tuple and dataclass in the package, by name. Of namesakes, the public one counts."""
    found = {}
    for file in sorted((ROOT / "kgexpand").rglob("*.py"), key=lambda file: ("workspace" not in file.parts, file)):
        lines = file.read_text(encoding="utf-8").splitlines()
        module = ".".join(file.relative_to(ROOT).with_suffix("").parts)
        for node in ast.parse("\n".join(lines)).body:
            if not isinstance(node, ast.ClassDef) or not (
                node.decorator_list or "NamedTuple" in lines[node.lineno - 1]
            ):
                continue
            fields = [each for each in node.body if isinstance(each, ast.AnnAssign)]
            if fields and (
                node.name not in found or getattr(getattr(kgexpand, node.name, None), "__module__", "") == module
            ):
                source = "\n".join([f"class {node.name}:", *lines[node.lineno : fields[-1].end_lineno]])
                found[node.name] = source, " ".join(ast.unparse(each.annotation) for each in fields)
    return found


def api_reference():
    signatures = {name: signature(method) for name, method in methods().items()}
    yield "## Methods of Workspace"
    for name, method in methods().items():
        yield f"### {name}\n\n```python\n{signatures[name]}\n```\n\n{prose(method.__doc__)}"
    known = record_sources()
    wanted = [*kgexpand.__all__, *re.findall(r"\w+", " ".join(signatures.values()))]
    for name in wanted:  # grows by the records that these hold
        wanted += [each for each in re.findall(r"\w+", known.get(name, ("", ""))[1]) if each not in wanted]
    yield "## Records"
    for name in sorted(known.keys() & wanted):
        yield f"### {name}\n\n```python\n{known[name][0]}\n```"


def rewrite(page, parts):
    introduction = page.read_text(encoding="utf-8").partition(MARKER)[0]
    page.write_text(introduction + "\n\n".join([MARKER, *parts]) + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    rewrite(ROOT / "docs" / "commands.md", command_reference())
    rewrite(ROOT / "docs" / "api.md", api_reference())

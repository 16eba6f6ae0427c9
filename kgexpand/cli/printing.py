"""Results on standard output. Users' text is printed as text: it cannot style or steer the terminal."""

import dataclasses
import json
import re
from collections.abc import Iterable, Sequence
from typing import Any

import typer

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    return _CONTROLS.sub("\N{REPLACEMENT CHARACTER}", text)


def echo(text: str = "", bold: bool = False, dim: bool = False) -> None:
    """Print a line, styled only on a terminal."""
    typer.secho(printable(text), bold=bold or None, dim=dim or None)


def print_decision(decision: tuple[int, str]) -> None:
    run, summary = decision
    echo(f"Run {run}: {summary}.")


def print_table(header: Sequence[str], rows: Iterable[Sequence[Any]], indent: str = "") -> None:
    """Print aligned columns, numbers to the right. Nothing is cut or wrapped, so the lines suit grep."""
    from rich.cells import cell_len

    body = list(rows)
    numeric = [any(type(row[at]) in (int, float) for row in body) for at in range(len(header))]
    lines = [list(header), *([_cell(value) for value in row] for row in body)]
    widths = [max(cell_len(line[at]) for line in lines) for at in range(len(header))]
    for number, line in enumerate(lines):
        cells = []
        for text, width, right in zip(line, widths, numeric, strict=True):
            padding = " " * (width - cell_len(text))
            cells.append(padding + text if right else text + padding)
        echo(indent + "  ".join(cells).rstrip(), bold=not number)


def print_json(value: Any) -> None:
    """Print records (named tuples, dataclasses, and collections of them) as JSON objects."""
    typer.echo(json.dumps(_plain(value), ensure_ascii=False, indent=2, default=str))


def _cell(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, float):
        return f"{value:.2f}"
    if isinstance(value, list | tuple):
        return ", ".join(map(_cell, value))
    if isinstance(value, dict):
        return json.dumps(value, ensure_ascii=False, default=str)
    return re.sub(r"[\t\n\r]", " ", str(value))


def _plain(value: Any) -> Any:
    if dataclasses.is_dataclass(value):
        value = vars(value)
    elif hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(each) for each in value]
    return value

"""The command line: parse, call the workspace, print."""

import io
import os
import pkgutil
import sys
from importlib import import_module

import typer

from kgexpand.cli import commands
from kgexpand.cli.app import app
from kgexpand.errors import KgexpandError

for module in pkgutil.iter_modules(commands.__path__):
    import_module(f"{commands.__name__}.{module.name}")


def main(arguments: list[str] | None = None) -> None:
    """Run one command and exit: 0 for success, 2 for bad input, 130 for Ctrl-C, and 1 for any other failure."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Names are Japanese as often as not, and a pipe on Windows would default to a legacy code page.
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        app(arguments, prog_name="kgexpand")
    except KgexpandError as error:
        _fail(str(error), error.exit_code)
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror or error}.", 1)
    except MemoryError:
        _fail("Out of memory. Close other programs, or work on less at a time.", 1)
    except Exception as error:
        if os.environ.get("KGEXPAND_DEBUG"):
            raise
        _fail(f"{type(error).__name__}: {error}\nThis is a bug in kgexpand. Set KGEXPAND_DEBUG=1 to see where.", 1)


def _fail(message: str, exit_code: int) -> None:
    from kgexpand.cli.printing import printable

    typer.echo(f"{typer.style('Error:', fg='red', bold=True)} {printable(message)}", err=True)
    sys.exit(exit_code)

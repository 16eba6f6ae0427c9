import shutil
import sys
from collections import Counter
from typing import TYPE_CHECKING, Annotated

import typer

from kgexpand.cli.app import WorkspaceOption, command, open_workspace
from kgexpand.cli.printing import echo, printable
from kgexpand.errors import InputError
from kgexpand.model import tidy
from kgexpand.review.questions import Answer, Question
from kgexpand.taxonomy.entries import Quotation

if TYPE_CHECKING:
    from kgexpand.workspace.jobs.review_session import Review

_SENTENCES = 3
_PATTERNS = 4


@command("review", "review country", "review --terms")
def review(
    category: Annotated[str | None, typer.Argument(help="Ask only about this and what is under it.")] = None,
    terms: Annotated[bool, typer.Option("--terms", help="Ask about terms instead of instances.")] = False,
    workspace: WorkspaceOption = None,
) -> None:
    """Answer, with single keys, the questions that will improve the next run most.

    Keys: y yes, n no, c another category (1 or 2 for a rival), s skip, b back, q quit. Each answer is saved at once.
    """
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise InputError(
            "`review` needs a terminal. Without one, use `kgexpand accept` and `kgexpand reject`, or export a sheet, "
            "fill in its `decision` column and load it."
        )
    with open_workspace(workspace) as opened, opened.review(category, terms) as session:
        _converse(session)
    counts = Counter(map(_verdict, session.answers))
    if saved := len(session.answers) - counts["skipped"]:
        parts = ", ".join(f"{count} {verdict}" for verdict, count in counts.items() if count)
        command = "terms" if session.of_terms else "expand"
        echo(f"\nSaved {saved} answer{'s' * (saved != 1)} ({parts}). Run `kgexpand {command}` to learn from them.")
    else:
        echo("\nNothing was changed.")


def _converse(session: Review) -> None:
    note, names = "", {category.name for category in session.categories}
    while True:
        rivals = [name for name, _ in session.question.evidence.rivals if name in names][:9] if session.question else []
        numbered = {str(number): name for number, name in enumerate(rivals, 1)}
        _draw(session, numbered, note)
        note = ""
        try:
            # A Japanese input method sends full-width letters.
            key = tidy(typer.getchar()).lower()
            if key == "q":
                return
            if key == "b":
                note = "" if session.answers else "This is the first question."
                session.back()
            elif not session.question:
                continue
            elif action := {"y": session.yes, "n": session.no, "s": session.skip}.get(key):
                action()
            elif key in numbered:
                session.move(numbered[key])
            elif key == "c" and (name := input("Category (its start will do; Enter to cancel): ").strip()):
                session.move(name)
        except InputError as error:
            note = str(error)
        except KeyboardInterrupt, EOFError:
            return


def _draw(session: Review, rivals: dict[str, str], note: str) -> None:
    import rich

    rich.get_console().clear()
    if session.answers:
        question, home, _ = last = session.answers[-1]
        echo(f"{question.instance.name}: {_verdict(last)} ({(home or question.category).name})", dim=True)
    echo()
    keys = {"b": "back", "q": "quit"}
    if session.question:
        _draw_question(len(session.answers) + 1, session.question)
        keys = {"y": "yes", "n": "no", **rivals, "c": "another category", "s": "skip", **keys}
    else:
        echo("There is nothing more to ask.")
    echo(f"\n{note}\n" if note else "")
    typer.echo("  ".join(f"[{typer.style(key, bold=True)}] {printable(meaning)}" for key, meaning in keys.items()))


def _draw_question(number: int, question: Question) -> None:
    instance, category, score, frequency, evidence = question
    name, home = (typer.style(printable(each.name), bold=True) for each in (instance, category))
    typer.echo(f"{number}. Is {name} in {home}?")
    aliases = f"; also called {', '.join(instance.aliases)}" if instance.aliases else ""
    echo(f"   score {score:.2f}; {frequency:,} in the text{aliases}\n", dim=True)
    for sentence in evidence.sentences[:_SENTENCES]:
        typer.echo(f"   {_excerpt(sentence, shutil.get_terminal_size().columns - 8)}")
        echo(f"      {sentence.document}", dim=True)
    if evidence.patterns:
        echo(f"\n   patterns: {' | '.join(pattern.text for pattern in evidence.patterns[:_PATTERNS])}")


def _excerpt(sentence: Quotation, cells: int) -> str:
    """The name, marked, with up to a line of text on either side."""
    from rich.cells import set_cell_size

    def clipped(text: str) -> str:
        kept = set_cell_size(text, cells).rstrip()
        return text if kept == text.rstrip() else f"{kept}…"

    before, form, after = printable(tidy(sentence.text)).partition(printable(tidy(sentence.form)) or "\n")
    return clipped(before[::-1])[::-1] + typer.style(f"«{form}»" if form else "", bold=True) + clipped(after)


def _verdict(answer: Answer) -> str:
    if answer.skipped:
        return "skipped"
    return "accepted" if answer.home == answer.question.category else "moved" if answer.home else "rejected"

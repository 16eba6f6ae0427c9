from pathlib import PurePath
from typing import Annotated

import typer

from kgexpand.cli.app import JsonOption, WorkspaceOption, command, open_workspace
from kgexpand.cli.printing import echo, print_json, print_table
from kgexpand.model import key_of
from kgexpand.taxonomy.entries import Evidence
from kgexpand.taxonomy.views import Claim, Explained, Place


@command("explain Ohio")
def explain(
    name: Annotated[str, typer.Argument(help="An instance, one of its aliases, or a category.")],
    json: JsonOption = False,
    workspace: WorkspaceOption = None,
) -> None:
    """Show why something stands where it does: claims, patterns, sentences and rivals."""
    with open_workspace(workspace, quick=True) as opened:
        explanation = opened.explain(name)
    if json:
        return print_json(explanation)
    if not explanation.found:
        echo(f"{name} is not in the taxonomy: nobody has stated it, and no run has proposed it.")
        if explanation.similar:
            echo(f"Similar names: {', '.join(explanation.similar)}")
        echo("To add it: kgexpand accept CATEGORY NAME", dim=True)
    for number, found in enumerate(explanation.found):
        if number:
            echo()
        _print_explained(found)


def _print_explained(found: Explained) -> None:
    facts = [found.kind if found.in_taxonomy else f"{found.kind}, not in the taxonomy"]
    if found.key != key_of(found.name):
        facts.append(f"key {found.key}")
    if found.frequency is not None:
        facts.append(f"{found.frequency:,} in the text")
    echo(f"{found.name} ({'; '.join(facts)})", bold=True)
    if found.aliases:
        echo(f"also called {', '.join(found.aliases)}")
    # Places that only replaced runs spoke of matter only when there is nothing else to tell.
    for place in [place for place in found.places if place.status] or found.places:
        _print_place(place, "in" if found.kind == "instance" else "under")
    if found.patterns:
        echo()
        print_table(["pattern", "kind", "score"], [(each.text, each.kind, each.score) for each in found.patterns])
    _print_patterns(found.evidence)
    if sentences := (found.places[0].evidence if found.places else found.evidence).sentences:
        echo("\nsentences", bold=True)
        for text, document, form in sentences:
            echo(f"  {text.replace(form, f'«{form}»') if form else text}")
            echo(f"    {document}", dim=True)


def _print_place(place: Place, preposition: str) -> None:
    status = {None: "no longer", "rejected": "rejected: not"}.get(place.status, place.status)
    echo(f"\n{status} {preposition} {place.category}", bold=True)
    for claim in [claim for claim in place.claims if claim.standing not in ("superseded", "undone")] or place.claims[
        :1
    ]:
        echo(f"  {_describe(claim)}")
    if place.evidence.rivals:
        echo(f"  rivals: {', '.join(f'{name} {score:.2f}' for name, score in place.evidence.rivals)}")
    _print_patterns(place.evidence)


def _print_patterns(evidence: Evidence) -> None:
    if evidence.patterns:
        print_table(["times", "pattern"], [(each.times, each.text) for each in evidence.patterns], indent="  ")


def _describe(claim: Claim) -> str:
    if claim.kind == "decision":
        text = f"{claim.status} by a person"
    elif claim.kind == "load":
        text = f"{claim.status} in {PurePath(claim.source).name or claim.source}"
    else:
        text = f"{claim.status} by {claim.kind} with score {claim.score:.2f}"
        text += f" in iteration {claim.iteration}" if claim.iteration else ""
    notes = {
        "in force": "",
        "held back": f", held back because it is in {claim.held_by}",
        "dormant": ", dormant because a category is not in the taxonomy",
    }
    text += f" (run {claim.run}{notes.get(claim.standing, f', {claim.standing}')})"
    return f"{text}: {claim.reason}" if claim.reason else text

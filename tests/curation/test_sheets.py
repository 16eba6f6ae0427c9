import csv

import pytest
import xlsxwriter
from python_calamine import CalamineWorkbook
from taxonomy_kit import command, standings

from kgexpand import InputError


def fill(path, decisions, renamed=None):
    """Fill in a sheet's decisions by instance, as a person would."""
    delimiter = "," if path.suffix == ".csv" else "\t"
    if path.suffix == ".xlsx":
        rows = CalamineWorkbook.from_path(path).get_sheet_by_index(0).to_python()
    else:
        rows = list(csv.reader(path.read_text(encoding="utf-8-sig").splitlines(), delimiter=delimiter))
    instance, decision = rows[0].index("instance"), rows[0].index("decision")
    for row in rows[1:]:
        row[decision] = decisions.get(row[instance], row[decision])
        row[instance] = (renamed or {}).get(row[instance], row[instance])
    if path.suffix == ".xlsx":
        with xlsxwriter.Workbook(path) as book:
            sheet = book.add_worksheet()
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    else:
        with path.open("w", encoding="utf-16" if path.suffix == ".tsv" else "utf-8", newline="") as file:
            csv.writer(file, delimiter=delimiter).writerows(rows)


@pytest.mark.parametrize("ending", [".tsv", ".csv", ".xlsx"])
def test_only_filled_cells_count(grown, tmp_path, ending, capsys):
    sheet, before = tmp_path / f"sheet{ending}", standings(grown)
    command(capsys, "export", sheet, "--sheet")
    assert grown.load_decisions(sheet).unchanged
    fill(sheet, {"Chad": "Yes", "Nippon": "×", "Utah": "state"})
    command(capsys, "load", sheet)
    decided = {("Chad", "country"): "accepted", ("Utah", "state"): "accepted"}
    assert standings(grown) == before | decided | dict.fromkeys(
        [("Nippon", "country"), ("Utah", "country")], "rejected"
    )
    assert [run.kind for run in grown.runs()] == ["load", "expand", "decision"]


def test_decisions_accumulate_and_an_old_row_does_not_overrule_a_newer_decision(grown, tmp_path):
    sheet = tmp_path / "sheet.csv"
    grown.export(sheet, sheet=True)
    fill(sheet, {"Chad": "yes", "Utah": "no"})
    with pytest.raises(InputError, match="have not been loaded"):
        grown.export(sheet, sheet=True)
    grown.load_decisions(sheet)
    grown.reject("country", "Chad")
    fill(sheet, {"Nippon": "no"})
    assert grown.load_decisions(sheet).counts == {"rejected": 1}
    grown.export(sheet, sheet=True)
    fill(sheet, {"Peru": "no"})
    grown.load_decisions(sheet)
    assert {entry.instance for entry in grown.entries(statuses=["rejected"])} == {"Chad", "Utah", "Nippon", "Peru"}


@pytest.mark.parametrize(
    ("decisions", "renamed", "message"),
    [
        ({"Peru": "yes", "Chad": "maybe"}, {}, "line 7: the decision must be yes, no or the right category"),
        ({"Chad": "x"}, {}, "line 7: an x may mean yes or no"),
        ({"007": "no"}, {"007": "7"}, "line 8: .* made a number"),
        ({"Peru": "yes", "Chad": "no"}, {"Chad": "peru"}, "line 7 contradicts .*line 4"),
    ],
)
def test_a_doubtful_row_is_named_and_nothing_is_loaded(grown, tmp_path, decisions, renamed, message):
    sheet = tmp_path / "sheet.csv"
    grown.export(sheet, sheet=True)
    fill(sheet, decisions, renamed)
    with pytest.raises(InputError, match=message):
        grown.load_decisions(sheet)
    assert len(grown.runs()) == 2

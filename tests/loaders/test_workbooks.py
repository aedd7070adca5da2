import io
import zipfile
from datetime import date, datetime, time, timedelta

import pytest
from openpyxl import Workbook

from graph_store.errors import InvalidInputError
from loaders import workbooks
from loaders.triples import TripleFile

HEADER = ("Head", "Relation", "Tail")
JAWS = ("Jaws", "directed_by", "Steven Spielberg")
ALIEN = ("Alien", "directed_by", "Ridley Scott")


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return book


def saved(book):
    file = io.BytesIO()
    book.save(file)
    file.seek(0)
    return TripleFile(file)


def facts(file):
    return [(head.name, relation, tail.name) for head, relation, tail, _ in file]


DAY = datetime(1975, 6, 2, 14, 5, 9)
SHOWN = [
    (1984.0, "General", "1984"),
    (0.1 + 0.2, "General", "0.3"),
    (9780261103573, "General", "9780261103573"),
    (-0.00005, "General", "-0.00005"),
    (True, "General", "TRUE"),
    ("007", "@", "007"),
    (7, "000", "007"),
    (2.5, "0", "3"),
    (9.5, "0.00", "9.50"),
    (0.5, "#.0#", ".5"),
    (1234567.891, "#,##0.0", "1,234,567.9"),
    (2_500_000, '0.0,,"M"', "2.5M"),
    (0.256, "0.0%", "25.6%"),
    (-12, '"$"#,##0.00', "-$12.00"),
    (-1200, "#,##0_);[Red](#,##0)", "(1,200)"),
    (0, '_(* #,##0_);_(* (#,##0);_(* "-"??_);_(@_)', "-"),
    (12, "0.00\\ [$€-407]", "12.00 €"),
    (5551234, "000-0000", "555-1234"),
    (12345, "0.00E+00", "1.23E+04"),
    (1.75, "# ?/?", "1 3/4"),
    (3, 'General" kg"', "3 kg"),
    (DAY.date(), "mm-dd-yy", "1975-06-02"),
    (DAY.date(), "yyyy-mm-dd", "1975-06-02"),
    (DAY, "dd/mm/yyyy", "02/06/1975"),
    (DAY, "d-mmm-yy", "2-Jun-75"),
    (DAY, "[$-409]dddd, mmmm d, yyyy;@", "Monday, June 2, 1975"),
    (DAY, 'yyyy"년" m"월"', "1975년 6월"),
    (DAY, "yyyy-mm-dd h:mm:ss", "1975-06-02 14:05:09"),
    (date(1984, 1, 1), "yyyy", "1984"),
    (time(14, 5), "h:mm AM/PM", "2:05 PM"),
    (time(0, 3, 7), "mm:ss", "03:07"),
    (timedelta(hours=26, minutes=4), "[h]:mm", "26:04"),
]


def test_numbers_and_dates_come_as_they_are_shown():
    book = workbook(Facts=[HEADER, *(("a", "r", value) for value, _, _ in SHOWN)])
    for row, (_, code, _) in enumerate(SHOWN, 2):
        book["Facts"].cell(row, 3).number_format = code
    assert [tail for _, _, tail in facts(saved(book))] == [shown for _, _, shown in SHOWN]


def test_a_weight_is_the_cells_value_however_it_is_shown():
    book = workbook(Facts=[(*HEADER, "Weight"), (*JAWS, 0.256), (*ALIEN, 1200), JAWS])
    book["Facts"]["D2"].number_format, book["Facts"]["D3"].number_format = "0%", "#,##0"
    assert [triple.weight for triple in saved(book)] == [0.256, 1200, 1]


def test_titles_margins_notes_and_errors_are_passed_over():
    rows = [["My films"], [], [None, *HEADER], [None, *JAWS, *[None] * 9, "note"]]
    file = saved(workbook(Facts=[*rows, [None, "Alien", "year", "#N/A"], [None, "Total: 2"]]))
    assert facts(file) == [JAWS]
    assert file.skipped == {"above the table": 1, "empty name": 2}


def test_a_merged_cell_holds_for_each_of_its_rows():
    book = workbook(Facts=[HEADER, JAWS, (None, "year", 1975), (None, "year", 1979)])
    book["Facts"].merge_cells("A2:A3")
    assert facts(saved(book)) == [JAWS, ("Jaws", "year", "1975")]


def test_every_visible_sheet_with_a_header_is_read():
    book = workbook(Notes=[("by", "me", "today")], A=[HEADER, JAWS], B=[HEADER, ALIEN])
    book.copy_worksheet(book["A"]).sheet_state = "hidden"
    file = saved(book)
    assert facts(file) == [JAWS, ALIEN]
    assert file.skipped == {"sheet 'Notes' has no header": 1}


def test_with_no_header_the_first_table_is_read():
    assert facts(saved(workbook(Cover=[["Films"]], A=[JAWS, ALIEN]))) == [JAWS, ALIEN]


def test_a_bad_row_names_its_sheet():
    book = workbook(Facts=[(*HEADER, "weight"), (*JAWS, "#DIV/0!")])
    with pytest.raises(InvalidInputError, match="sheet 'Facts', row 2: the weight"):
        facts(saved(book))


def test_another_zip_file_is_refused(write):
    with zipfile.ZipFile(path := write(b""), "w") as archive:
        archive.writestr("films.csv", "a,r,b\n")
    with pytest.raises(InvalidInputError, match=r"no xlsx workbook\. Unpack it"):
        facts(TripleFile(path))


def test_texts_too_large_to_hold_are_refused(monkeypatch):
    monkeypatch.setattr(workbooks, "MAX_HELD", 100)
    with pytest.raises(InvalidInputError, match="Save it as CSV"):
        facts(saved(workbook(A=[JAWS])))

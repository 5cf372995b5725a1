import csv
import io
from contextlib import suppress
from datetime import date

import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from core.catalogue import Texts
from core.spreadsheets import Unreadable, read_table

COLUMNS = {"order": ["order", "bestelnummer"], "note": ["note", "opmerking"], "day": ["day"]}


def rows(data):
    return list(read_table(io.BytesIO(data), COLUMNS, required=["order", "note"]).rows)


def pairs(data):
    return [(row.cells["order"], row.cells["note"]) for row in rows(data)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_every_dialect_of_excel_reads_the_same(encoding, separator, newline):
    lines = ["Export, mei; 2027", "", " OPMERKING ~Bestel-nummer", "~", '"Zoë, € 5; één"~1001', ""]
    data = newline.join(lines).replace("~", separator).encode(encoding)

    assert rows(data)[0].number == 5
    assert pairs(data) == [("1001", "Zoë, € 5; één")]


def test_a_workbook_gives_whole_numbers_and_dates_from_the_sheet_that_has_the_columns():
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"default_date_format": "mm/dd/yy"}) as book:
        book.add_worksheet().write_row(0, 0, ["Uitleg"])
        sheet = book.add_worksheet()
        sheet.write_row(2, 1, ["Order", "Note", "Day"])
        sheet.write_row(3, 1, [1001, 0.1 + 0.2, date(2027, 2, 1)])

    (row,) = rows(file.getvalue())
    assert (row.number, row.cells) == (4, {"order": "1001", "note": "0.3", "day": "2027-02-01"})


@pytest.mark.parametrize("bad", ['2,"open', "2,12,50", '2,"a"b'])
def test_a_bad_row_is_marked_and_costs_no_other(bad):
    read = rows(f'order,note\n1,a\n{bad}\n3,c\n4,"d"\n'.encode())

    assert [row.cells["order"] for row in read] == ["1", "2", "3", "4"]
    assert [bool(row.misaligned) for row in read] == [False, True, False, False]


def test_the_best_heading_wins():
    assert pairs(b"bestelnummer,order,note\n1,2,a") == [("2", "a")]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b"\xef\xbb\xbf\r\n", "is empty"),
        (b"order;remark\n1;a", "‘note’ is missing; give it one of these headings: note, opmerking"),
        (b"order,note,Note\n1,a,b", "two columns are called ‘note’"),
        pytest.param(b"order,note\n" + b'a","b\n' * 50_000, "never closed", id="open quotes"),
        (b"PK\x03\x04 cut off", "workbook is damaged"),
    ],
)
def test_an_unreadable_table_names_the_cause(data, cause):
    with pytest.raises(Unreadable, match=cause) as raised:
        rows(data)
    assert raised.value.explain(Texts("nl")) != str(raised.value)


@given(st.lists(st.text(st.characters(codec="utf-8")).map(str.strip)), st.sampled_from(",;\t"))
def test_what_a_csv_writer_wrote_is_read_back(notes, separator):
    file = io.StringIO()
    written = [(str(number), note) for number, note in enumerate(notes)]
    csv.writer(file, delimiter=separator).writerows([("order", "note"), *written])

    assert pairs(file.getvalue().encode()) == written


@given(st.binary())
def test_any_bytes_give_rows_or_a_cause(data):
    with suppress(Unreadable):
        assert all(row.cells.keys() == COLUMNS.keys() for row in rows(b"order,note\n" + data))

import re
import struct
from datetime import date, datetime
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook
from xlrd.compdoc import CompDoc

from linreg_helpers.data import load
from linreg_helpers.data.files import workbook
from linreg_helpers.errors import InputError
from tests.data import libreoffice

TABLE = [["x", "y"], [1.234, 10], [2.345, 20], [3, 30]]
FORMULAS = [["x", "y"], [1, "=A2*2"], [2, "=A3*2"], [3, "=A4*2"]]


def saved(*sheets, y_format=None):
    book = Workbook()
    book.remove(book.active)
    for number, rows in enumerate(sheets):
        page = book.create_sheet(f"S{number}")
        for row in rows:
            page.append(row)
        for cell in page["B"] if y_format else ():
            cell.number_format = y_format
    book.save(file := BytesIO())
    return file.getvalue()


def edited(content, edit):
    with ZipFile(BytesIO(content)) as old, ZipFile(file := BytesIO(), "w") as new:
        for name in old.namelist():
            new.writestr(name, edit(old.read(name)))
    return file.getvalue()


def with_results(*results):
    def edit(xml):
        for result in results:
            xml = xml.replace(b"<v></v>", b"<v />").replace(b"<v/>", b"<v />")
            xml = xml.replace(b"<v />", b"<v>%d</v>" % result, 1)
        return xml

    return edited(saved(FORMULAS), edit)


@pytest.mark.parametrize("decimal", [None, ","])
def test_stored_numbers_are_never_ambiguous(decimal):
    data = load(saved(TABLE), decimal=decimal)
    assert (data.X[:, 0].tolist(), data.notes) == ([1.234, 2.345, 3], ())


def test_a_table_away_from_the_corner():
    rows = [
        ["Title"],
        [],
        *([None, *row] for row in [*TABLE, [4, "#DIV/0!"], ["Total", "=SUM(C4:C6)"]]),
    ]
    data = load(saved(rows))
    assert data.y.tolist() == [10, 20, 30]
    assert [re.search(r"line (\d+)", note)[1] for note in data.notes] == ["1", "8", "7"]


def test_dates_and_percentages():
    rows = [["day", "rate"], [date(2024, 1, 2), 0.07], [datetime(2024, 1, 3, 12), 0.125]]
    data = load(saved(rows, y_format="0.0%"))
    assert (data.X[:, 0].tolist(), data.y.tolist()) == ([0, 1.5], [7, 12.5])
    assert (data.x_names, data.y_name) == (("day (days since 2024-01-02)",), "rate (%)")


@pytest.mark.parametrize("style", ['0" %"', '0.0"% of all"', "0\\%", "0_%"])
def test_a_quoted_percent_sign_scales_nothing(style):
    assert load(saved(TABLE, y_format=style)).y.tolist() == [10, 20, 30]


def test_a_formula_shows_a_total_only_if_it_sums_its_own_column():
    rows = [["x", "y"], [1, 5], [2, 6], [4, 9], [9, "=SUM(B2:B4)"]]
    assert load(saved(rows)).y.tolist() == [5, 6, 9]
    with pytest.raises(InputError, match="Line 5 of column “y” holds the formula"):
        load(saved([*rows[:-1], [9, "=SUM(A2:A4)"]]))


@pytest.fixture(scope="module")
def lab_reports(tmp_path_factory):
    return libreoffice.saved(libreoffice.lab_report(), tmp_path_factory.mktemp("books"))


@pytest.mark.parametrize("kind", libreoffice.FORMATS)
def test_what_libreoffice_saves(lab_reports, kind):
    with pytest.raises(InputError, match="mixes units.*\n.*sheets Setup, Data.*sheet='Data'"):
        load(lab_reports[kind])
    data = load(lab_reports[kind], "load", "length", sheet="Data")
    assert (data.X[:, 0].tolist(), data.y.tolist()) == ([0.5, 1, 1.5, 2.5], [12, 14, 16, 20])
    assert re.search("Hidden.*line 5.*above.*line 1.*totals.*line 9.*line 7", " ".join(data.notes))
    data = load(lab_reports[kind], ["day", "share"], "marked", sheet="Data", drop=5)
    assert data.X.tolist() == [[0, 5], [2, 15], [3, 20], [4, 25]]
    assert data.y.tolist() == [0.5, 1.5, 2, 2.5]
    assert data.x_names == ("Day (days since 2024-03-04)", "Share (%)")


def test_an_xls_sheet_without_its_wrapper(lab_reports):
    stream, start, length = CompDoc(lab_reports["xls"].read_bytes()).locate_named_stream("Workbook")
    data = load(stream[start : start + length], "load", "length", sheet="Data")
    assert data.y.tolist() == [12, 14, 16, 20]


@pytest.mark.parametrize("version", [2, 3, 4])
def test_a_sheet_of_an_early_excel(version):
    def record(code, content=b""):
        return struct.pack("<HH", code, len(content)) + content

    high, style = (0, bytes(3)) if version == 2 else (0x200, bytes(2))
    start = struct.pack("<HH", 0, 0x10) + bytes(0 if version == 2 else 2)
    records = [record(0x200 * (version - 2) + 9, start)]
    for row, cells in enumerate(TABLE):
        for column, cell in enumerate(cells):
            place = struct.pack("<HH", row, column) + style
            if isinstance(cell, str):
                length = struct.pack("<B" if version == 2 else "<H", len(cell))
                records.append(record(high + 4, place + length + cell.encode()))
            else:
                records.append(record(high + 3, place + struct.pack("<d", cell)))
    data = load(b"".join([*records, record(0x0A)]), "x", "y")
    assert (data.X[:, 0].tolist(), data.y.tolist()) == ([1.234, 2.345, 3], [10, 20, 30])


def test_formulas_need_their_results():
    assert load(with_results(2, 4, 6)).y.tolist() == [2, 4, 6]
    for content in saved(FORMULAS), with_results(0, 0, 0):
        with pytest.raises(InputError, match="Line 2 of column “y” holds the formula"):
            load(content)


def test_several_sheets():
    content = saved([["Read me"]], TABLE, [["x", "y"], [1, 5], [2, 6]])
    assert "“S1” was read. The workbook has the sheets S0, S1, S2" in load(content).notes[0]
    assert load(content, sheet="s2").y.tolist() == load(content, sheet=2).y.tolist() == [5, 6]
    with pytest.raises(InputError, match="Choose from S0, S1, S2"):
        load(content, sheet="other")


def test_a_wrongly_stated_size_loses_no_rows():
    assert len(load(edited(saved(TABLE), lambda xml: xml.replace(b"A1:B4", b"A1:B2"))).y) == 3


def test_damaged_workbooks():
    with pytest.raises(InputError, match="damaged"):
        load(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500))
    for content in saved(TABLE)[:900], edited(saved(TABLE), lambda xml: xml[:-9]):
        with pytest.raises(InputError, match="damaged"):
            load(content)


def test_limits(monkeypatch):
    with ZipFile(file := BytesIO(saved(TABLE)), "a", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/media/large.bin", bytes(workbook.MAX_UNPACKED))
    with pytest.raises(InputError, match="Unpacked.*50 MB"):
        load(file.getvalue())
    monkeypatch.setattr(workbook, "MAX_CELLS", 5)
    with pytest.raises(InputError, match="more than 5 cells"):
        load(saved(TABLE))

"""The same five flats, as people save them."""

import io
import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from linreg_helpers.data import load, read_table
from linreg_helpers.data.files import source
from linreg_helpers.errors import InputError

SHARED = Path(__file__).parents[3] / "shared" / "data" / "files"
AREAS = [50.5, 80.25, 100.75, 120.5, 150.25]
PRICES = [1150.25, 2230.5, 3310.75, 3350.5, 4460.25]


def rows(template):
    flats = zip(AREAS, PRICES, strict=True)
    return "".join(template.format(i=i, a=a, p=p) + "\n" for i, (a, p) in enumerate(flats))


BODY = rows("{a},{p}")
CLEAN = "area,price\n" + BODY
GERMAN = rows("{a};{p}").replace(".", ",")
NAMED = {
    "clean": CLEAN,
    "windows": CLEAN.replace("\n", "\r\n"),
    "names lined up by tabs": "area\t\tprice\n" + rows("{a}\t{p}"),
    "numbers lined up by tabs": "area\tprice\n" + rows("{a}\t\t{p}"),
    "a DOS end-of-file byte": CLEAN.replace("\n", "\r\n") + "\x1a",
    "that byte right after a number": CLEAN.rstrip() + "\x1a",
    "cells kept as text for Excel": '="area",="price"\n' + rows('="{a}","=""{p}"""'),
    "old mac": CLEAN.replace("\n", "\r"),
    "doubled line ends": CLEAN.replace("\n", "\r\r\n"),
    "title and blanks": "\ufeffFlats sold in May\n\n Area , PRICE \n" + BODY + ",\n,\n",
    "title with a comma": "Flats, May\n" + CLEAN,
    "export details": "Exported,2024-05-01\nRows,5\nRange,50,150\n\n" + CLEAN,
    "group names": "size,money\n" + CLEAN,
    "note below the names": "area,price\nas advertised\n" + BODY,
    "units row": "area,price\nm²,EUR\n" + BODY,
    "units in names": "area (m²),price [€]\n" + BODY,
    "units in cells": "area,price\n" + rows('{a} m²,"${p:,.2f}"'),
    "total": "flat,area,price\n" + rows("F{i},{a},{p}") + "Total,502.25,14502.25\n",
    "total in a number column": CLEAN + "合计,14502.25\n",
    "footnotes": CLEAN + "\n* provisional\nSource: the agent, 2024\n",
    "comments": "# made by hand\n" + CLEAN.replace("100.75", "# checked\n100.75"),
    "repeated heading": CLEAN.replace("100.75", "area,price\n100.75"),
    "index": ",area,price\n" + rows("{i},{a},{p}"),
    "index saved twice": "Unnamed: 0,area,price\n" + rows("{i},{a},{p}"),
    "row labels from R": '"area" "price"\n' + rows('"{i}" {a} {p}'),
    "row labels from R, with commas": '"area","price"\n' + rows('"F {i}",{a},{p}'),
    "title with a date": "Flats,2024-03-12,14:30\n,,\narea,price,\n" + rows("{a},{p},"),
    "title with a date, over labels": "Sold,2024-03-12,14:30\nid,area,price\n"
    + rows("F{i},{a},{p}"),
    "a row typed with spaces": CLEAN.replace(",", "\t").replace("50.5\t1150", "50.5  1150"),
    "names in a comment": "# Flats sold in May.\n#\n# area,price\n" + BODY,
    "variables in rows": "Table 2\narea (m²) {} {} {} {} {}\nprice {} {} {} {} {}".format(
        *AREAS, *PRICES
    ),
    "inch marks": "item,area,price\n" + rows('{i}" nail,{a},{p}'),
    "sep line": "sep=;\narea;price\n" + GERMAN,
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "trailing separators below the names": "area,price\n" + rows("{a},{p},"),
    "spaces and decimal commas": "area price\n" + GERMAN.replace(";", " "),
    "savetxt": "# area price\n" + rows("{a:.18e} {p:.18e}"),
    "spaces and units": "area (m²) price (€)\n" + rows("{a} {p}"),
    "aligned": "flat name   area    price\n" + rows("Elm Road    {a}    {p}"),
    "tabs and labels": "flat\tarea\tprice\n" + rows("Elm {i}, top\t{a}\t{p}"),
    "semicolons in a cell": "area,price,tags\n" + rows("{a},{p},old;small"),
    "cells over two lines": "area,price,remark\n" + rows('{a},{p},"old,\nsmall"'),
    "markdown": "| area | price |\n|---|--:|\n" + rows("| {a} | {p} |"),
    "full-width": "area，price\n" + BODY.translate({c: c + 0xFEE0 for c in range(44, 58)}),
}


@pytest.mark.parametrize("text", NAMED.values(), ids=NAMED)
def test_each_kind_gives_the_clean_data(text):
    for data in load(text.encode(), "area", "price"), load(text.encode()):
        assert (data.X[:, 0].tolist(), data.y.tolist()) == (AREAS, PRICES)


@pytest.mark.parametrize(
    "x, y, encoding",
    [
        ("Fläche", "Preis", "cp1252"),
        ("area (m²)", "price (€)", "cp1252"),
        ("température °C", "coût", "cp1252"),
        ("面积", "房价", "gbk"),
        ("身高", "体重", "gbk"),
        ("面积", "房价", "utf-8"),
        ("面积", "房价", "utf-8-sig"),
        ("area", "price", "utf-16"),
        ("area", "price", "utf-16-le"),
        ("area", "price", "utf-16-be"),
        ("<b>size</b>", "price ($) per m² ($)", "utf-8"),
        ("a_b^c", "y", "utf-8"),
    ],
)
def test_names_arrive_as_typed(x, y, encoding):
    data = load(f"{x};{y}\n{GERMAN}".encode(encoding), x, y)
    assert (data.x_names, data.y_name, data.y.tolist()) == ((x,), y, PRICES)


@pytest.mark.parametrize(
    "last, encoding",
    [
        ("合计,1,2", "utf-8"),
        ("Müller,3,–", "cp1252"),
        ("合计,31996000,64000000", "gbk"),
    ],
)
def test_the_encoding_may_show_only_at_the_end(last, encoding):
    lines = ["id,x,y", *(f"{'A' * 30},{x},{2 * x + 1}" for x in range(8000)), last]
    data = load("\n".join(lines).encode(encoding), "x", "y")
    assert data.y.tolist() == list(range(1, 16_000, 2))


def test_a_late_chinese_label_is_read_as_it_would_be_in_utf_8():
    text = "\n".join(["id,x,y", *(f"{'A' * 30},{x},{x % 7}" for x in range(8000)), "最大值,7999,6"])
    gbk, utf_8 = (load(text.encode(encoding), "x", "y").notes for encoding in ("gbk", "utf-8"))
    assert gbk[1:] == utf_8 and "line 8002" in utf_8[0]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_a_file_cut_off_inside_a_character_is_refused_at_that_line(encoding):
    with pytest.raises(InputError, match="Line 7 is not text"):
        load(f"{CLEAN}合".encode(encoding)[:-1], encoding=encoding)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_an_encoding_other_than_utf_8_gets_a_note_unless_it_was_named(encoding):
    content = f"Fläche,Preis\n{BODY}".encode(encoding)
    notes = [note.split(" To ")[0].replace("-le", "") for note in load(content).notes]
    said = [f"The text was read in the encoding “{encoding}”."]
    assert notes == ([] if "utf-8" in encoding else said)
    assert load(content, encoding=encoding).notes == ()


def test_a_control_character_does_not_cut_a_number_short():
    for control in "\0\x1d\x1e\x1f":
        with pytest.raises(InputError, match="line 3 of column “y” is not a number"):
            load(f"x,y\n1,2\n2,4{control}5\n3,6\n".encode(), encoding="utf-8")


def test_other_encodings_can_be_named():
    assert load(f"вес,цена\n{BODY}".encode("cp1251"), encoding="cp1251").y_name == "цена"


@pytest.mark.parametrize(
    "text", [BODY, rows("{a:8}  {p}"), GERMAN, GERMAN.replace(";", " "), "Flats in May\n" + BODY]
)
def test_without_names_the_first_row_is_data(text):
    data = load(text.encode(), 0, 1)
    assert (data.y.tolist(), data.y_name) == (PRICES, "column 1")


@pytest.mark.parametrize("name", ["Auto.csv", "winequality-red.csv"])
def test_published_files(name):
    if not (SHARED / name).exists():
        pytest.skip(f"{name} is not part of the project, and is not in {SHARED}")
    cases = json.loads((SHARED / "expected.json").read_bytes())
    case = next(case for case in cases if case["file"] == name)
    data = load(SHARED / name, case["x"], case["y"])
    fit = np.linalg.lstsq(np.c_[data.X, np.ones(case["rows"])], data.y)[0]
    assert fit == pytest.approx([*case["w"], case["b"]])


def test_hard_files():
    folder = SHARED.with_name("hard_files")
    if not folder.exists():
        pytest.skip(f"The hard files are not part of the project, and are not in {folder}")
    for case in json.loads((folder / "expected.json").read_bytes()):
        try:
            data = load(folder / case["file"], case.get("x"), case.get("y"))
        except InputError:
            assert case["may_refuse"], case
        else:
            found = [len(data.y), *np.polyfit(data.X[:, 0], data.y, 1)]
            assert found == pytest.approx([case["right"][key] for key in ("rows", "w", "b")]), case


def test_sources(tmp_path):
    path = tmp_path / "flats.csv"
    path.write_text(CLEAN)
    content = CLEAN.encode()
    for given in path, str(path), memoryview(content), io.BytesIO(content), io.StringIO(CLEAN):
        assert load(given).y.tolist() == PRICES


@pytest.mark.parametrize(
    "given, message",
    [
        ("no such file.csv", "There is no file “no such file.csv”"),
        (".", "cannot be opened"),
        (CLEAN, "not a path"),
        ([1, 2], "A list is not a file"),
        (b"", "empty"),
        (b"<!DOCTYPE html>\n<html><body>Sign in</body></html>", "a web page"),
        (b"area,price\n", "no rows of numbers"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "neither text nor"),
    ],
)
def test_what_is_not_a_table(given, message):
    with pytest.raises(InputError, match=message):
        load(given)


def test_size_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(source, "MAX_BYTES", 20)
    path = tmp_path / "flats.csv"
    path.write_text(CLEAN)
    for given in path, CLEAN.encode(), io.StringIO(CLEAN):
        with pytest.raises(InputError, match="larger than the limit"):
            load(given)


def test_only_load_prints(capsys):
    content = (CLEAN + "?,3\n").encode()
    notes = read_table(content).select(0, 1).notes
    assert capsys.readouterr().out == ""
    load(content)
    assert capsys.readouterr().out.splitlines() == list(notes) != []


def test_import_leaves_the_parsers_unloaded():
    code = "import sys, linreg_helpers.data; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"pandas", "chardet", "openpyxl", "xlrd", "odfdo"} & set(modules)


def test_of_two_columns_the_one_without_numbers_is_named():
    with pytest.raises(InputError, match="“1:30” on line 2 of column “t” is a time"):
        load(b"t,y\n1:30,1\n2:45,2\n3:10,4\n")


@pytest.mark.parametrize("encoding", [1252, "undefined", "hex"])
def test_an_encoding_that_is_not_one(encoding):
    with pytest.raises(InputError, match="There is no encoding"):
        load(b"x,y\n1,2\n2,3\n", encoding=encoding)


def test_a_lone_carriage_return_ends_a_line():
    data = load(b"x,y\r\n1,2\r\n2,NA\r3,7\r\n4,9\r\n")
    assert data.y.tolist() == [2, 7, 9] and "line 3." in data.notes[0]

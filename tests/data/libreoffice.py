"""Workbooks as a real spreadsheet program saves them."""

import os
import shutil
import subprocess
from datetime import date

import pytest
from openpyxl import Workbook

FORMATS = ("xlsx", "xls", "ods")


def lab_report():
    """A cover sheet, a hidden sheet, and a table with formulas, a hidden row and a bare total."""
    book = Workbook()
    book.active.title = "Setup"
    for row in ["Tool", "Range", "Step"], ["Ruler", "30 cm", "1 mm"], ["Meter", "5 N", "0.1 N"]:
        book.active.append(row)
    book.create_sheet("Scratch").sheet_state = "hidden"
    page = book.create_sheet("Data")
    page.append(["Spring lab", date(2024, 3, 12)])
    page.append([])
    page.append(["Load (N)", "Day", "Share", "Marked", "Length (cm)"])
    for line, load in enumerate([0.5, 1, 1.5, 2, 2.5], start=4):
        length = "=1/0" if line == 7 else f"=10+4*A{line}"
        page.append([load, date(2024, 3, line), load / 10, load, length])
        page[f"C{line}"].number_format, page[f"D{line}"].number_format = "0.0%", '0.0" %"'
    page.append(["=SUM(A4:A8)", None, None, None, "=SUM(E4:E6)+E8"])
    page["E11"] = '=IF(A11="","",A11)'
    page.row_dimensions[5].hidden = True
    return book


def saved(book, folder):
    """The path of the workbook in each format."""
    if not shutil.which("soffice"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("LibreOffice is not installed.")
    book.save(folder / "lab.xlsx")
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    for kind in FORMATS:
        command = ["soffice", profile, "--headless", "--convert-to", kind, "--outdir", "saved"]
        subprocess.run([*command, "lab.xlsx"], cwd=folder, check=True, capture_output=True)
    return {kind: folder / "saved" / f"lab.{kind}" for kind in FORMATS}

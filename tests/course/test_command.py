import nbformat
import pytest

from linreg_helpers.command import main
from linreg_helpers.shipped import notebooks


def write_notebook(path, *cells):
    nbformat.write(nbformat.v4.new_notebook(cells=list(cells)), path)
    return str(path)


def test_copying_again_loses_no_work_and_restores_what_is_missing(tmp_path):
    folder = tmp_path / "我的 lessons"
    main(["copy", str(folder)])
    first, second, *others = sorted(folder.glob("*.ipynb"))
    assert len(others) == len(notebooks()) - 2
    first.write_text("my work")
    original = second.read_bytes()
    second.unlink()
    main(["copy", str(folder)])
    main(["copy", str(folder), "--lang", "zh"])
    assert (first.read_text(), second.read_bytes()) == ("my work", original)
    assert "均方误差" in (folder / "zh" / first.name).read_text("utf-8")


def test_a_file_in_place_of_the_folder_is_named(tmp_path):
    (tmp_path / "taken").write_text("mine")
    with pytest.raises(SystemExit, match="taken is a file"):
        main(["copy", str(tmp_path / "taken")])


def test_export_never_overwrites_a_page_that_it_did_not_write(tmp_path):
    (tmp_path / "index.html").write_text("my home page")
    with pytest.raises(SystemExit, match="index.html is not an exported page"):
        main(["export", "--out", str(tmp_path)])
    assert [path.read_text() for path in tmp_path.iterdir()] == ["my home page"]


def test_export_names_a_failing_cell_and_a_file_that_is_no_notebook(tmp_path):
    cells = map(nbformat.v4.new_code_cell, ["1", "1 / 0"])
    with pytest.raises(SystemExit, match="code cell 2 with ZeroDivisionError"):
        main(["export", "--out", str(tmp_path), write_notebook(tmp_path / "a.ipynb", *cells)])
    (tmp_path / "b.ipynb").write_text("notes")
    with pytest.raises(SystemExit, match="b.ipynb is not a Jupyter notebook"):
        main(["export", "--out", str(tmp_path), str(tmp_path / "b.ipynb")])


def test_a_lecturers_own_notebook_is_exported_with_its_pictures(tmp_path):
    (tmp_path / "my dot.png").write_bytes(b"dot")
    own = write_notebook(
        tmp_path / "week 3.ipynb",
        nbformat.v4.new_markdown_cell("# Tom & Jerry\n\n![a dot](my%20dot.png) $x^2$"),
        nbformat.v4.new_code_cell("print('</script>', 6 * 7)"),
    )
    main(["export", "--out", str(tmp_path / "site"), own])
    page = (tmp_path / "site/week 3.html").read_text("utf-8")
    assert (
        "data:image/png;base64,ZG90" in page and "&lt;/script&gt; 42" in page and "<msup>" in page
    )
    assert '<a href="week%203.html">Tom &amp; Jerry</a>' in (
        tmp_path / "site/index.html"
    ).read_text("utf-8")

"""Encodings, damaged workbooks, and input that is too large."""

import io
import json
import tracemalloc
from zipfile import ZipFile

import openpyxl
import pytest

from lossreel.commands.fit import show_fits
from lossreel.options import Options
from lossreel.reading.choice import choose_data
from lossreel.reading.extents import is_sparse
from lossreel.reading.workbooks import read_workbook
from scenes.kit.errors import InputError, unknown

BODY = "1;3\n2;5\n4;8\n"
ROWS = [("a", "b"), (1, 3), (2, 5), (4, 8)]


def workbook(*sheets, **cells):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    for address, value in cells.items():
        sheet[address] = value
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def zipped(parts):
    with ZipFile(saved := io.BytesIO(), "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return saved.getvalue()


def with_sheet(content, change):
    with ZipFile(io.BytesIO(content)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    name = "xl/worksheets/sheet1.xml"
    return zipped(parts | {name: change(parts[name])})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("names", ["CO₂;Temp", "m²;€", "Рост;Вес", "µg;°C"])
def test_unicode_is_read_as_written(read, names, encoding):
    loaded = read(f"{names}\n{BODY}".encode(encoding))
    assert (f"{loaded.data.x_name};{loaded.data.y_name}", loaded.remarks) == (names, ())


@pytest.mark.parametrize(
    ("names", "saved_as", "given"),
    [
        ("Größe;£", "windows-1252", None),
        ("Рост;Вес", "cp1251", "cp1251"),
        ("身長;体重", "shift-jis", "shift-jis"),
    ],
)
def test_a_legacy_encoding_is_named_beside_json_too(read, capsys, names, saved_as, given):
    loaded = read(f"{names}\n{BODY}".encode(saved_as), encoding=given)
    assert f"{loaded.data.x_name};{loaded.data.y_name}" == names
    show_fits(loaded, None, as_json=True)
    printed = capsys.readouterr()
    assert json.loads(printed.out)["rows"] == 3
    assert f"not Unicode, so read as {saved_as}" in printed.err


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        (BODY, {"encoding": "klingon"}, "unknown encoding 'klingon'"),
        (BODY, {"encoding": "hex"}, "unknown encoding 'hex'"),
        (b"\xa3;b\n1;2", {"encoding": "utf-8"}, "not text in 'utf-8'"),
        (BODY.encode("utf-16-le"), {}, "give its --encoding"),
        (workbook(ROWS), {"encoding": "cp1251", "name": "a.xlsx"}, "for text files"),
        (BODY, {"missing": " "}, "--missing needs a code"),
    ],
    ids=range(6),
)
def test_an_option_that_cannot_apply_is_explained(read, content, options, cause):
    with pytest.raises(InputError, match=cause):
        read(content, **options)


@pytest.mark.parametrize("data", [None, "five"])
@pytest.mark.parametrize("option", [{"missing": 0.0}, {"missing": "none"}, {"encoding": "cp1251"}])
def test_options_for_a_file_need_one(data, option):
    with pytest.raises(InputError, match="describe a data file"):
        choose_data(Options(data=data, **option))


def test_a_projects_code_may_be_a_number(tmp_path):
    (path := tmp_path / "a.csv").write_text(BODY + "5;-999\n")
    assert choose_data(Options(data=str(path), missing=-999.0)).skipped == 1


@pytest.mark.parametrize("address", ["Z1048576", "XFD1048576", "XFD3", "E40"])
@pytest.mark.parametrize("stray", ["oops", 7])
def test_a_stray_cell_does_not_disturb_the_table(read, tmp_path, address, stray):
    loaded = read(workbook(ROWS, **{address: stray}), name="a.xlsx")
    assert (loaded.data.x.tolist(), loaded.data.y.tolist()) == ([1, 2, 4], [3, 5, 8])
    assert is_sparse(tmp_path / "a.xlsx") == address.endswith("1048576")


def test_a_few_stray_cells_do_not_widen_every_row(tmp_path):
    rows = [(i, i % 7) for i in range(300)]
    (path := tmp_path / "a.xlsx").write_bytes(workbook(rows, XFD3=1, XFD9=2))
    (sheet,) = read_workbook(path)
    assert [tuple(row.cells) for row in sheet.rows()] == rows


def test_a_far_cell_in_an_ods_is_named(read):
    rows = (
        '<table:table><table:table-row table:number-rows-repeated="999999"/><table:table-row>'
        '<table:table-cell table:number-columns-repeated="25"/>'
        '<table:table-cell office:value-type="float"/></table:table-row></table:table>'
    )
    with pytest.raises(InputError, match="row 1,000,000, column 26 is far"):
        read(zipped({"content.xml": rows}), name="a.ods")


def test_a_sheet_of_revisions_is_passed_over(read):
    revisions = [("Day", "Version"), *((f"2020-01-0{i}", i) for i in (1, 2, 3))]
    content = workbook(revisions, ROWS)
    assert read(content, name="a.xlsx").data.y_name == "b"
    assert read(content, "Day", "Version", name="a.xlsx").data.x_is_date


DAMAGED = {
    "a lock file": ("~$book.xlsx", b"\x04Anne" + b" " * 160),
    "a lock file, renamed": ("a.xlsx", b"\x04Anne" + b" " * 160),
    "empty": ("a.xlsx", b""),
    "cut short": ("a.xlsx", workbook(ROWS)[:2000]),
    "another kind of zip": ("a.xlsx", zipped({"word/document.xml": "<a/>"})),
    "a sheet cut short": ("a.xlsx", with_sheet(workbook(ROWS), lambda xml: xml[:-150])),
    "a sparse sheet with a bad tag": (
        "a.xlsx",
        with_sheet(workbook(ROWS, Z1048576=1), lambda xml: xml.replace(b"</row>", b"<<", 1)),
    ),
    "a web page": ("a.xls", b"<html><table><tr><td>1</td></tr></table></html>"),
    "a broken ods": ("a.ods", zipped({"content.xml": "<a"})),
}


@pytest.mark.parametrize(("name", "content"), DAMAGED.values(), ids=DAMAGED)
def test_a_damaged_workbook_is_explained(read, name, content):
    cause = "lock file" if name.startswith("~") else "cannot be opened as a workbook"
    with pytest.raises(InputError, match=cause):
        read(content, name=name)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("~$book.xlsx", "lock file"),
        ("~nobody-at-all/a.csv", "No such file"),
        ("a" * 3000, "unknown"),
    ],
    ids=["lock file", "no such user", "too long"],
)
def test_an_odd_file_name_is_explained_briefly(tmp_path, monkeypatch, name, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "~$book.xlsx").write_bytes(b"\x04Anne")
    with pytest.raises(InputError, match=f"(?s)^.{{0,40}}{cause}.{{0,300}}$"):
        choose_data(Options(data=name))


LONG = "word" * 20_000
UNBOUNDED = {
    "a line": ("1," * 600_000, ()),
    "a cell": (f"a;b\n{BODY}5;{LONG}\n", ()),
    "digits": (f"a;b\n{BODY}5;{'1 ' * 40_000}\n", ()),
    "names": (f"{LONG};{LONG}s;c\n1;2;3\n2;3;5\n4;4;4\n", ()),
    "a name asked for": (f"{LONG};b\n{BODY}", (LONG + "s", "b")),
    "a constant's name": (f"{LONG};b\n1;2\n1;3\n1;4\n", ()),
    "columns": (("1;" * 1000 + "\n") * 3, ()),
    "prose": (f"{LONG}\n" * 3, ()),
}


@pytest.mark.parametrize(("content", "columns"), UNBOUNDED.values(), ids=UNBOUNDED)
def test_no_message_quotes_much(read, content, columns):
    with pytest.raises(InputError) as raised:
        read(content, *columns)
    assert len(str(raised.value)) < 700


def test_an_unknown_name_is_not_quoted_whole():
    assert len(str(unknown("beat", LONG, (f"{i}{LONG}" for i in range(50))))) < 3000


@pytest.mark.slow
def test_only_the_chosen_columns_are_kept(read):
    read(BODY)  # so that imports are not counted
    content = "".join(f"{i},{i % 7}" + ",label" * 50 + "\n" for i in range(2000)).encode()
    tracemalloc.start()
    try:
        assert len(read(content).data) == 2000
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 5 * len(content)  # as strings, the cells take ten times the file

"""Each way of saving a table gives the clean numbers, or an error that names the cause."""

import csv
import io

import numpy as np
import openpyxl
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from lossreel.reading.files import read_file
from scenes.kit.errors import InputError

X, Y = [1.5, 2.25, 3, 4.125], [1200, -350.5, 39343, 1234567.75]
BODY = "1.5,1200\n2.25,-350.5\n3,39343\n4.125,1234567.75\n"
CLEAN = "Größe,Price\n" + BODY


def with_rows(header, row):
    return (
        header
        + "\n"
        + "".join(
            row.format(x=x, y=y, i=i) + "\n" for i, (x, y) in enumerate(zip(X, Y, strict=True))
        )
    )


SAVED = {
    "clean": CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "no final newline": CLEAN.strip(),
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "windows-1252": CLEAN.encode("cp1252"),
    "decomposed accents": CLEAN.replace("ö", "o\u0308"),
    "tabs": CLEAN.replace(",", "\t"),
    "pipes": CLEAN.replace(",", "|"),
    "aligned": with_rows("  Größe        Price", "{x:7} {y:12}"),
    "spaces and decimal commas": CLEAN.replace(",", " ").replace(".", ","),
    "spaces around": CLEAN.replace(",", " , "),
    "quoted": with_rows('"Größe","Price"', '"{x}","{y}"'),
    "title": "Survey of 2024, wave 3\n\n" + CLEAN,
    "padded title": "Survey,\n,\n" + CLEAN,
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "comments": "# made on 2024-01-02\n" + CLEAN.replace("3,39343", "# checked\n3,39343"),
    "commented header": "# " + CLEAN,
    "units": CLEAN.replace("Price\n", "Price\n(m),[EUR]\n"),
    "rule": CLEAN.replace("Price\n", "Price\n-----,-----\n"),
    "empty rows": CLEAN.replace("\n", "\n\n,\n"),
    "footnote": CLEAN + "\nSource: a survey\n",
    "repeated header": CLEAN.replace("3,39343", "Größe,Price\n3,39343"),
    "trailing delimiters": CLEAN.replace("\n", ",\n"),
    "one trailing delimiter": CLEAN.replace("39343", "39343,"),
    "empty first column": with_rows(",Größe,Price", ",{x},{y}"),
    "index": with_rows(",Größe,Price", "{i},{x},{y}"),
    "id": with_rows("ID,Größe,Price", "10{i},{x},{y}"),
    "r row names": with_rows('"Größe" "Price"', '"{i}" {x} {y}'),
    "text column": with_rows("who,Größe,Price", '"Doe, J.\nJr",{x},{y}'),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "german": "Größe;Price\n1,5;1.200 €\n2,25;-350,50 €\n3;39.343 €\n4,125;1.234.567,75 €\n",
    "french": "Größe;Price\n1,5;1\u202f200\n2,25;−350,5\n3;39\u00a0343\n4,125;1 234 567,75\n",
    "accounting": 'Größe,Price\n1.5%,"$1,200"\n2.25%,($350.50)\n3%,39343\n4.125%,"$1,234,567.75"',
    "indian and swiss": "Größe\tPrice\n1.5\t1'200\n2.25\t-₹350.5\n3\t39,343\n4.125\t12,34,567.75\n",
    "exponents": "Größe,Price\n15e-1,1.2E+3\n+2.25,-350.5\n3.,39343\n.4125e1,1234567.75\n",
}


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
@pytest.mark.parametrize("columns", [(), (" größe", "PRICE ")], ids=["unasked", "named"])
def test_the_same_numbers_come_out(read, content, columns):
    loaded = read(content, *columns)
    data = loaded.data
    assert (data.x.tolist(), data.y.tolist(), loaded.skipped) == (X, Y, 0)
    assert (data.x_name, data.y_name) == ("Größe", "Price")


@pytest.mark.parametrize(
    "content",
    [
        BODY,
        "A title\n" + BODY,
        BODY.replace(",", " "),
        BODY.replace(",", ";").replace(".", ","),
        with_rows("", "{i},{x},{y}"),
        with_rows("y,x", "{y},{x}"),
        with_rows(",0,1", "{i},{x},{y}"),
        with_rows("country,2019,2020", "c{i},{x},{y}"),
        with_rows("size,2020", "{x},{y}"),
    ],
)
def test_no_row_is_lost_or_gained_where_the_header_is_odd_or_absent(read, content):
    data = read(content).data
    assert (data.x.tolist(), data.y.tolist()) == (X, Y)


def test_a_workbook_with_a_cover_sheet_a_title_and_numbers_stored_as_text(read):
    book = openpyxl.Workbook()
    book.active["A1"] = "Read me"
    sheet = book.create_sheet("Prices")
    rows = [
        ["Survey"],
        [],
        [None, "Größe", "Price"],
        *([None, x, y] for x, y in zip(X, Y, strict=True)),
    ]
    for row in [*rows, [None, 9, None]]:
        sheet.append(row)
    sheet["C5"] = "-350.5"
    book.save(saved := io.BytesIO())
    loaded = read(saved.getvalue(), name="data.xlsx")
    assert (loaded.data.x.tolist(), loaded.data.y.tolist()) == (X, Y)
    assert "sheet Prices" in loaded.account()
    assert "1 with a missing value (row 8)" in loaded.account()


def test_missing_values_are_skipped_and_counted_in_one_line(read):
    loaded = read("a,b\n?,1\n" + BODY + "5,\nNA,6\n7,n/a\n")
    assert (loaded.data.x.tolist(), loaded.skipped) == (X, 4)
    assert loaded.account().endswith("skipped 4 with a missing value (rows 2, 7, 8, 9)")


@pytest.mark.parametrize("stray", ["5,?,,2046,19,ford", "5,?,,2046,19,"])
def test_a_row_with_a_stray_field_is_never_read_shifted(read, stray):
    rows = "1,90,3000,11,a\n2,95,3100,12,\n3,99,3300,14,c\n4,80,2000,15,d\n"
    loaded = read(f"mpg,power,weight,time,name\n{rows}{stray}\n", "mpg", "time")
    assert (loaded.data.y.tolist(), loaded.skipped) == ([11, 12, 14, 15], 1)


def test_a_row_of_totals_is_not_a_point(read):
    loaded = read(with_rows("who,a,b", "p{i},{x},{y}") + "Total,10.875,1274760.25\n")
    assert (loaded.data.x.tolist(), loaded.skipped) == (X, 1)


@pytest.mark.parametrize("grades", ["good poor good average", "average good poor average"])
def test_a_grade_called_average_is_a_point(read, grades):
    rows = (f"{grade},{x},{y}\n" for grade, x, y in zip(grades.split(), X, Y, strict=True))
    assert read("grade,a,b\n" + "".join(rows)).data.x.tolist() == X


def test_an_unclear_mark_is_asked_about(read):
    content = "a;b\n1;1,200\n2;3,400\n3;5,600\n"
    with pytest.raises(InputError, match=r"(?s)'1,200' in row 2.*--decimal"):
        read(content)
    assert read(content, decimal="comma").data.y.tolist() == [1.2, 3.4, 5.6]
    assert read(content, decimal="point").data.y.tolist() == [1200, 3400, 5600]


@pytest.mark.parametrize(
    ("content", "columns", "cause"),
    [
        ("", (), "it is empty"),
        ("a,b\n", (), "only one row"),
        ("a,b\n1,2\n3,4\n", (), "at least 3 rows"),
        ("a,b\n1,2\n1,3\n1,4\n", (), "a is constant"),
        (CLEAN + "5,inf\n", (), "'inf' in row 6, which is infinite"),
        (CLEAN + "5,1e999\n", (), "row 6, which is infinite"),
        (CLEAN + "5,twelve\n", (), "'Price' has 'twelve' in row 6"),
        ("a,b\n1,oops\n" + BODY, (), "'oops' in row 2"),
        ("a,b\n2001,oops\n" + BODY, (), "'oops' in row 2"),
        ("1,oops\n" + BODY, (), "'oops' in row 1"),
        (CLEAN + "5,1_000\n", (), "'1_000' in row 6"),
        (CLEAN + "5,10²\n", (), "in row 6"),
        (CLEAN + "5,12%\n", (), "mixes percentages"),
        ("a;b\n1;2,5\n2;3.5\n3;4\n", (), "mixes decimal points"),
        ("a,b\n1,39,343\n2,46,205\n3,37,731\n", (), "row 2 has 3"),
        ("a,b\n1 kg,1\n2 kg,2\n3 kg,4\n", (), "without units"),
        (CLEAN + '5,"6\n7,8\n9,10\n', (), "row 6 .* never closed"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x01\x81\x8d", (), "not text"),
        (with_rows("a,b,c", "{x},{y},{i}"), (), "--x and --y.*'a', 'b', 'c'"),
        (with_rows(",b", "{i},{x}"), (), "two columns of numbers are needed"),
        (CLEAN, ("Größe", "Prise"), "Did you mean 'Price'"),
        (CLEAN, ("1", "3"), "positions go from 1 to 2"),
        (CLEAN, ("Price", "2"), "both 'Price'"),
        (BODY, ("a", "b"), "no header"),
        (with_rows("a,a,b", "{x},{y},{i}"), ("a", "b"), "columns 1 and 2 are both called"),
        (with_rows("Price by size", "{y} {x}"), (), "--x 1 --y 2"),
    ],
)
def test_what_cannot_be_read_is_explained(read, content, columns, cause):
    with pytest.raises(InputError, match=f"(?s)data.csv: .*{cause}"):
        read(content, *columns)


def test_a_broken_workbook_is_explained(read):
    with pytest.raises(InputError, match="cannot be opened as a workbook"):
        read(CLEAN, name="data.xlsx")


def test_the_limits(read, tmp_path):
    with pytest.raises(InputError, match="more than 1,000,000 rows"):
        read("1,2\n" * 1_002_000)
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(201_000_000)
    with pytest.raises(InputError, match="201 MB and the limit is 200 MB"):
        read_file(tmp_path / "big.csv")


@given(
    seed=st.integers(0, 10**6),
    style=st.sampled_from(
        [(",", "."), (";", ","), ("\t", "."), ("\t", ","), (" ", "."), (";", ".")]
    ),
    places=st.sampled_from([0, 1, 2, 3, 5]),
    grouped=st.booleans(),
    header=st.booleans(),
)
def test_random_tables_read_back_exactly_or_ask(
    tmp_path_factory, seed, style, places, grouped, header
):
    random, (delimiter, mark) = np.random.default_rng(seed), style
    values = random.normal(0.5, 1, (random.integers(3, 40), 2)) * 10.0 ** random.integers(1, 7, 2)
    marks = str.maketrans(".,", ".," if mark == "." else ",.")
    rows = [[f"{v:{',' * grouped}.{places}f}".translate(marks) for v in row] for row in values]
    # With a dot in every number of a column, 1.234 cannot be told from three decimals.
    assume(
        not (mark == "," and grouped and not places and (np.abs(values) >= 999).all(axis=0).any())
    )
    path = tmp_path_factory.mktemp("table") / "data.txt"
    with path.open("w", newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows([["a", "b"]] * header + rows)
    try:
        data = read_file(path).data
    except InputError as error:
        assert "--decimal" in str(error)
        data = read_file(path, decimal="point" if mark == "." else "comma").data
    assert np.c_[data.x, data.y] == pytest.approx(values, abs=0.51 * 10.0**-places, rel=0)

"""Tables laid out as agencies, archives and statistics programs publish them.

In each, x is 1, 2, 4 or the years 2001, 2002, 2004, and y is 3, 5, 8.
"""

import pytest

from scenes.kit.errors import InputError

OBSERVATORY = """\
# Missing months are denoted by -99.99.
#
#            decimal       monthly    de-season  #days  st.dev  unc. of
#             date         average     alized          of days  mon mean
 2001    1   2001.0000        3.00      314.43     -1   -9.99   -0.99
 2002    1   2002.0000        5.00      315.16     -1   -9.99   -0.99
 2004    1   2004.0000        8.00      314.71     21    0.59    0.25
"""
CLIMATE = """\
   Index in 0.01 degrees   base period: 1951-1980

      Notes: 1950 DJF = Dec 1949 - Feb 1950 ;  ***** = missing
                  AnnMean
Year   Jan  Feb   J-D D-N
2001     3  -25   -18 ***
2002     5  -14    -9 -10

Year   Jan  Feb   J-D D-N
2004     8   14   -11  -9
2005 *****   14  **** ***
Year   Jan  Feb   J-D D-N

Divide by 100 to get changes in degrees Celsius (deg-C).
Example      --      Table Value :      40
        change :    0.40 deg-C  or  0.72 deg-F
"""
BANK = """\
"Data Source","Indicators",

"Last Updated Date","2024-06-28",

"Country Name","Code","1960","1961","1962",
"Aland","ALA","","","",
"Borduria, Rep.","BOR","","1","3",
"Carpania","CAR","","2","5",
"Dune","DUN","","4","8",
"Elbonia","ELB","","","",
"""
STANDARDS = """\
Data:          1 Response Variable (y)
               36 Observations

        B0        -0.26     0.23
     R-Squared    0.99

Data:       y          x
           3.0        1.0
           5.0        2.0
           8.0        4.0
"""
UNION = (
    "unit,geo\\time\t2020 \t2019 \nPC,AT\t: c\t7 \nPC,BE\t3 p\t1 \nPC,CY\t5 \t2 be\nPC,DE\t8 \t4 \n"
)

# The text, the columns asked for, the names that come out, and the rows skipped.
SHAPES = {
    "names over some columns": (OBSERVATORY, "date|average", "decimal date|monthly average", 0),
    "by their whole names": (OBSERVATORY, "decimal date|4", "decimal date|monthly average", 0),
    "as many words as columns": (
        "#          decimal  mean\n#          date     level in ppm\n"
        "2001  7    2001.0   3\n2002  1    2002.0   5\n2004  7    2004.0   8\n",
        *("date|level", "decimal date|mean level in ppm", 0),
    ),
    "savetxt": ("# a b\n1 3\n2 5\n4 8\n", "", "a|b", 0),
    "savetxt under a title": ("# Made by hand\n# a b\n# ---\n1 3\n2 5\n4 8\n", "a|b", "a|b", 0),
    "savetxt under two words": ("My data\n\n# a b\n1 3\n2 5\n4 8\n", "", "a|b", 0),
    "a sentence of two words": ("# Yearly means.\n1 3\n2 5\n4 8\n", "", "x|y", 0),
    "a comment of one word fewer": ("# two words\n7 1 3\n9 2 5\n6 4 8\n", "2|3", "x|y", 0),
    "percent comments": ("% Made here\n%\n% a b\n1 3\n2 5\n4 8\n", "", "a|b", 0),
    "a number sign over the index": ("# a b\n1 1 3\n2 2 5\n3 4 8\n", "", "a|b", 0),
    "a comment under the header": ("a b\n# checked twice\n1 3\n2 5\n4 8\n", "", "a|b", 0),
    "repeated headers and a footer": (CLIMATE, "Year|Jan", "Year|Jan", 1),
    "stars": ("Means\nYear,Mean\n2001,3\n2002,5\n2003,***\n2004,8\n", "", "Year|Mean", 1),
    "years across": (BANK, "1961|1962", "1961|1962", 2),
    "years across, unasked": (BANK, "", "1961|1962", 2),
    "months across": ("who,2020-01,2020-02\na,1,3\nb,2,5\nc,4,8\n", "", "2020-01|2020-02", 0),
    "doses across": ("dose,10,20\n1,3,0\n2,5,0\n4,8,0\n", "dose|10", "dose|10", 0),
    "flags and colons": (UNION, "2019|2020", "2019|2020", 1),
    "a label before the names": (STANDARDS, "", "x|y", 0),
    "names down the page": (
        "3 columns\nIndex\nEngine Size\nFuel Use Rate\n1 1 3\n2 2 5\n3 4 8\n",
        *("", "Engine Size|Fuel Use Rate", 0),
    ),
    "a last line of text that has a word for all but the row numbers": (
        "Car\nEngine Size\nFuel Use\n1 1 3\n2 2 5\n3 4 8\n",
        *("2|3", "x|y", 0),
    ),
    "tabs and spaces": (
        'a\tb\tname\n1.0   3.0\t"car one"\n3.0   ?\t"car \'two"\n2.0   5.0\t"3"\n4.   8.\t"d"\n',
        *("", "a|b", 1),
    ),
    "tabs for alignment": ("a\t\tb\n1\t\t3\n2.00000\t5\n4\t\t8\n", "", "a|b", 0),
    "a tab typed as spaces": ("a\tb\n1\t3\n2    5\n4\t8\n", "", "a|b", 0),
    "an empty cell between tabs": ("a\tb\tc\n1\t3\t0\n9\t\t7\n2\t5\n4\t8\t0\n", "a|b", "a|b", 1),
    "names with spaces": ("Engine size   Fuel use\n1 3\n2 5\n4 8\n", "", "Engine size|Fuel use", 0),
    "labels with spaces": (
        "City        a   b\nNew York    1   3\nParis       2   5\nLa Paz      4   8\n",
        *("", "a|b", 0),
    ),
    "a comma in a name": ("c,Area, m²,b\n7,1,3\n9,2,5\n6,4,8\n", "2|b", "Area, m²|b", 0),
    "R, with commas": ('"a","b"\n"1",1,3\n"2",2,5\n"3",4,8\n', "", "a|b", 0),
    "R, with semicolons": ('"a";"b"\n"x";1;3\n"y";2;5\n"z";4;8\n', "", "a|b", 0),
    "R, without quotes": ("a b\n7 1 3\n8 2 5\n12 4 8\n", "", "a|b", 0),
    "R, printed": ("        a b\nMazda   1 3\nDatsun  2 5\nHornet  4 8\n", "a|b", "a|b", 0),
    "no header, and labels last": ("1,3,setosa\n2,5,setosa\n4,8,virginica\n\n", "", "x|y", 0),
    "markdown": ("| a | b |\n|---|--:|\n| 1 | 3 |\n| 2 | 5 |\n| 4 | 8 |\n", "", "a|b", 0),
    "footnote marks": ("a,b\n2001,3*\n2002†,5\n2004,8[a]\n", "", "a|b", 0),
    "gaps first": ("a,b\n1999,n.d.\n2000,..\n2001,3\n2002,5\n2004,8\n", "", "a|b", 2),
    "gaps last": ("c,a,b\np,1,3\nq,2,5\nr,4,8\ns,NA,NA\nt,,\nSource: us,,\n", "", "a|b", 2),
    "many gaps first": ("a,b\n" + "7,\n" * 900 + "1,3\n2,5\n4,8\n", "", "a|b", 900),
    "units without brackets": ("a,b\nkg,kg\n1,3\n2,5\n4,8\n", "", "a|b", 0),
    "a header of two lines": ("a,b\ncm,kg\n1,3\n2,5\n4,8\n", "a|kg", "cm|kg", 0),
    "a label with a number sign": ("c,a,b\n# 1 store,1,3\n#blue,2,5\nd,4,8\n", "", "a|b", 0),
    "rows commented out": ("a,b\n1,3\n# 9,9\n2,5\n#7,7\n4,8\n#N/A,1\n", "", "a|b", 3),
    "a remark after a row": ("a b\n1 3\n2 5 # doubtful\n4 8\n", "", "a|b", 0),
    "a count under the table": ("a,b\n1,3\n2,5\n4,8\n\nRows,3\n", "", "a|b", 1),
    "a row cut short": ("a b c\n7 7\n1 3 0\n2 5 0\n4 8 0\n", "a|b", "a|b", 1),
    "subtotals": (
        "c,a,b\nA,1,3\nB,2,5\nSubtotal,3,8\nC,4,8\nSubtotal,4,8\nTotal,7,16\n",
        *("", "a|b", 3),
    ),
    "named subtotals": ("c,a,b\nA,1,3\nB,2,5\nEast total,3,8\nC,4,8\n", "", "a|b", 1),
    "a total first": ("c,a,b\nTotal,7,16\nA,1,3\nB,2,5\nC,4,8\n", "", "a|b", 1),
    "a total under the years": ("a,b\n2001,3\n2002,5\n2004,8\nTotal,16\n", "", "a|b", 1),
    "a total of rates": ("c,a,b,n\nA,1,3,5\nB,2,5,5\nC,4,8,1\nTotal,2,4,11\n", "a|b", "a|b", 1),
    "a total of more rows": ("c,a,b\nA,1,3\nB,2,5\nC,4,8\nTotal,9,20\n", "", "a|b", 1),
    "a total with no label": ("c,a,b\nA,1,3\nB,2,5\nC,4,8\n,7,16\n", "", "a|b", 1),
    "statistics": ("c,a,b\nA,1,3\nB,2,5\nC,4,8\nMean,2.33,5.3\nSD,1.5,2.5\n", "", "a|b", 2),
    "a person called Max": ("c,a,b\nAnn,1,3\nBo,2,5\nMax,4,8\n", "", "a|b", 0),
    "a quotation mark in a comment": ('# By "A, "B, "C\na,b\n1,3\n2,5\n4,8\n', "", "a|b", 0),
    "numbered labels only": ("c,a,b\n# 1,1,3\n# 2,2,5\n# 3,4,8\n", "", "a|b", 0),
    "a number sign on the first name": ("#a b\n1 3\n2 5\n4 8\n", "a|b", "#a|b", 0),
    "commas between names alone": ("% a, b\n1 3\n2 5\n4 8\n", "a|b", "a|b", 0),
    "years under names": ("c,GDP,Debt\n,2019,2020\np,1,3\nq,2,5\nr,4,8\n", "", "2019|2020", 0),
    "a long label first": ("c a b\nNew York City 9 9\np 1 3\nq 2 5\nr 4 8\n", "", "a|b", 1),
    "a long label last": ("c a b\np 1 3\nq 2 5\nr 4 8\nNew York City 9 9\n", "", "a|b", 1),
    "a long remark first": ("9 9 not at all sure\n1 3\n2 5\n4 8\n", "", "x|y", 1),
    "a company called Total": ("c,a,b\nShell,1,3\nTotal,2,5\nEni,4,8\n", "", "a|b", 0),
    "dates beside two numbers": (
        "date,a,b\n2001-01-01,1,3\n2001-01-02,2,5\n2001-01-03,4,8\n",
        *("", "a|b", 0),
    ),
    "dates and a point for a gap": (
        "DATE,RATE\n2001-01-01,3\n2002-01-01,5\n2003-01-01,.\n2004-01-01,8\n",
        *("", "DATE|RATE", 1),
    ),
}


@pytest.mark.parametrize(("content", "asked", "names", "skipped"), SHAPES.values(), ids=SHAPES)
def test_the_right_columns_and_rows_come_out(read, content, asked, names, skipped):
    loaded = read(content, *filter(None, asked.split("|")))
    data = loaded.data
    assert ((data.x % 2000).tolist(), data.y.tolist()) == ([1, 2, 4], [3, 5, 8])
    assert (f"{data.x_name}|{data.y_name}", loaded.skipped) == (names, skipped)


@pytest.mark.parametrize(("body", "rows"), [(".7,.2\n.1,.5\n.4,.9", 3), (".1,.9\n.4,.7\n.7,.5", 4)])
def test_zero_and_one_are_names_unless_they_start_a_curve(read, body, rows):
    assert len(read(f"0,1\n{body}").data) == rows


def test_an_outlier_under_a_header_is_no_second_header(read):
    assert len(read("a,b\n2000,1950\n1.5,3.5\n2.5,5.5\n").data) == 3


def test_an_average_grade_halfway_along_a_line_is_a_point(read):
    assert len(read("poor,1,2\naverage,2,4\ngood,3,6\n").data) == 3


@pytest.mark.parametrize("first", ["2000,1950", "1950,2000", "2000,2000"])
def test_a_first_row_that_only_looks_like_years_is_data(read, first):
    assert len(read(f"{first}\n1500,1400\n1700,1650\n1200,1100\n").data) == 4


@pytest.mark.parametrize(
    ("content", "columns", "cause"),
    [
        ("2019,2020\n1500,1400\n1700,1650\n1200,1100\n", (), "row 1.* may be a header or data"),
        ("Ann,1950,2000\nBo,1500,1400\nCy,1700,1650\nDi,1,2\n", (), "may be a header or data"),
        ("year,sales\n2019,soon\n2020,soon\n2021,4\n2022,5\n2023,7\n", (), "'soon' in row 2"),
        ("2019,soon\n2021,4\n2022,5\n2023,7\n", (), "'soon' in row 1"),
        ("a,b\n7,\nNA,oops\n1,3\n2,5\n4,8\n", (), "'oops' in row 3"),
        ("Year Heat\n2001 3 0\n2002 5 0\n2003 8 1\n", ("Year", "Heat"), "do not line up"),
        ("Dose\tEffect\n10\t3\t0\n20\t5\t0\n30\t8\t1\n", ("Dose", "Effect"), "do not line up"),
        (
            "Year   Mean heat\n2001   12.5        3\n2002   13.5        4\n",
            ("1", "heat"),
            "line up",
        ),
        ("name,price\nA,1,200\nB,2,300\nC,4,100\n", (), "row 2 has 3"),
        ('c,a,b\n"p,1,3\nq,2,5\n"r,4,8\ns,5,9\nt,6,9\n', (), "row 2 .* never closed"),
        ("a,b\n1,3\n2,5\n4,8\n\nSecond table\na,b\n1,9\n2,7\n", (), "'Second table' in row 6"),
        ("a\tb\n1\t3\n2\t5 b\n4\t8\n", (), "'5 b' in row 3"),
        ("a,b\n1,3\n2,<5\n4,8\n5,9\n", (), "'<5' in row 3"),
    ],
)
def test_what_could_be_misread_is_refused(read, content, columns, cause):
    with pytest.raises(InputError, match=f"(?s){cause}"):
        read(content, *columns)


@pytest.mark.parametrize(
    ("values", "code"),
    [
        ("310 312 -99.99 316", "-99.99"),
        ("0 2500 -999 40", "-999"),
        ("1.5 -2 9999.9 3", "9999.9"),
        ("10 999 350 999 120", "999"),
        ("0.2 -0.99 0.4 0.3", "-0.99"),
        ("1 2 -9 3", "-9"),
    ],
)
def test_a_code_for_a_gap_is_asked_about(read, values, code):
    content = "".join(f"{x} {y}\n" for x, y in enumerate(values.split()))
    written = [float(value) for value in values.split()]
    with pytest.raises(InputError, match=f"(?s)'{code}' in row .*--missing={code},"):
        read(content)
    assert read(content, missing="none").data.y.tolist() == written
    loaded = read(content, missing=code)
    assert loaded.data.y.tolist() == [value for value in written if value != float(code)]
    assert loaded.skipped == written.count(float(code))


@pytest.mark.parametrize(
    "values", ["199 299 499 999", "45 52 80 99", "-9 3 15 22", "1.99 2.49 9.99", "-250 -99 40"]
)
def test_nines_among_their_like_are_data(read, values):
    loaded = read("".join(f"{x} {y}\n" for x, y in enumerate(values.split())))
    assert loaded.data.y.tolist() == [float(value) for value in values.split()]


def test_codes_may_be_several_or_words_or_written_another_way(read):
    content = "a;b\n0;M\n1;3\n-999,0;4\n2;5\n3;-99,9\n4;8\n"
    assert read(content, missing="m; -999;-99.9").data.y.tolist() == [3, 5, 8]
    with pytest.raises(InputError, match="'-99,9' in row 6"):
        read(content, missing="m;-999")


def test_a_code_that_is_not_there_is_remarked_on(read):
    assert "neither column holds" in read("1,3\n2,5\n4,8\n", missing="-1").account()

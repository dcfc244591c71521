"""A text file as a sheet."""

import codecs
import csv
import io
import logging
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from bs4.dammit import UnicodeDammit

from lossreel.reading.delimiters import choose_delimiter, split_line
from lossreel.reading.numerals import DIGIT, read_number
from lossreel.reading.sampling import Sample
from lossreel.reading.sheet import MOST_LINES, Cell, Row, Sheet, quoted, too_many_rows
from scenes.kit.errors import InputError

LONGEST_LINE = 1_000_000  # characters
# Eurostat writes a gap as a colon, and letters such as p, for provisional, after a value.
_EUROSTAT = re.compile(rb"\A[^\t\n]*\\(?i:time|geo)|\t: ")
_EUROSTAT_FLAGS = re.compile(rb"(?<=[\d:]) [bcdefnprsuz]{1,3}(?![^\t\r\n])")

logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # its warning becomes an error here


def read_text(path: Path, encoding: str | None) -> Sheet:
    content, legacy_encoding = _as_utf8(path, encoding)
    if _EUROSTAT.search(content, 0, 100_000):
        content = _EUROSTAT_FLAGS.sub(b"", content)
    sample = Sample[str]()
    for count, line in enumerate(filter(DIGIT.search, _lines(content))):
        sample.add(line, len(line) // 8)
        if count > MOST_LINES:
            raise too_many_rows()
    delimiter = choose_delimiter(sample.kept)
    rows = _spaced_rows if delimiter.startswith(" ") else _delimited_rows
    return Sheet("", partial(rows, content, delimiter), delimiter, legacy_encoding)


def _as_utf8(path: Path, encoding: str | None) -> tuple[bytes, str | None]:
    """The text in its most compact form, and the name of its encoding if that is not Unicode."""
    text: str | None
    if encoding is None:
        decoded = UnicodeDammit(path.read_bytes(), user_encodings=["utf-8", "windows-1252"])
        text = None if decoded.contains_replacement_characters else decoded.unicode_markup
        encoding = decoded.original_encoding or "utf-8"
    else:
        try:
            text = path.read_bytes().decode(encoding)
        except LookupError as error:
            raise InputError(
                f"unknown encoding {quoted(encoding)}. Give one such as cp1251 or shift-jis."
            ) from error
        except ValueError as error:
            raise InputError(f"it is not text in {quoted(encoding)}, the --encoding.") from error
    if text is None or "\0" in text:
        if not path.stat().st_size:
            raise InputError("it is empty.")
        raise InputError(
            "it is not text in UTF-8, UTF-16 or Windows-1252. "
            "Save it as CSV or xlsx, or give its --encoding."
        )
    is_unicode = codecs.lookup(encoding).name.startswith("utf")
    return text.encode(errors="replace"), None if is_unicode else encoding


def _lines(content: bytes) -> Iterator[str]:
    file = io.TextIOWrapper(io.BytesIO(content), encoding="utf-8-sig")
    for number, line in enumerate(file, 1):
        if len(line) > LONGEST_LINE:
            raise InputError(
                f"row {number} has {len(line):,} characters and the limit is {LONGEST_LINE:,}. "
                "A table has one row on each line."
            )
        yield line


def _spaced_rows(content: bytes, delimiter: str) -> Iterator[Row]:
    for number, line in enumerate(_lines(content), 1):
        if cells := split_line(line, delimiter):
            yield Row(number, [*cells], line)


def _delimited_rows(content: bytes, delimiter: str) -> Iterator[Row]:
    line = ""

    def lines() -> Iterator[str]:
        nonlocal line
        for line in _lines(content):
            opens_quote = line.startswith("# ") and reader.line_num == last and line.count('"') % 2
            yield line.replace('"', "") if opens_quote else line  # a comment ends with its line
        line = ""  # the reader asks for more only from inside quotation marks

    reader, last = csv.reader(lines(), delimiter=delimiter, skipinitialspace=True), 0
    try:
        for fields in reader:
            if reader.line_num - last > 1 and (not line or _holds_rows(fields, delimiter)):
                raise csv.Error("a quotation mark is never closed")
            cells: list[Cell] = [*map(str.strip, fields)]
            if any(cells):
                yield Row(last + 1, cells, line)
            last = reader.line_num
    except csv.Error as error:
        raise InputError(f"row {last + 1} cannot be split into cells: {error}") from error


def _holds_rows(fields: list[str], delimiter: str) -> bool:
    """Whether whole rows of numbers lie between one stray quotation mark and the next."""
    inner = (line.split(delimiter) for f in fields if "\n" in f for line in f.split("\n"))
    return any(
        len(parts) >= len(fields) and sum(read_number(p.strip()) is not None for p in parts) >= 2
        for parts in inner
    )

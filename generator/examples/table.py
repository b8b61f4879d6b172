"""A CSV or TSV file as spreadsheets save it: its delimiter, its header and its rows."""

import csv
import io
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from ..errors import Location
from ..files import read_text
from .cells import is_missing, is_numeric
from .inline import clean_name
from .limits import MAX_FILE_MB, MAX_POINTS, check

_SAMPLE = 100  # rows that decide the delimiter, the header and which columns are numeric
_DELIMITERS = "\t;|,"  # the earlier wins a tie: commas in 1,5;2,5 are decimal marks
_SUMMARY = re.compile(r"\s*(grand total|totals?|sum|average|mean)\W*", re.IGNORECASE)
_YEAR = re.compile(r"\s*(19|20)\d\d\s*")
_WITH_UNIT = re.compile(r"\s*[-+−]?\d[\d.,]* ?([^\d\s]+)\s*")

Row = list[str]


@dataclass(frozen=True)
class Table:
    path: Path
    delimiter: str
    header: tuple[str, ...] | None
    width: int
    numeric: tuple[int, ...]  # the columns that mostly hold numbers
    rows: list[Row]  # each at least `width` long
    lines: list[int]

    def cells(self, column: int) -> list[str]:
        return [row[column] for row in self.rows]

    @property
    def doubtful(self) -> list[int]:
        """The columns with a heading and no values, or only numbers with one unit, as in 5 kg."""
        headed = (at for at, heading in enumerate(self.header or ()) if heading)
        return [at for at in headed if at not in self.numeric and _is_doubtful(self.cells(at))]

    def name(self, column: int) -> str:
        """Return a column's heading or, where it has none, its number."""
        return (self.header and self.header[column]) or str(column + 1)


def read_table(path: Path, wanted: Sequence[str]) -> Table:
    """Read a file whose header, if it has one, should name the `wanted` columns."""
    text = read_text(path, MAX_FILE_MB)
    if text.count("\n") > 2 * MAX_POINTS + _SAMPLE:
        check(Location(path), text.count("\n"), "rows", MAX_POINTS, "use a sample of them")
    head = text[: 1 << 16].splitlines()[:_SAMPLE]
    delimiter = max(_DELIMITERS, key=lambda delimiter: _regularity(head, delimiter))
    rows, lines = _rows(text, delimiter, path)
    if delimiter == "," and _is_one_column(rows, lines, wanted, path):
        delimiter, rows = ";", [[",".join(row)] for row in rows]
    numeric = _numeric_columns(rows)
    if not numeric:
        raise Location(path).error(
            "no column holds numbers", "add rows of them, separated by commas, semicolons or tabs"
        )
    heading, first = _top(rows[:_SAMPLE], lines, numeric, wanted, path)
    header = None if heading is None else tuple(map(clean_name, rows[heading]))
    rows, lines = rows[first:], lines[first:]
    if not rows:
        raise Location(path).error("there are no rows under the header", "add the data")
    check(Location(path), len(rows), "rows", MAX_POINTS, "use a sample of them")
    width = len(header) if header else Counter(map(len, rows[:_SAMPLE])).most_common(1)[0][0]
    _square(rows, lines, width, path)
    _check_ends(rows, lines, path)
    numeric = [column for column in numeric if column < width]
    if header and not header[0] and len(numeric) > 1 and _counts_rows(rows):
        numeric = [column for column in numeric if column]
    return Table(path, delimiter, header, width, (*numeric,), rows, lines)


def _is_doubtful(cells: list[str]) -> bool:
    matches = (_WITH_UNIT.fullmatch(cell) for cell in cells[:_SAMPLE] if not is_missing(cell))
    units = {match and match[1] for match in matches}
    return len(units) <= 1 and None not in units


def _regularity(head: list[str], delimiter: str) -> tuple[bool, int]:
    """Return whether a delimiter sets numbers apart, and in how many rows of one length."""
    lines = (line[: csv.field_size_limit()] for line in head if line.strip())
    rows = list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True))
    split = [row for row in rows if len(row) > 1 and any(map(is_numeric, row))]
    with_numbers = sum(any(map(str.isdigit, "".join(row))) for row in rows)
    if 2 * len(split) < with_numbers or not split:
        return False, delimiter == ","
    return True, len(split) if delimiter != "," else max(Counter(map(len, split)).values())


def _rows(text: str, delimiter: str, path: Path) -> tuple[list[Row], list[int]]:
    """Return the rows that are not blank, and the line on which each starts."""
    if '" ' in text:
        text = re.sub(rf'" +(?=[{delimiter}\n]|$)', '"', text)
    # This is how a file of one column marks an empty cell, which a blank line is not.
    text = text.replace('\n""\n', "\nNA\n")
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    rows, lines, line = [], [], 1
    try:
        for row in reader:
            if row and (row[0].strip() or "".join(row).strip()):
                rows.append(row)
                lines.append(line)
            line = reader.line_num + 1
    except csv.Error as error:
        raise Location(path, line).error(
            f"this row cannot be read ({error})", "check that each quotation mark is closed"
        ) from None
    return rows, lines


def _is_one_column(rows: list[Row], lines: list[int], wanted: Sequence[str], path: Path) -> bool:
    """Return whether the commas under a lone heading are decimal marks, as in "height", "1,5"."""
    body = rows[1:_SAMPLE]
    if not body or len(rows[0]) > 1 or max(map(len, body)) == 1:
        return False
    if not all(re.fullmatch(r"-?\d+(,\d+)?", ",".join(row)) for row in body):
        return False
    if [name.casefold() for name in wanted] == [clean_name(rows[0][0]).casefold()]:
        return True
    if len(wanted) > 1:
        return False
    raise Location(path, lines[1]).error(
        "this may be two columns, or one with decimal commas",
        f'write "columns: [1, 2]" for two, or "columns: {clean_name(rows[0][0])}" for one',
    )


def _numeric_columns(rows: list[Row]) -> list[int]:
    first = next((at for at, row in enumerate(rows[:_SAMPLE]) if any(map(is_numeric, row))), 0)
    votes: dict[int, list[bool]] = {}
    for row in islice(rows, first, None, max(1, len(rows) // _SAMPLE)):
        for column, cell in enumerate(row):
            if not is_missing(cell):
                votes.setdefault(column, []).append(is_numeric(cell))
    return sorted(column for column, cast in votes.items() if 2 * sum(cast) >= len(cast))


def _top(
    rows: list[Row], lines: list[int], numeric: list[int], wanted: Sequence[str], path: Path
) -> tuple[int | None, int]:
    """Return the index of the header, if there is one, and of the first row of data.

    Only titles are skipped. A row that may be data is kept, so that its faults are reported.
    """
    filled = [{at: cell for at, cell in enumerate(row) if not is_missing(cell)} for row in rows]
    under = [[cells[at] for at in numeric if at in cells] for cells in filled]
    numbers = [sum(map(is_numeric, cells)) for cells in under]
    first = next((at for at, found in enumerate(numbers) if 2 * found > len(numeric)), 0)
    after_gap = [at for at in range(1, first + 1) if lines[at] > lines[at - 1] + 1]

    # A short number stands for a column's place, and a long one, such as 2024, for its heading.
    names = {name.casefold() for name in wanted if not (name.isdecimal() and len(name) < 4)}
    for at in range(first, -1, -1):
        if names and names <= {clean_name(cell).casefold() for cell in rows[at]}:
            return at, at + 1
    years = _lone_years(under[first:])
    if len(years) > 1 and years == list(range(years[0], years[0] + len(years))):
        return first, first + 1

    def is_heading(at: int) -> bool:
        is_wide = len(rows[at]) > numeric[-1] and (len(filled[at]) > 1 or len(numeric) == 1)
        return is_wide and bool(under[at]) and not numbers[at]

    def likelihood(at: int) -> tuple[int, int, bool]:
        is_remark = rows[at][0].startswith(("#", "sep="))
        return len(under[at]), sum(gap <= at for gap in after_gap), not is_remark

    if (heading := max(filter(is_heading, range(first)), key=likelihood, default=None)) is not None:
        return heading, heading + 1
    if years:
        raise Location(path, lines[first]).error(
            "this row may be years that head the columns, or data",
            f'write "columns: {years[:8]}" for headings, or add a row of headings above it',
        )
    is_title = [len(row) < len(rows[first]) and not numbers[at] for at, row in enumerate(rows)]
    return None, max([is_title.index(False), *(at for at in after_gap if not any(numbers[:at]))])


def _lone_years(rows: list[Row]) -> list[int]:
    """Return the first row if it holds only years, and most of the cells under it are not."""
    below = [bool(_YEAR.fullmatch(cell)) for row in rows[1:] for cell in row]
    is_years = all(map(_YEAR.fullmatch, rows[0])) and 2 * sum(below) < len(below)
    return list(map(int, rows[0])) if is_years else []


def _check_ends(rows: list[Row], lines: list[int], path: Path) -> None:
    """Refuse the units, notes and totals that stand at either end of a table."""
    for row, line in ((rows[0], lines[0]), (rows[-1], lines[-1])):
        if len(row) > 1 and not any(map(is_numeric, row)):
            raise Location(path, line).error(
                "this row holds no numbers", "fill it in, or delete it if it is a note or units"
            )
    if any(_SUMMARY.fullmatch(cell) for cell in rows[-1]):
        raise Location(path, lines[-1]).error("the last row sums up the others", "delete it")


def _square(rows: list[Row], lines: list[int], width: int, path: Path) -> None:
    """Fill short rows with empty cells, and refuse a row that is too long."""
    if set(map(len, rows)) == {width}:
        return
    for row, line in zip(rows, lines, strict=True):
        if "".join(row[width:]).strip():
            raise Location(path, line).error(
                f"this row has {len(row)} cells, where the table has {width}",
                "give each column a heading, and quote a cell that holds the separator",
            )
        row += [""] * (width - len(row))


def _counts_rows(rows: list[Row]) -> bool:
    """Return whether the first column may be the row numbers that pandas and R write."""
    cells = [row[0].strip() for row in rows[:_SAMPLE]]
    return all(map(str.isdecimal, cells)) and len(set(cells)) == len(cells)

"""The points that an example's data keys stand for."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from ..clustering.scaling import mean_and_spread, z_scores
from ..clustering.shapes import points_of
from ..clustering.trace import Floats
from ..errors import Location, Problems, suggest
from ..formatting import count, listing
from .cells import read_numbers
from .columns import default_columns, measures
from .inline import SPELLING, clean_name
from .limits import MAX_COLUMNS, MAX_POINTS, check
from .solved import Dataset
from .spec import SOURCES, Spec
from .table import Table, read_table
from .totals import check_totals

Names = tuple[str, ...] | None
Find = Callable[[str, Location], Path]

# The keys that decide the data set, and those among them that only one source takes.
DATA_KEYS = (*SOURCES, "columns", "names", "n", "scale", "axes")
_NEEDS = {"columns": "data", "names": "data", "n": "shape"}
_WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".fods", ".numbers")


def check_source(spec: Spec) -> None:
    """Refuse an example that has no points, or more than one source of them."""
    given = [key for key in spec.lines if key in SOURCES]
    if not given:
        raise spec.location.error("there is nothing to cluster", 'add "points", "data" or "shape"')
    if len(given) > 1:
        raise spec.at(given[1]).error(
            f'"{given[0]}" and "{given[1]}" each give the points', "keep one of them"
        )
    for key, source in _NEEDS.items():
        if key in spec.lines and source not in given:
            raise spec.at(key).error(f'"{key}" goes only with "{source}"', "remove it")


def read_dataset(spec: Spec, find: Find) -> Dataset:
    if spec.shape:
        points = points_of(spec.shape, spec.n)
        data = Dataset(points, points)
    elif spec.data:
        data = _from_file(spec, spec.data, find)
    else:
        points, names = _typed(spec)
        data = Dataset(points, points, names=names)
    data = replace(data, axes=_axes(spec, data.headings))
    if spec.scale == "none":
        return data
    space = z_scores(data.points, data.points)
    return replace(data, space=space, scale=mean_and_spread(data.points, space))


def _typed(spec: Spec) -> tuple[Floats, Names]:
    check(spec.at("points"), len(spec.points), "points", MAX_POINTS, "use a sample of them")
    [(width, _)] = Counter(len(entry.cells) for entry in spec.points).most_common(1)
    check(spec.at("points"), width, "coordinates", MAX_COLUMNS, "use fewer")
    names = tuple(entry.name for entry in spec.points if entry.name)
    if names == ("x", "y") and width > 2:
        raise spec.at("points").error("x and y would be read as two points", SPELLING)
    problems = Problems()
    rows, seen = [], set()
    for entry in spec.points:
        with problems.collect():
            rows.append(entry.numbers())
            if len(entry.cells) != width:
                raise entry.location.error(
                    f"a point has {count(len(entry.cells), 'coordinate')}, and others have {width}",
                    "give all the same number",
                )
            if names and (not entry.name or entry.name in seen):
                raise entry.location.error(
                    "a point has no name of its own", "name each point differently, or none"
                )
            seen.add(entry.name)
    problems.raise_any()
    return np.array(rows), names or None


def _from_file(spec: Spec, name: str, find: Find) -> Dataset:
    if name.lower().endswith(_WORKBOOKS):
        raise spec.at("data").error(
            f'"{name}" is a spreadsheet\'s own format', "save it as CSV, and name that file"
        )
    path = find(name, spec.at("data"))
    is_all = isinstance(spec.columns, str) and spec.columns.lower() == "all"
    wanted = [] if is_all else _words(spec.columns)
    table = read_table(path, wanted)
    headings = table.header or [""] * table.width
    named = _index(spec.names, headings, spec.at("names")) if spec.names else None
    chosen = _indexes(wanted, headings, spec.at("columns")) or default_columns(table, named, is_all)
    if not chosen or (len(chosen) > 2 and not spec.columns):
        raise spec.at("data").error(
            f"the file has {count(len(chosen), 'numeric column')}",
            f'choose with "columns: [{", ".join(map(table.name, chosen[:8]))}]" or "columns: all"',
        )
    check(spec.at("columns"), len(chosen), "columns", MAX_COLUMNS, "choose fewer")
    cells = [(table.name(column), table.cells(column)) for column in chosen]
    points = read_numbers(cells, table.lines, path, table.delimiter)
    check_totals(table, chosen, points, measures(table, named))
    used = tuple(map(table.name, chosen))
    has_headings = any(headings)
    is_narrowed = not wanted and any(at not in (*chosen, named) for at in table.numeric)
    return Dataset(
        points,
        points,
        names=None if named is None else _names(table, named),
        columns=used if has_headings else None,
        announced=used if is_narrowed or (has_headings and len(used) > 2) else (),
    )


def _names(table: Table, column: int) -> Names:
    names = tuple(map(clean_name, table.cells(column)))
    if "" in names:
        raise Location(table.path, table.lines[names.index("")]).error(
            f"in column {table.name(column)}, the name is missing", "fill it in"
        )
    return names


def _axes(spec: Spec, headings: Sequence[str]) -> tuple[int, ...]:
    axes, drawn = _indexes(_words(spec.axes), headings, spec.at("axes")), min(len(headings), 2)
    if axes and len(axes) != drawn:
        raise spec.at("axes").error(
            f'"axes" names {count(len(axes), "column")}', f"name {drawn} to draw"
        )
    return tuple(axes or range(drawn))


def _words(value: str | tuple[str, ...]) -> list[str]:
    return [clean_name(word) for word in (value.split(",") if isinstance(value, str) else value)]


def _indexes(words: list[str], headings: Sequence[str], location: Location) -> list[int]:
    problems = Problems()
    indexes = []
    for word in words:
        with problems.collect():
            indexes.append(_index(word, headings, location))
    problems.raise_any()
    if len(set(indexes)) < len(indexes):
        raise location.error("a column is named twice", "name each once")
    return indexes


def _index(word: str, headings: Sequence[str], location: Location) -> int:
    """Return the column with this heading, in this or any letter case, or else this number."""
    word = clean_name(word)
    matches = [at for at, heading in enumerate(headings) if heading == word] or [
        at for at, heading in enumerate(headings) if heading.casefold() == word.casefold()
    ]
    if len(matches) > 1:
        raise location.error(f'several columns are named "{word}"', "give its number, from 1")
    if matches:
        return matches[0]
    if word.isdecimal() and len(word) < 6 and 1 <= int(word) <= len(headings):
        return int(word) - 1
    known = [heading for heading in headings if heading]
    otherwise = f"give a number from 1 to {len(headings)}"
    advice = suggest(word, known, f"there are {listing(known[:20])}" if known else otherwise)
    raise location.error(f'there is no column "{word}"', advice)

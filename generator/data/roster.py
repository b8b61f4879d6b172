"""A class list: each student's name, and their id if it has a column for that."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from unicodedata import normalize

from ..errors import Location, Problems, check_limit
from .inline import clean_name
from .limits import MAX_STUDENTS
from .rows import SAMPLE, WORKBOOKS, FileRow, read_words

_MAX_FILE_MB = 5
_LONGEST_NAME = 200
_MOST_PROBLEMS = 10

# Headings, in lower case and with nothing but their letters. The earlier is preferred.
_WHOLE_NAMES = ["fullname", "studentname", "name", "names", "displayname", "student", "students"]
_WHOLE_NAMES += ["studentnames", "lastfirst", "lastnamefirstname", "participant", "learner"]
_FIRST_NAMES = ("firstname", "givenname", "givennames", "forename", "first", "vorname", "prénom")
_LAST_NAMES = ("lastname", "surname", "familyname", "last", "nachname", "nom")
_IDS = ["studentid", "id", "idnumber", "studentidnumber", "studentnumber", "studentno", "idno"]
_IDS += ["sisuserid", "sisid", "userid", "matriculationnumber", "matrikelnummer", "rollnumber"]
_IDS += ["rollno", "username", "sisloginid", "loginid", "netid"]
# Rows that gradebooks add among the students.
_SUMMARIES = ("pointspossible", "points", "date", "classaverage", "average", "mean", "total")
_TITLE = re.compile(r"(?i)\b(?:roster|list|class|course|section|students|participants|names?)\b|:")
_ADDRESS = re.compile(r"\w@[\w-]+\.\w")
_ADD_HEADER = 'head the names with "Name", or with "First name" and "Last name"'


@dataclass(frozen=True)
class Enrolled:
    name: str
    id: str  # as typed; empty if the roster has none

    @property
    def identity(self) -> str:
        """What stays the same however the roster is typed and saved."""
        if self.id:
            # A spreadsheet drops the zeros before a number, and pandas adds one after it.
            number = re.fullmatch(r"0*(\d+)(?:\.0)?", _folded(self.id))
            return f"id {number[1] if number else _folded(self.id)}"
        last, _, first = self.name.partition(",")
        return f"name {_folded(f'{first} {last}')}"


def read_roster(path: Path) -> list[Enrolled]:
    if path.suffix.lower() in WORKBOOKS and not _is_text(path):
        raise Location(path).error("this is a spreadsheet's own format", "save it as CSV")
    rows, lines = read_words(path, _MAX_FILE_MB, lambda row: bool(_name_columns(row)))
    headers = [at for at, row in enumerate(rows[:SAMPLE]) if _name_columns(row)]
    if headers:
        top = max(headers, key=lambda at: _likelihood(rows[at]))
        header, rows, lines = rows[top], rows[top + 1 :], lines[top + 1 :]
    else:
        _check_is_bare_list(rows, lines, path)
        header = ("Name",)
    students = _students(header, rows, lines, path)
    if not students:
        raise Location(path).error("the roster holds no student", "add a row for each")
    return students


def _is_text(path: Path) -> bool:
    """Blackboard names its UTF-16 text ".xls"."""
    with path.open("rb") as file:
        return file.read(2) == b"\xff\xfe"


def _students(header: FileRow, rows: list[FileRow], lines: list[int], path: Path) -> list[Enrolled]:
    names = _name_columns(header)
    filled = (at for at in _columns(header, _IDS) if any(_cell(row, at) for row in rows))
    ids = next(filled, None)
    problems, students, seen = Problems(), list[Enrolled](), dict[str, int]()
    for row, line in zip(rows, lines, strict=True):
        name = clean_name(" ".join(_cell(row, at) for at in names))
        # Exports guard an id's zeros as ="007" or '007.
        student = Enrolled(name, "" if ids is None else _cell(row, ids).lstrip("='").strip('"'))
        is_summary = _letters(name) in _SUMMARIES or not (name or students)
        if row == header or (is_summary and not student.id and len(header) > 1):
            continue
        at = Location(path, line)
        with problems.collect():
            if "".join(row[len(header) :]).strip():
                raise at.error(
                    f"this row has {len(row)} cells, where the header has {len(header)}",
                    'put quotation marks around a name with a comma, as in "Last, First"',
                )
            _check_name(name, at)
            if ids is not None:
                _check_id(student.id, clean_name(header[ids]), at)
            if (first := seen.setdefault(student.identity, line)) != line:
                raise _twins(student, first, at)
        students.append(student)
        if len(problems.found) == _MOST_PROBLEMS:
            break
        if len(students) > MAX_STUDENTS:
            check_limit(at, len(rows), "students", MAX_STUDENTS, "split the roster")
    problems.raise_any()
    return students


def _check_name(name: str, at: Location) -> None:
    if not any(map(str.isalnum, name)):
        raise at.error("this student has no name", "fill it in, or delete the row")
    check_limit(at, len(name), "characters in a name", _LONGEST_NAME, "check the quotation marks")
    if _ADDRESS.search(name) or re.search(r"(?<!\w)\d{5}|^\d+$", name):
        raise at.error(
            f'"{name}" holds an email address or an id, which a worksheet would show',
            f"give those a column of their own, and {_ADD_HEADER}",
        )


def _check_id(typed: str, heading: str, at: Location) -> None:
    if not typed:
        raise at.error(
            f'this student has no "{heading}"', "fill it in, or delete that column to go by names"
        )
    if re.fullmatch(r"\d([.,]\d+)?[eE]\+\d+", typed):
        raise at.error(
            f'a spreadsheet has rounded the id "{typed}"',
            "export the roster again, or format that column as text",
        )


def _twins(student: Enrolled, first: int, at: Location) -> Exception:
    if student.id:
        what = f'the id "{student.id}" cannot be told from the one at line {first}'
        return at.error(what, "delete one of the rows, or correct its id")
    what = f'"{student.name}" cannot be told from the student at line {first}'
    return at.error(what, 'delete one of the rows, or add a column "ID"')


def _check_is_bare_list(rows: list[FileRow], lines: list[int], path: Path) -> None:
    """Refuse a file without a header, unless it clearly holds names and nothing else."""
    for row, line in zip(rows, lines, strict=True):
        if "".join(row[1:]).strip() or re.search("[\t;|]", row[0]):
            raise Location(path, line).error(
                "there are several columns, and no heading says which holds the names",
                f'{_ADD_HEADER}; put quotation marks around a name such as "Last, First"',
            )
    gaps = Counter(after - before > 1 for before, after in pairwise(lines))
    is_apart = len(lines) > 2 and lines[1] - lines[0] > 1 and gaps[True] == 1
    has_digits = [any(map(str.isdecimal, row[0])) for row in rows]
    if rows[1:] and (is_apart or _TITLE.search(rows[0][0]) or has_digits[0] > any(has_digits[1:])):
        raise Location(path, lines[0]).error(
            f'"{clean_name(rows[0][0])[:40]}" may be a title or a student',
            'add a line "Name" right above the first student',
        )


def _likelihood(header: FileRow) -> tuple[int, bool]:
    """Rank a header above a title, or a name, that has the word "Student" in a cell."""
    known = [*_WHOLE_NAMES, *_FIRST_NAMES, *_LAST_NAMES, *_IDS]
    return len(_columns(header, known)), not _columns(header, ["student", "students"])


def _name_columns(header: FileRow) -> list[int]:
    """Return the column of whole names, or those of first and last names, or none."""
    first, last, whole = (_columns(header, it) for it in (_FIRST_NAMES, _LAST_NAMES, _WHOLE_NAMES))
    if first and last:
        return [first[0], last[0]]
    # Beside "Surname", "Name" is the first name, and beside "First name" it is the last.
    other = _columns(header, ["name"])
    return [*first[:1], *other[:1], *last[:1]] if other else whole[:1]


def _columns(header: FileRow, headings: Sequence[str]) -> list[int]:
    found = list(map(_letters, header))
    return [found.index(heading) for heading in headings if heading in found]


def _letters(heading: str) -> str:
    """Digits stay, so that "Student 1" is no heading."""
    return "".join(filter(str.isalnum, _folded(heading.replace("#", "no"))))


def _cell(row: FileRow, column: int) -> str:
    return clean_name(row[column]) if column < len(row) else ""


def _folded(text: str) -> str:
    text = normalize("NFKC", normalize("NFKC", text).casefold())
    return " ".join(re.sub("[\u00ad\u200b-\u200f\u2060]", "", text).replace("’", "'").split())

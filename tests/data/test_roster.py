"""Class lists as people save them."""

import re

import pytest
from stepnotes.data.roster import read_roster
from stepnotes.errors import AuthorError

ONE, TWO = "Student One", "Élève Two"


@pytest.fixture
def roster(tmp_path):
    def roster(text, encoding="utf-8", name="class.csv"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return read_roster(tmp_path / name)

    return roster


@pytest.mark.parametrize(
    "text",
    [
        "Name,ID\nStudent One,7\nÉlève Two,12\n",
        "\ufeffName;ID;Grade\r\nStudent One;007;1,5\r\n;;\r\nÉlève Two;012;2,0\r\n",
        'sep=;\nName;ID\nStudent One;="007"\nÉlève Two;12.0',
        "Class list, spring\n\nStudent ID\tFull name\n7\tStudent One\n\n12\tÉlève Two",
        "Students\nName,ID\nStudent One,7\nName,ID\nÉlève Two,12\nTotal,\n",
        '"First name","Last name","ID number",Institution,"Email address"\n'  # Moodle
        "Student,One,7,,a@example.org\nÉlève,Two,12,,b@example.org\n",
        '"Last Name","First Name","Username","Student ID"\n'  # Blackboard
        '"One","Student","7",""\n"Two","Élève","12",""\n',
        "Surname|Name|Student #\nOne|Student|7\nTwo|Élève|12\n",
    ],
)
def test_names_and_ids(roster, text):
    assert [(it.name, it.identity) for it in roster(text)] == [(ONE, "id 7"), (TWO, "id 12")]


def test_canvas_adds_rows_that_are_no_students(roster):
    found = roster(
        "Student,ID,SIS User ID,Section,Quiz\n,,,,Manual Posting\n    Points Possible,,,,10\n"
        '"One, Student",7,x1,A,3\n"Two, Élève",12,x2,A,4\n'
    )
    assert [(it.name, it.id) for it in found] == [("One, Student", "7"), ("Two, Élève", "12")]


@pytest.mark.parametrize(
    "text",
    [
        "Student One\nÉlève Two",
        'Name\nStudent One\n""\nÉlève Two\n',
        "  student   ONE \n\nE\u0301le\u0300ve\u00a0Two\n",
        '"One, Student"\n"Two, Élève"\n',
        "Name;Grade\nOne, Student;A\nTwo, Élève;B\n",
        "Last Name,First Name,Email Address,Quiz\nDate,,,May 5\nPoints,,,10\n"  # Google Classroom
        "One,Student,a@example.org,3\nTwo,Élève,b@example.org,4\nClass average,,,3.5\n",
    ],
)
def test_without_ids_a_student_is_their_name_however_it_is_typed(roster, text):
    assert [it.identity for it in roster(text)] == ["name student one", "name élève two"]


@pytest.mark.parametrize("name", ["class.txt", "class.xls"])
def test_unicode_text_is_read(roster, name):
    assert roster("Name\tID\r\nÉlève Two\t12\r\n", "utf-16", name)[0].name == TWO


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "1: the roster holds no student"),
        ("Name,ID\n", "1: the roster holds no student"),
        ("Name\nStudent One\nstudent  one", "3: .* cannot be told from the student at line 2"),
        ("Name,ID\nA,07\nB,7", '3: the id "7" cannot be told from the one at line 2'),
        ("Name,ID\nA,7\nB,", '3: this student has no "ID"'),
        ("Name,ID\nA,7\n,8", "3: this student has no name"),
        ("Name,ID\nA,1.23E+11", "2: a spreadsheet has rounded the id"),
        ("Name\nOne, Student", "2: this row has 2 cells"),
        ("Student One,B\nStudent Two,A", "1: there are several columns"),
        ("First name,Grade\nA,1", "1: there are several columns"),
        ("Class list\nStudent One", '1: "Class list" may be a title or a student'),
        ("Algebra\n\nStudent One\nStudent Two", '1: "Algebra" may be a title'),
        ("a@example.org\nb@example.org", "1: .* holds an email address or an id"),
        ("Name\nStudent One (2041177)", "2: .* holds an email address or an id"),
        ('Name\n"Student One\nStudent Two', "2: this row cannot be read"),
        pytest.param(
            "\n".join(f"S{at}" for at in range(50_000)),
            "2001: 50,000 students are past the limit of 2,000",
            id="too many",
        ),
    ],
)
def test_what_is_unclear_is_refused_on_its_line(roster, text, message):
    with pytest.raises(AuthorError) as caught:
        roster(text)
    assert re.search(rf"class\.csv:{message}.*; ", str(caught.value))


def test_a_workbook_is_refused_with_the_way_to_a_csv(roster):
    with pytest.raises(AuthorError, match="save it as CSV"):
        roster("PK\x03\x04", name="class.xlsx")

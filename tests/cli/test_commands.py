"""The installed command, as an author uses it."""

import json
import os
import re
import signal
import socket
import subprocess
import sys

import pytest

OBJECTS = "points: {A: [1, 1], B: [2, 1], C: [4, 3], D: [5, 4]}\nstart: [A, B]"
MODULE = [sys.executable, "-m", "stepnotes"]


def test_build_turns_content_into_site_by_default(stepnotes, write, tmp_path):
    write({"index.md": "# Home"})
    result = stepnotes("build", cwd=tmp_path)
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout.startswith("Built 1 page.")
    assert (tmp_path / "site/index.html").exists()


def test_problems_are_listed_one_to_a_line_and_nothing_is_written(stepnotes, write, tmp_path):
    write({"a.md": "x\n\n[x](gone.md)", "b.md": "$\\frac{1}$"})
    result = stepnotes("build", cwd=tmp_path)
    assert result.returncode == 1
    lines = r"content.a\.md:3: .+; .+\ncontent.b\.md:1: .+; .+\n.*--keep-going.*\n"
    assert re.fullmatch(lines, result.stderr)
    assert not (tmp_path / "site").exists()


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        ("build nowhere", 1, "nowhere:1: there is no such folder"),
        ("serve nowhere", 1, "nowhere:1: there is no such folder"),
        ("handout nowhere.md", 1, "nowhere.md:1: there is no such note"),
        ("trace nowhere.yml", 1, "nowhere.yml:1: "),
        ("build -o content/a.md/site", 1, "check the path"),
        ("handout --variant 0", 2, '"0" is not a whole number from 1'),
        ("", 2, "usage: stepnotes"),
    ],
)
def test_a_wrong_command_gets_a_message(stepnotes, write, tmp_path, arguments, code, message):
    write({"a.md": "x"})
    result = stepnotes(*arguments.split(), cwd=tmp_path)
    assert result.returncode == code
    assert message in result.stderr
    assert "Traceback" not in result.stderr


def test_a_students_copy_is_variant_1_unless_another_is_named(stepnotes, write):
    content = write({"site.yml": "title: Course", "part/a.md": "# A"})
    assert stepnotes("handout", "a.md", "--no-answers", cwd=content / "part").returncode == 0
    page = (content / "part/handouts/part-a-worksheet-1.html").read_text(encoding="utf-8")
    assert "Worksheet, variant 1 · Course" in page


def test_trace_prints_the_steps_or_the_trace(stepnotes, write):
    example = write({"objects.yml": OBJECTS}) / "objects.yml"
    assert "11/3" in stepnotes("trace", example).stdout
    assert json.loads(stepnotes("trace", example, "--json").stdout)["labels"] == [0, 0, 1, 1]


def test_a_new_site_builds(stepnotes, tmp_path):
    assert stepnotes("new", "mine", cwd=tmp_path).returncode == 0
    assert stepnotes("build", cwd=tmp_path / "mine").returncode == 0


def test_a_port_in_use_is_named(stepnotes, write):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = stepnotes("serve", write({"a.md": "x"}), "--port", taken.getsockname()[1])
    assert result.returncode == 1
    assert "choose another with --port" in result.stderr


def test_notes_without_examples_are_built_without_numpy(write, tmp_path):
    write({"a.md": "# A\n\n$x$"})
    script = "import sys, stepnotes.cli as c; c.main(['build']); print('numpy' in sys.modules)"
    output = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert output.startswith("Built")
    assert output.endswith("False\n")


def test_a_closed_pipe_ends_the_command_quietly(write):
    reader, writer = os.pipe()
    os.close(reader)
    command = [*MODULE, "trace", write({"e.yml": OBJECTS}) / "e.yml"]
    result = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (result.returncode, result.stderr) == (141, b"")


def test_ctrl_c_ends_the_command_quietly(write):
    with subprocess.Popen(
        [*MODULE, "serve", write({"a.md": "x"}), "--port", "0"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(
            signal.SIGINT, signal.SIG_DFL
        ),  # background jobs ignore it
    ) as server:
        server.stdout.readline()
        server.send_signal(signal.SIGINT)
        assert server.communicate(timeout=20)[1] == b""
    assert server.returncode == 130


@pytest.mark.parametrize(
    ("command", "message"), [("build", "a file, not a folder"), ("trace", "a note, not an example")]
)
def test_a_note_in_place_of_a_folder_or_an_example_is_named(stepnotes, write, command, message):
    assert message in stepnotes(command, write({"a.md": "Text"}) / "a.md").stderr

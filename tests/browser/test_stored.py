"""What readers saved with version 1 of the format. Every later release must still open it."""

import re
import zlib
from base64 import b64decode
from pathlib import Path

from playwright.sync_api import expect

NOTE = """# Saved

```kmeans
points: [1, 2, 9]
start: [1, 2]
practice: true
```

```quiz
One and one?

answer: 2
```
"""
SAVED = {
    "stepnotes:1:3822fc21:quiz:qaca087e07": '{"given":["2"],"checked":true}',
    "stepnotes:1:3822fc21:practice:36a407ff3402": "1",
}


def test_progress_saved_in_version_1_opens(build, visit, host):
    page = visit(host(build({"index.md": NOTE})))
    page.evaluate("saved => Object.assign(localStorage, saved)", SAVED)
    page.reload()
    expect(page.locator(".task-title")).to_contain_text("Round 1: update")
    expect(page.locator(".quiz-verdict")).to_have_text("Right.")


def test_the_course_still_has_every_question_and_problem_of_the_release(course):
    """released.txt has the site's name, and the names under which its readers' work is saved."""
    page = (course / "handout.html").read_text("utf-8")
    packed = re.findall(r'octet-stream">([^<]*)', page)
    page += "".join(zlib.decompress(b64decode(each)).decode() for each in packed)
    names = re.findall(r'(?:data-site=|data-key=|"problem":)"(\w+)"', page)
    released = Path(__file__).with_name("released.txt").read_text().split()
    assert len(released) > 40
    assert set(released) <= set(names)


def test_a_file_leaves_its_storage_alone_until_its_first_frame(build, visit):
    """Used earlier, Chromium now and then loses all that the page saves."""
    page = visit(build({"index.md": NOTE}) / "handout.html")
    page.add_init_script("""
        window.uses = [];
        let isDrawn = false;
        requestAnimationFrame(() => (isDrawn = true));
        Storage.prototype.getItem = () => (uses.push(isDrawn), null);
    """)
    page.reload()
    page.wait_for_selector("figure.ready")
    assert set(page.evaluate("uses")) == {True}

"""A note that looks meant as a draft is withheld or is an error."""

import pytest


@pytest.mark.parametrize(
    "keys",
    [
        "published: false",
        "publish: false",
        "Draft: true",
        "date created: 2025-03-31\ndraft: true",
        "og.title: A\ndraft: yes",
        "{draft: true}",
        "draft: false\npublished: no",
    ],
)
def test_a_draft_stays_private_however_it_is_marked(read, keys):
    assert read(f"---\n{keys}\n---\nText") is None


@pytest.mark.parametrize(
    "key",
    [
        "drfat: true",
        "drafts: yes",
        "isDraft: true",
        "is_draft: true",
        '"Draft": true',
        "draft:",
        "status: draft",
        "Status: First draft",
        "tags: [exam, draft]",
        "tags: draft, exam",
        "category: draft",
        "visibility: private",
        "private: true",
        "unpublished: true",
        "publised: false",
        "dg-publish: false",
        "params: {draft: true}",
        "drfat: true\ndraft: false",
    ],
)
def test_front_matter_that_only_looks_like_a_drafts_is_an_error(faults, key):
    [(line, message)] = faults(f"---\ntitle: Exam\n{key}\n---\nText")
    assert line == 3
    assert 'write "draft: true"' in message


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("# Exam\n\n---\ndraft: true\n---\nText", 4),
        ("<!-- a comment -->\n---\ntitle: A\ndraft: true\n---\nText", 4),
        ("<!-- c -->\n---\ndraft: true # until Monday\n---", 3),
        ("# Exam\n\n---\ntags: [exam, draft]\n---", 4),
        ("# Exam\n\n---\nprivate: true\n---", 4),
        ("Tags: #draft #exam", 1),
        ("----\ndraft: true\n----", 2),
        ("--\npublished: false\n--", 2),
        ("—\nDraft : yes\n—", 2),
        ("draft: true\n\n# Exam", 1),
        ("---\ndraft = true\n---", 2),
        ("\u200b---\ndraft：true\n---", 2),
        ("    title: A\n    draft: true", 2),
        ("```yaml\ndraft: true\n```", 2),
        ("<!-- draft: true -->", 1),
        ("# Exam\n\n**Status:** draft", 3),
        ("# Exam\n\n#exam #draft", 3),
        ("---\ndraft: false\n---\n---\ndraft: true\n---", 5),
    ],
)
def test_a_drafts_mark_outside_the_front_matter_is_an_error(faults, text, line):
    [found] = faults(text)
    assert found[0] == line
    assert "is not in the front matter" in found[1]


@pytest.mark.parametrize("name", ["drafts/exam.md", "a/_Draft/exam.md", "exam.draft.md"])
def test_a_note_that_is_named_like_a_draft_must_say_whether_it_is_one(read, faults, name):
    assert "named like a draft" in faults("Text", name=name)[0][1]
    assert read("---\ndraft: false\n---\nText", name=name).description == "Text"


@pytest.mark.parametrize(
    "text",
    [
        "# Drafts\n\nWrite `draft: true` to hide a note, or set draft: true in a template.",
        "# A\n\n```yaml\n---\ndraft: true\n---\n```\n\n`draft: true`",
        "# A\n\n    draft: true",
        "Draft: the first version of a text.\n\nStatus: final\n\nPrivate: yes",
        "- Status: draft",
        "---\ndrift: true\ndraft: false\n---\n",
        "---\nmacros: {draft: x}\n---\n",
        "---\ntitle: Draft\ndescription: 'draft: true'\nkeywords: [draft]\n---\n",
        "---\ntags: [writing, drafts, nfl-draft]\nstatus: published\n---\n",
        "---\ntags: [draft]\ndraft: false\n---\n",
        "---\ndrift: 0.5\nprivate: false\nunpublished: false\ncover: {hidden: true}\n---\n",
    ],
)
def test_a_note_that_only_talks_about_drafts_builds(read, text):
    assert read(text, name="on-drafts.md").title

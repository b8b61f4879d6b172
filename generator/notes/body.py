"""A note's blocks as HTML, with a record of its headings, its figures and what may be searched."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Literal

from ..algorithms.library import Library
from ..edition import Edition
from ..errors import AuthorError, Location, Problems
from .addresses import Addresses
from .anchors import Anchors
from .blanks import Place
from .callouts import callout, check_no_solution, check_quote
from .code import is_language, listing
from .figures import Figures
from .footnotes import Footnotes
from .formulas import Formulas
from .key import question_entry
from .outline import Block, task
from .page import Feature, Id, KeyEntry, Question
from .progress import ProgressKeys
from .spans import ATTRIBUTE, pattern
from .stash import Piece, Stash
from .text import Text
from .values import Values

_MOST_PROBLEMS = 1000  # a file with more is not a note, and the rest of it is not read
_RAW_HEADING = rf"(?is) *<h([1-6])((?>(?:{ATTRIBUTE})*))\s*>(?P<inside>(?>(?:(?!</?h\d).)*))</h\1>"
_OWN_ANCHOR = re.compile(r"(?<= )\{:? ?#([\w:.-]++) ?\}$")  # as MkDocs, Jekyll and Pandoc write it


@dataclass(eq=False)
class PendingHeading:
    level: int
    html: str
    anchor: str = ""  # unless typed, given once every id on the page is known


@dataclass(frozen=True)
class PublicText:
    """HTML that is no answer or solution, so search may find it."""

    html: str
    is_paragraph: bool = False  # at the top level, and so fit to describe the note


@dataclass(frozen=True)
class PendingBlock:
    """A top-level block whose HTML still holds tokens."""

    kind: Literal["prose", "heading", "figure", "question"]
    html: str
    heading: PendingHeading | None = None


class Body:
    def __init__(
        self,
        note: Block,
        path: Path,
        root: Path,
        edition: Edition,
        library: Library,
        problems: Problems,
    ) -> None:
        self._path, self._edition, self._problems = path, edition, problems
        self._library = library
        blocks = list(note.walk())
        fences = [each for each in blocks if each.kind == "fence" and each.info in library]
        labels = {each.info for each in blocks if each.kind == "footnote"}
        self.stash, self.anchors = Stash(), Anchors()
        addresses = Addresses(self.stash, self.anchors)
        self.values = Values(path, root, edition, library, fences, problems)
        self.blanks = self.values.blanks
        self.formulas = Formulas(self.stash, addresses)
        self.footnotes = Footnotes(self.stash, self.anchors, labels)
        self.text = Text(
            self.stash, addresses, self.formulas, self.footnotes, self.values, problems
        )
        self._keys = ProgressKeys(path, root)
        self.figures = Figures(self.stash, self.text, self.values, self._keys, edition)
        self.headings: list[PendingHeading] = []
        self.public: list[
            PendingHeading | PublicText
        ] = []  # all but answers and solutions, in order
        self.key: dict[int, Callable[[], KeyEntry]] = {}  # of the questions shown, by line
        self._asked = 0
        self._gives_marks = any(each.kind == "marks" for each in blocks)
        self._is_secret = False
        for each in blocks:
            if each.kind == "definition":
                self.text.define_link(each.text, Location(path, each.line))
        self.blocks = [each for each in map(self._top_level, note.children) if each.html]

    def heading(self, level: int, html: str, attributes: str = "") -> tuple[PendingHeading, str]:
        heading = PendingHeading(level, html)
        self.headings.append(heading)
        anchor = self.stash.hold(Piece(lambda: (' id="', Id(heading.anchor), '"')))
        return heading, f"<h{level}{anchor}{attributes}>{html}</h{level}>"

    def _top_level(self, block: Block) -> PendingBlock:
        known_headings = len(self.headings)
        html = self._blocks([block], top=True)
        if block.kind in ("heading", "html") and len(self.headings) > known_headings:
            return PendingBlock("heading", html, self.headings[-1])
        if block.kind == "fence" and block.info in self._library:
            return PendingBlock("figure", html)
        return PendingBlock("question" if block.kind == "quiz" else "prose", html)

    def _blocks(self, blocks: list[Block], *, tight: bool = False, top: bool = False) -> str:
        found = []
        for block in blocks:
            if len(self._problems.found) > _MOST_PROBLEMS:
                break
            try:
                found.append(self._block(block, Location(self._path, block.line), tight, top))
            except AuthorError as error:
                self._problems.found += error.problems
        return "\n".join(filter(None, found))

    def _block(self, block: Block, at: Location, tight: bool, top: bool) -> str:
        if block.text and not block.closed and block.kind != "quiz":
            has_opening_line = block.kind == "fence" and not block.indent
            check_no_solution(block, at.below(1) if has_opening_line else at)
        match block.kind:
            case "paragraph" | "answer":
                return self._shown(self.text.paragraph(block.text, at, bare=tight), top)
            case "heading":
                own = _OWN_ANCHOR.search(block.text)
                html = self.text.inline(block.text[: own.start() if own else None].rstrip(), at)
                html = self._heading(len(block.info), html)
                self.headings[-1].anchor = self.anchors.claim(own[1]) if own else ""
                return html
            case "fence":
                return self._fence(block, at)
            case "quiz":
                return self._quiz(block)
            case "table":
                return self._shown(self.text.table(block.text, at))
            case "html":
                return self._raw(block.text, at)
            case "list":
                return self._list(block)
            case "quote":
                return self._quote(block)
            case "footnote":
                with self._secret():
                    html = self._blocks(block.children)
                if not self.blanks.is_left_out:
                    self.footnotes.define(block.info, html)
            case "withheld":
                # It is still read: its equations and questions count, and its faults show.
                self.blanks.leave_out(block.info, at)
                with self._secret(), self.blanks.within("withheld"):
                    self._blocks(block.children)
            case "rule":
                return "<hr>"
        return ""

    def _shown(self, html: str, is_paragraph: bool = False) -> str:
        if not self._is_secret:
            self.public.append(PublicText(html, is_paragraph))
        return html

    @contextmanager
    def _secret(self) -> Iterator[None]:
        """Keep what is read meanwhile out of search and of the note's description."""
        before, self._is_secret = self._is_secret, True
        try:
            yield
        finally:
            self._is_secret = before

    def _heading(self, level: int, inside: str, attributes: str = "") -> str:
        heading, html = self.heading(level, inside, attributes)
        if not self._is_secret:
            self.public.append(heading)
        return html

    def _raw(self, text: str, at: Location) -> str:
        found = pattern(_RAW_HEADING).match(text) if "<h" in text[:5].lower() else None
        if not found or re.search(r"(?i)\sid\s*=", found[2]):
            return self._shown(self.text.html(text, at))
        heading = self._heading(int(found[1]), self.text.html(found["inside"], at), found[2])
        rest = self.text.html(text[found.end() :], at.below(found[0].count("\n")))
        return heading + self._shown(rest)

    def _fence(self, block: Block, at: Location) -> str:
        if block.info == "math":
            return self.text.display(block.text, at.below(1))
        if block.info in self._library:
            token, title = self.figures.add(block, at)
            self._shown(title)
            return token
        if block.info == "quiz":
            raise at.error("there is a quiz inside a quiz", "give each question its own fence")
        if block.info and not is_language(block.info):
            from difflib import get_close_matches

            for meant in get_close_matches(block.info, [*self._library, "quiz"], n=1, cutoff=0.8):
                raise at.error(f'there is no fence "{block.info}"', f'did you mean "{meant}"?')
        return self.stash.fact(Feature.CODE) + listing(block.text, block.info)

    def _list(self, block: Block) -> str:
        items = []
        for item in block.children:
            is_done, children = task(item) or (None, item.children)
            html = self._blocks(children, tight=not block.loose)
            if is_done is None:
                items.append(f"<li>{html}</li>\n")
            else:
                state = 'aria-label="Done" checked' if is_done else 'aria-label="To do"'
                box = f'<input type="checkbox" disabled {state}>'
                items.append(f'<li class="task-list-item">{box}{html}</li>\n')
        if not block.info[0].isdecimal():
            return f"<ul>\n{''.join(items)}</ul>"
        start = "" if (first := int(block.info[:-1])) == 1 else f' start="{first}"'
        return f"<ol{start}>\n{''.join(items)}</ol>"

    def _quote(self, block: Block) -> str:
        found = callout(block)
        check_quote(block, found, Location(self._path, block.line))
        if not found:
            return f"<blockquote>{self._blocks(block.children)}</blockquote>"
        with self._secret() if found.style == "solution" else nullcontext():
            title = self.text.inline(found.title.text, Location(self._path, found.title.line))
            children = [self._blocks([child]) for child in found.children]
            if found.title.text != found.style.capitalize():
                self._shown(title)
        html = found.html(title, "\n".join(filter(None, children)), unfolded=self._edition.is_key)
        if found.is_solution and found.fold == "-" and self._edition.folds_answers:
            html = self.stash.folded_answer(title, children) + html
        return self.stash.fact(Feature.CALLOUTS) + html

    def _quiz(self, fence: Block) -> str:
        from .quiz import quiz_form, read_question

        known_values, from_exercises = len(self.values.used), self.values.from_exercises
        try:
            question = read_question(fence, self._path, self.values)
        except AuthorError:
            self._blocks(fence.children)  # for the other faults in it
            raise
        if self._gives_marks and question.marks is None:
            question = replace(question, marks=1)

        def html(blocks: list[Block], place: Place, tight: bool) -> str:
            with (
                self.blanks.within(place),
                nullcontext() if place == "question" else self._secret(),
            ):
                return self._blocks(blocks, tight=tight)

        def key() -> str:
            return self._keys.make("q", "\n".join([fence.text, *self.values.used[known_values:]]))

        def is_about_problem_1() -> bool:
            return self.values.from_exercises > from_exercises

        self._asked += 1
        form, right = quiz_form(
            question, self._asked, self._edition, self.stash, html, key, is_about_problem_1
        )
        fact = Question(self._asked, question.marks, is_open=bool(question.lines))
        if not self.blanks.is_left_out:
            self.key[fence.line] = partial(question_entry, fact, right, self.stash)
        features = {
            Feature.TYPED_ANSWERS: bool(question.answers),
            Feature.MARKS: self._gives_marks,
            Feature.OPEN_ANSWERS: fact.is_open,
        }
        used = (self.stash.fact(feature) for feature, is_used in features.items() if is_used)
        return self.stash.fact(fact) + "".join(used) + form

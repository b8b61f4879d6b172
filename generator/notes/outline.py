"""Where the blocks of a note begin and end, by GitHub's rules, and on which lines.

Display math, comments and quizzes may hold lines that would end a paragraph for any Markdown
library. So this pass follows the quotes and lists, and the library gets only the prose in them.
"""

import re
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from ..errors import Location
from .comments import comment_at
from .spans import DEFINITION, SCRIPTS, TAG, Span, closer_of, pattern, spans

MAX_DEPTH = 50
INDENT = "\N{EN SPACE}"  # for each space that starts a line of an algorithm

_MARKS = re.compile(r"[ \t>*+\-\d.)]*+")
_QUOTE = re.compile(" {0,3}> ?")
_ITEM = re.compile(r" {0,3}(?P<number>[0-9]{1,9})?(?P<sign>(?(number)[.)]|[*+-]))(?P<gap> +|$)")
_FOOTNOTE = re.compile(r" {0,3}\[\^([^\s\[\]]++)\]: *")
_RULE = re.compile(r" {0,3}([-*_])[ \t]*+(?>(?:\1[ \t]*+){2,})$")
_HEADING = re.compile(r" {0,3}(#{1,6})(?:[ \t]|$)")
_UNDERLINE = re.compile(r" {0,3}(?:=++|-++)[ \t]*+$")
_FENCE = re.compile(r"( {0,3})(`{3,}+(?!.*`)|~{3,}+)(.*)")
_COLUMNS = re.compile(r"(?=.*[|:]) {0,3}\|?(?>(?:[ \t]*+:?-++:?[ \t]*+(?:\||$))+)[ \t]*+$")
_HTML = re.compile(r" {0,3}<(!--|/?[a-zA-Z][a-zA-Z0-9]*+(?=[\s>]|/>|$))")
_BLOCK_TAGS = re.compile(
    "!--|address|article|aside|blockquote|body|caption|center|col|colgroup|d[dlt]|details|dialog"
    "|div|fieldset|figcaption|figure|footer|form|h[1-6r]|header|hgroup|html|iframe|legend|li|link"
    "|main|menu|nav|noscript|[ou]l|option|p|pre|script|section|style|summary|table|tbody|t[dhr]"
    "|textarea|tfoot|thead"
)
_BOX = re.compile(r"\[([ xX])\](?:[ \t]++|$|(?=\n))")
_ANSWER = re.compile(r" {0,3}answer *:", re.IGNORECASE)
# "marks: 2", and also what is more likely a slip in that than the start of a sentence.
_SETTING = re.compile(
    r" {0,3}(marks|lines) *:[ \t]*+(\S*\d\S*(?: (?:mark|point|pt|line)s?\.?)?"
    r"|one|two|three|four|five|six|seven|eight|nine|ten)[ \t]*+(?:<!--.*-->|%%.*%%)?[ \t]*+$",
    re.IGNORECASE,
)
_ADMONITION = re.compile(r'(!!!|\?\?\?\+?) +([A-Za-z-]++)(?: ++"(.*)")? *+$')  # MkDocs's callout
_FOLDS = {"!!!": "", "???": "-", "???+": "+"}
_LANGUAGE = re.compile(r"[\w+#-]+|$")  # also in "{r, echo=FALSE}"
_CALLOUT = re.compile(r" {0,3}\[![\w-]")


class Block(Struct):
    kind: str
    line: int  # of the file; for a fence, that of its opening
    text: str = ""
    info: str = ""  # a fence's language, a heading's "##", a list's marker, a footnote's label
    children: list["Block"] = []
    indent: int = 0  # what the lines of an item, footnote, admonition or code start with
    loose: bool = False  # a list whose items are paragraphs
    closed: bool = False  # a fence that has its closing line
    opening: str = ""  # a fence's first line
    is_joined: bool = False  # it is indented, or has no blank line above it
    lazy_line: int = 0  # a paragraph's first line that lacks the marks of its containers
    anchor: str = ""  # Obsidian's "^name"

    @property
    def is_foreign(self) -> bool:
        """Whether this is a fence of MyST's or Quarto's, such as {exercise}, and none of ours."""
        return "{" in self.opening.lower().partition(self.info or "\n")[0]

    def walk(self) -> Iterator["Block"]:
        stack = [self]
        while stack:
            yield (block := stack.pop())
            stack += reversed(block.children)


def outline(text: str, origin: Location) -> Block:
    """Return the blocks of a text that starts at `origin`."""
    return _Reader(text, origin, "note").read()


def task(item: Block) -> tuple[bool, list[Block]] | None:
    """Return whether an item that starts with a box is ticked, and its blocks without the box."""
    first, *rest = item.children or [item]
    if first.kind != "paragraph" or not (box := _BOX.match(first.text)):
        return None
    return box[1] in ("x", "X"), [replace(first, text=first.text[box.end() :]), *rest]


def cells(row: str) -> list[str]:
    """Split a row of a table whose code, math and escapes are already out of the way."""
    return row.strip().removeprefix("|").removesuffix("|").split("|")


def _columns(row: str) -> int:
    chunks, position = [], 0
    for span in spans(row):
        chunks.append(row[position : span.start])
        position = span.end
    return len(cells("x".join([*chunks, row[position:]])))


def _open_formula(line: str) -> Span | None:
    """Return the opening of a display formula that this line does not close."""
    if line == "$$":
        return Span("unclosed", 0, 2, line)
    if "$$" not in line and "\\[" not in line and "\\begin" not in line:
        return None
    return next((it for it in spans(line) if it.kind == "unclosed" and it.body[0] in "$\\"), None)


def _closer_of_comment(line: str) -> str:
    """Return the pattern that ends a comment which opens this line and goes on below it."""
    comment = comment_at(line := line.lstrip(" "))
    if not comment or comment.is_mistyped or pattern(comment.end).search(line, 2):
        return ""
    return comment.end


class _Reader:
    def __init__(self, text: str, origin: Location, kind: str) -> None:
        self._lines = text.removesuffix("\n").split("\n")
        self._origin = origin
        self._at = 0
        self._open = [Block(kind, origin.line)]

    def read(self) -> Block:
        gap = None  # after a blank line: how deep the last quote that held it is
        while self._at < len(self._lines):
            depth, rest = self._continued(self._at)
            del self._open[depth:]
            is_joined = gap is None or rest.startswith(" ")
            siblings = self._open[-1].children
            known = len(siblings)
            if rest.strip():
                rest = self._open_containers(rest, gap)
                gap = None
            else:
                gap = max((at for at in range(depth) if self._open[at].kind == "quote"), default=0)
            if rest.strip():
                self._add_leaf(rest)
            else:
                self._at += 1
            for block in siblings[known:]:
                block.is_joined = is_joined
        return self._open[0]

    def _continued(self, index: int, *, keep_tabs: bool = False) -> tuple[int, str]:
        """Return how many of the open containers a line is in, and what it holds."""
        line = typed = self._lines[index]
        if len(self._open) == 1 and "\t" not in line:
            return 1, line
        if "\t" in line and (marks := _MARKS.match(line)):
            line = marks[0].expandtabs(4) + line[marks.end() :]
        depth, position, length = 1, 0, len(line.rstrip())
        for block in self._open[1:]:
            if block.kind == "quote" and not block.indent:
                if not (mark := _QUOTE.match(line, position)):
                    break
                position = mark.end()
            elif position >= length:
                if not block.children:
                    break  # an item opens with at most one blank line
                position += block.indent
            elif line.startswith(" " * block.indent, position):
                position += block.indent
            else:
                break
            depth += 1
        return depth, (typed if keep_tabs and typed.startswith(line[:position]) else line)[
            position:
        ]

    def _following(self, *, keep_tabs: bool = False) -> Iterator[str]:
        """Yield the next lines in the open containers. Asking for one uses up the last."""
        while self._at < len(self._lines):
            depth, rest = self._continued(self._at, keep_tabs=keep_tabs)
            if depth < len(self._open):
                return
            yield rest
            self._at += 1

    def _open_containers(self, rest: str, gap: int | None) -> str:
        line = self._origin.line + self._at
        # A blank line loosens the list of the item that it falls in, or that it ends.
        after_gap = gap is not None and gap < len(self._open)
        loosened = self._open[-2].children[-1] if self._open[-1].kind == "item" else None
        while not rest[:1].isalpha():
            siblings = self._open[-1].children
            if mark := _QUOTE.match(rest):
                block, width = Block("quote", line), mark.end()
            elif mark := _ADMONITION.match(rest):
                block, width = Block("quote", line, indent=4), 0
                rest = f"[!{mark[2]}]{_FOLDS[mark[1]]} {mark[3] or ''}"
            elif mark := _FOOTNOTE.match(rest):
                block, width = Block("footnote", line, info=mark[1], indent=4), mark.end()
            elif (mark := _ITEM.match(rest)) and not _RULE.match(rest):
                is_padded = len(mark["gap"]) > 4 or mark.end() == len(rest)
                width = mark.end("sign") + 1 if is_padded else mark.end()
                last = siblings[-1] if siblings else None
                if last and last.kind == "list" and last.info[-1] == mark["sign"]:
                    loosened = last
                else:
                    siblings.append(Block("list", line, info=mark[0].strip()))
                block, siblings = Block("item", line, indent=width), siblings[-1].children
            else:
                break
            if len(self._open) > MAX_DEPTH:
                raise self._origin.below(self._at).error(
                    f"lists and quotes are past the limit of {MAX_DEPTH} levels", "nest them less"
                )
            siblings.append(block)
            self._open.append(block)
            rest = rest[width:]
        if loosened and after_gap:
            loosened.loose = True
        return rest

    def _add_leaf(self, rest: str) -> None:
        block = Block("paragraph", self._origin.line + self._at, rest)
        self._open[-1].children.append(block)
        self._at += 1
        if rest.startswith("    "):
            self._read_code(block)
        elif fence := _FENCE.match(rest):
            self._read_fence(block, fence)
        elif heading := _HEADING.match(rest):
            text = rest[heading.end(1) :].rstrip()
            bare = text.rstrip("#")
            block.kind, block.info = "heading", heading[1]
            block.text = (bare if bare[-1:] in " \t" else text).strip()
        elif _RULE.match(rest):
            block.kind = "rule"
        elif self._starts_html(rest) or ("<" in rest[:4] and pattern(TAG).fullmatch(rest.strip())):
            self._read_html(block)
        elif closer := _closer_of_comment(rest):
            self._read_raw(block, closer)
        elif self._is_answer(rest):
            block.kind = "answer"
        elif len(self._open) == 1 and (setting := self._setting(rest)):
            block.kind, block.info = setting[1].lower(), setting[2]
        elif _CALLOUT.match(rest):
            self._read_paragraph(block)
        elif self._heads_table(rest, self._at):
            self._read_table(block)
        elif "]:" in rest and pattern(DEFINITION).match(rest):
            block.kind = "definition"
        else:
            self._read_paragraph(block)

    def _read_code(self, block: Block) -> None:
        lines, start = [block.text[4:]], self._at
        for rest in self._following():
            if rest[:4].strip():
                break
            lines.append(rest[4:])
        while not lines[-1].strip():
            lines.pop()
        self._at = start + len(lines) - 1
        block.kind, block.text, block.indent = "fence", "\n".join(lines) + "\n", 4

    def _read_fence(self, block: Block, fence: re.Match[str]) -> None:
        indent, marks, info = fence.groups()
        lines = []
        for rest in self._following(keep_tabs=True):
            bare = rest.lstrip(" ")
            spaces = len(rest) - len(bare)
            if spaces < 4 and bare.startswith(marks) and not bare.rstrip().strip(marks[0]):
                self._at += 1
                block.closed = True
                break
            lines.append(rest[min(spaces, len(indent)) :] + "\n")
        block.kind, block.text, block.opening = "fence", "".join(lines), marks + info
        block.info = _LANGUAGE.findall(info.lower())[0]
        if block.info == "quiz" and not block.is_foreign and self._open[0].kind != "quiz":
            inside = Location(self._origin.path, block.line + 1)
            block.kind, block.children = "quiz", _Reader(block.text, inside, "quiz").read().children

    def _read_html(self, block: Block) -> None:
        name = opening[1].lower() if (opening := _HTML.match(block.text)) else ""
        closer = "-->" if name == "!--" else f"(?i)</{name}>" if name in (*SCRIPTS, "pre") else ""
        self._read_raw(block, closer)

    def _read_raw(self, block: Block, closer: str) -> None:
        """Take the lines up to a match of `closer` or, without that, up to a blank line."""
        lines, last = [block.text], block.text.lstrip(" ")[2:]
        for rest in self._following():
            if pattern(closer).search(last) if closer else not rest.strip():
                break
            lines.append(last := rest)
        block.kind, block.text = "html", "\n".join(lines)

    def _read_table(self, block: Block) -> None:
        lines = [block.text]
        for rest in self._following():
            if len(lines) > 1 and (rest.startswith("    ") or self._interrupts(rest, False)):
                break
            lines.append(rest)
        block.kind, block.text = "table", "\n".join(lines)

    def _read_paragraph(self, block: Block) -> None:
        lines = [block.text, *self._rest_of_formulas(block.text)]
        while self._at < len(self._lines):
            depth, rest = self._continued(self._at)
            is_inside = depth == len(self._open)
            if is_inside and _UNDERLINE.match(rest):
                if not _CALLOUT.match(block.text):
                    block.kind, block.info = "heading", "#" if "=" in rest else "##"
                    self._at += 1
                break
            if self._interrupts(rest, is_inside):
                break
            if is_inside and self._heads_table(rest, self._at + 1):
                break
            if not is_inside and not block.lazy_line:
                block.lazy_line = self._origin.line + self._at
            self._at += 1
            lines += [rest, *self._rest_of_formulas(rest)]
        opening = self._open[-1].children[0].text if self._open[-1].kind == "quote" else ""
        if "{#alg-" in opening.partition("\n")[0]:
            lines[1:] = [INDENT * (len(it) - len(it.lstrip(" "))) + it.lstrip() for it in lines[1:]]
        block.text = "\n".join([line.lstrip(" \t") for line in lines]).rstrip()

    def _rest_of_formulas(self, line: str) -> Iterator[str]:
        """Take the lines of the display formulas that `line` leaves open, whatever they hold."""
        while span := _open_formula(line):
            if not (lines := self._up_to_closer(span.body, line[: span.start])):
                return
            yield from lines
            line = lines[-1].partition(closer_of(span.body))[2]

    def _up_to_closer(self, opener: str, before: str) -> list[str]:
        lines = []
        for index in range(self._at, len(self._lines)):
            depth, rest = self._continued(index)
            may_be_text = before.strip() or depth < len(self._open)
            if _FENCE.match(rest) or (may_be_text and not rest.strip()):
                break
            if depth < len(self._open) and _ITEM.match(rest):
                break
            lines.append(rest)
            if closer_of(opener) in rest:
                self._at = index + 1
                return lines
            if opener in rest.replace("\\\\", ""):
                break
        return []

    def _interrupts(self, rest: str, in_paragraph: bool) -> bool:
        if (len(self._open) == 1 or not in_paragraph) and self._setting(rest):
            return True
        if rest[:1].isalpha() or rest[:1] == "|":
            return self._is_answer(rest)
        if item := _ITEM.match(rest):
            is_plain = int(item["number"] or 1) == 1 and item.end() < len(rest)
            if is_plain or not in_paragraph:
                return True
        starts = (_QUOTE, _FENCE, _HEADING, _RULE, _FOOTNOTE, _ADMONITION)
        if not rest.strip() or any(start.match(rest) for start in starts):
            return True
        return self._starts_html(rest) or self._is_answer(rest)

    def _starts_html(self, rest: str) -> bool:
        opening = _HTML.match(rest)
        return bool(opening and _BLOCK_TAGS.fullmatch(opening[1].lower().lstrip("/")))

    def _is_answer(self, rest: str) -> bool:
        return self._open[0].kind == "quiz" and bool(_ANSWER.match(rest))

    def _setting(self, rest: str) -> re.Match[str] | None:
        return _SETTING.match(rest) if self._open[0].kind == "quiz" else None

    def _heads_table(self, rest: str, below: int) -> bool:
        if "|" not in rest or rest.startswith("    ") or below == len(self._lines):
            return False
        depth, ruler = self._continued(below)
        if depth < len(self._open) or not _COLUMNS.match(ruler) or _ITEM.match(ruler):
            return False
        return _columns(rest) == len(cells(ruler))

"""Blocks that a student's copy would show, though they may be meant as an answer."""

import re

from ..errors import AuthorError, Location
from ..examples import KINDS
from .callouts import callout, names_solution
from .code import is_language
from .outline import Block, task
from .quiz import prompt_of
from .spans import pattern, spans

_TO_HIDE = 'put what students must not see in a "> [!SOLUTION]" callout'
_TO_FENCE = "start it with ```quiz on a line of its own, after a blank line"

# Each is looked for outside code, math and comments, and comes with what to do about it.
_MARKS = {
    r"(?m)\[ ?!++ ?\w++(?!\][(\[])|^[ >]*+(?:!\w++\]|!?\[[^\W\d]++\][-+](?!\S))": (
        'write a callout as "> [!KIND]" at the start of a line, with a blank line above it'
    ),
    r"(?m)^[ >]*+(?:\?[? ]*\?\+?|!!++|:::++|///++) *+[{.\"]*+[^\W\d].*": _TO_HIDE,
    r"(?i)\{[{%][-<% ]*+(?:details|spoiler|solution|answer|collapse|toggle|hide)\b": _TO_HIDE,
    r"(?im)^[ >]*+[`'´~]++ *+\{?quiz\b|^[ >]*+[-*+] +\[x\] ": _TO_FENCE,
}
# The words that lead a line, as in "**Solution.** Use the mean", "Answer: 3" or "Solutions".
_LEAD_IN = (
    r"(?m)^[ >*_#(]*+(?P<words>[^\W_](?>(?:[^\W_]| ){3,40}))"
    r"(?:(?P<colon>[*_]*+[:=])(?![*_ .…]*+$)|[:.]?[*_]{1,2}+(?![:_]| *+(?:[_…]|\.\.))|[*_]*+[.:]?$)"
)
_HIDING_TAG = (
    r"(?i)<(?:details|/?summary|template)\b|\s(?:hidden\b|style=[^>]*?display: *none"
    r"|(?:class|id)=[\"']?(?:[\w-]+ )*?(?:solution|answer|spoiler)s?(?![\w-]))"
)
_QUIZ_LINE = r"(?im)^ *(?:(?:[-*+]|\d+[.)]) +\[x\]|answer *:)"
_FOLDING_FENCES = ("dropdown", "toggle", "spoiler", "details")


def check_shown(block: Block, at: Location) -> None:
    match block.kind:
        case "quote":
            _check_kind(block, at)
        case "fence":
            _check_listing(block, at)
        case "quiz":
            _check_options(block, at)
        case "paragraph" | "heading" | "html" | "table" | "answer":
            _check_text(block, at)


def _check_kind(quote: Block, at: Location) -> None:
    if (found := callout(quote)) and not found.is_known:
        raise at.error(
            f'"{found.kind}" is no kind of callout, so it is not clear whether students may see it',
            'write "[!SOLUTION]" to leave it out, or "[!NOTE]" to show it',
        )


def _check_text(block: Block, at: Location) -> None:
    _check_tags(block, at)
    chunks, position = [], 0
    for span in spans(block.text, "html" if block.kind == "html" else "prose"):
        stand_in = "" if span.kind in ("tag", "comment") else "¤"
        breaks = "\n" * block.text.count("\n", span.start, span.end)
        chunks += [block.text[position : span.start], stand_in, breaks]
        position = span.end
    text = "".join([*chunks, block.text[position:]])
    for marks, advice in _MARKS.items():
        if found := pattern(marks).search(text):
            raise _doubt(found[0], advice, at.below(text.count("\n", 0, found.start())))
    for found in pattern(_LEAD_IN).finditer(text):
        if names_solution(found["words"]) and (block.kind == "heading" or _is_label(found)):
            raise _doubt(found[0], _TO_HIDE, at.below(text.count("\n", 0, found.start())))


def _is_label(lead_in: re.Match[str]) -> bool:
    """Tell a label from "Answer to two decimals", and from the wrapped end of a sentence."""
    words = lead_in["words"]
    if lead_in["colon"]:
        return True
    is_wrapped = lead_in.start() > 0 and words[0].islower()
    return not is_wrapped and not re.match(r"(?i)answer (?:to|for|from) ", words)


def _check_tags(block: Block, at: Location) -> None:
    for span in spans(block.text, "html" if block.kind == "html" else "prose"):
        # Words in a title or an alt text are no attributes, and an empty box hides nothing.
        tag = re.sub(r'\s(?:alt|title|aria-\w+)="[^"]*"', "", span.body)
        is_empty = block.text.startswith("</", span.end)
        if span.kind == "tag" and not is_empty and pattern(_HIDING_TAG).search(tag):
            raise _doubt(span.body, _TO_HIDE, at.below(block.text.count("\n", 0, span.start)))


def _check_listing(fence: Block, at: Location) -> None:
    if fence.info in KINDS:
        return
    if not fence.indent:
        # An open fence takes the closing line of the next one for its own.
        inner = rf"(?m)^[ >]*+{re.escape(fence.marks)}[`~]*+ *+\S"
        if not fence.closed or re.search(inner, fence.text):
            raise at.error(
                "this fence is never closed, so students would see what follows as code",
                f"end it with {fence.marks}",
            )
    if fence.info in ("markdown", "md"):
        return
    is_fold = fence.info in _FOLDING_FENCES or re.search(r"(?m)^:class:.*dropdown", fence.text)
    if is_fold or names_solution(fence.info.removeprefix("ad-")):
        raise _doubt(fence.marks + fence.info, _TO_HIDE, at)
    # In a program, "answer:" alone may well be code.
    is_code = fence.info and is_language(fence.info) and "?\n" not in fence.text
    if not is_code and (found := pattern(_QUIZ_LINE).search(fence.text)):
        raise _doubt(
            found[0],
            f"if this is a quiz, {_TO_FENCE}; else name its language, such as markdown",
            at,
        )


def _check_options(quiz: Block, at: Location) -> None:
    """Refuse an option that runs on into what may be its feedback or the explanation."""
    last = (prompt_of(quiz) or [quiz])[-1]
    if last.kind == "quote" and last.is_joined and not callout(last):
        raise Location(at.path, last.line).error(
            "this may be the feedback of an option, but students would see it",
            'write the option as "- [ ] text", or put a blank line above the quote',
        )
    for item in (item for each in quiz.children if each.kind == "list" for item in each.children):
        if not (found := task(item)):
            continue
        first, *rest = found[1]
        _check_tags(first, Location(at.path, first.line))
        lines = [each.line for each in rest if each.kind not in ("quote", "fence")]
        if sentence := re.search(r"[.!?][*_]*+\n|\n[*_(]*+[^\Wa-zß-ÿα-ωа-я\d]", first.text):
            lines.append(first.line + first.text.count("\n", 0, sentence.end()))
        if first.lazy_line:
            lines.append(first.lazy_line)
        if lines:
            raise Location(at.path, min(lines)).error(
                "this counts as part of the option above it, so students would see it",
                'put a blank line above an explanation and do not indent it, or ">" before '
                "feedback; or write the option on one line",
            )


def _doubt(typed: str, advice: str, at: Location) -> AuthorError:
    shown = " ".join(typed.split())[:40]
    return at.error(f'"{shown}" may mark an answer, which students would see', advice)

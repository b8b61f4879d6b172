"""Refuses an opening that is never closed, and a comment that would hide nothing."""

from ..errors import Location, Problems
from .comments import comment_at, is_remainder
from .spans import Span, closer_of, pattern

_PERCENT_COMMENT = r"(?m)^% (?!of )[^\W\d]"


def check_comment(text: str, start: int, at: Location, problems: Problems) -> None:
    """Refuse the comment at `start`, which is mistyped or has no end."""
    if is_remainder(text, start):
        return
    comment = comment_at(text, start)
    assert comment
    if comment.is_mistyped:
        what, advice = f'"{comment.typed}" does not open a comment here', comment.advice
    else:
        what = f'"{comment.typed}" is never closed, so the comment would be published'
        advice = f"{comment.advice}, and start a line with it if it has several paragraphs"
    advice += "; to show the signs, put them in backticks"
    problems.add(at, what, advice, withholds=True)


def check_percent_lines(lifted: str, typed: str, at: Location, problems: Problems) -> None:
    """Refuse a line that starts with "%". In `lifted`, code and math are out of the way."""
    if found := pattern(_PERCENT_COMMENT).search(lifted):
        problems.add(
            at.below(typed.count("\n", 0, typed.find(f"\n{found[0]}") + 1)),
            "this line starts like a comment of MyST or LaTeX, but would be published",
            'write "<!-- … -->", or "\\%" for the sign',
            withholds=True,
        )


def check_unclosed(span: Span, text: str, at: Location, context: str, problems: Problems) -> None:
    """Refuse an opening that can only be meant as one. Any other is text."""
    opener = span.body
    opens_line = text[span.start - 1 : span.start] in ("", "\n")
    if opener.startswith("<"):
        if context == "html":
            problems.add(at, f'"{opener}" is never closed', "add its end", withholds=True)
    elif opener.startswith("\\begin") or (
        opens_line and (opener == "$$" or text[span.end : span.end + 1] in ("", "\n"))
    ):
        what = f'the formula that opens with "{opener}" is never closed'
        problems.add(at, what, f'end it with "{closer_of(opener)}"')

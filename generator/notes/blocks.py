"""Finishes a note's blocks: exchanges their tokens, and records what each block holds."""

from collections.abc import Iterable
from pathlib import Path

from msgspec.structs import replace

from ..edition import Edition
from ..errors import AuthorError, Location, Problems
from .body import Body, PendingBlock
from .marks import total_marks
from .page import (
    Drawn,
    Feature,
    FigureBlock,
    FoldedAnswer,
    HeadingBlock,
    PageBlock,
    Part,
    ProseBlock,
    Question,
    QuestionBlock,
    Remote,
)
from .sections import PublicText
from .stash import LinkEdge, Stash

_KINDS = {"prose": ProseBlock, "figure": FigureBlock, "question": QuestionBlock}


def finish_blocks(
    body: Body, edition: Edition, works_heading: str, path: Path, problems: Problems
) -> tuple[tuple[PageBlock, ...], ProseBlock]:
    """Return the top-level blocks, and the ending: the score, the works and the footnotes."""
    finisher = _Finisher(body.stash)
    blocks = []
    for each in body.blocks:
        try:
            blocks.append(_typed(each, finisher.finish([each.html])))
        except AuthorError as error:  # a figure is drawn only now
            problems.found += [it.met_at(Location(path, each.line)) for it in error.problems]
    ending = ProseBlock(())
    with problems.collect():
        ending = finisher.finish(body.footnotes.html())
    works: tuple[Part, ...] = ()
    if listed := body.citations.html():  # after the footnotes, which may cite too
        body.public.append(PublicText(body.citations.public_html()))
        heading = f'\n<h2 class="works-heading">{works_heading}</h2>' if works_heading else ""
        works = finisher.finish([heading + listed]).parts
    questions = [each for block in (*blocks, ending) for each in block.questions]
    score = _score(questions, edition)
    # Works stay with a heading that the author gave them.
    first = (score, *works) if works_heading else (*works, score)
    ending = replace(ending, parts=(*first, *ending.parts))
    return tuple(blocks), ending


def _score(questions: list[Question], edition: Edition) -> str:
    """Return the reader's score or, on a worksheet or a key, the total of the marks."""
    has_marks = any(each.marks is not None for each in questions)
    if not questions or not (has_marks or edition.folds_answers):
        return ""
    from ..templating import render

    return render(
        "score.html",
        is_live=edition.folds_answers,
        has_marks=has_marks,
        total=total_marks(questions),
        checked=total_marks(each for each in questions if not each.is_open),
        has_checked=not all(each.is_open for each in questions),
    )


def _typed(pending: PendingBlock, prose: ProseBlock) -> PageBlock:
    content = prose.parts, prose.questions, prose.figures, prose.features, prose.answers
    if heading := pending.heading:
        return HeadingBlock(*content, pending.line, level=heading.level, anchor=heading.anchor)
    return _KINDS[pending.kind](*content, pending.line)


class _Finisher:
    """Takes blocks in reading order, because a link in raw HTML may span several of them."""

    def __init__(self, stash: Stash) -> None:
        self._stash = stash
        self._is_in_link = False

    def finish(self, chunks: Iterable[str]) -> ProseBlock:
        parts: list[Part] = []
        strings: list[str] = []  # since the last hole; joined, so that a block has few parts
        questions, figures, features, answers = [], [], set(), []
        for chunk in chunks:
            for item in self._stash.expand(chunk):
                match item:
                    case str():
                        strings.append(item)
                    case LinkEdge():
                        self._is_in_link = item is LinkEdge.START
                    case Question():
                        questions.append(item)
                    case Drawn():
                        figures.append(item)
                    case FoldedAnswer():
                        answers.append(item)
                    case Feature():
                        features.add(item)
                    case _:
                        if isinstance(item, Remote):
                            item = replace(item, is_in_link=self._is_in_link)
                        parts += ["".join(strings), item]
                        strings.clear()
        parts.append("".join(strings))
        return ProseBlock(
            tuple(parts), tuple(questions), tuple(figures), frozenset(features), tuple(answers)
        )

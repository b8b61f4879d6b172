"""Finishes a note's blocks: exchanges their tokens, and records what each block holds."""

from collections.abc import Iterable
from dataclasses import replace

from ..edition import Edition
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
from .stash import LinkEdge, Stash


def finish_blocks(body: Body, edition: Edition) -> tuple[tuple[PageBlock, ...], ProseBlock]:
    """Return the top-level blocks, and the ending that holds the score and the footnotes."""
    finisher = _Finisher(body.stash)
    blocks = tuple(_typed(each, finisher.finish([each.html])) for each in body.blocks)
    ending = finisher.finish(body.footnotes.html())
    questions = [each for block in (*blocks, ending) for each in block.questions]
    if score := _score(questions, edition):
        ending = replace(ending, parts=(score, *ending.parts))
    return blocks, ending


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
    if pending.heading:
        return HeadingBlock(*content, level=pending.heading.level, anchor=pending.heading.anchor)
    if pending.kind == "figure":
        return FigureBlock(*content)
    if pending.kind == "question":
        return QuestionBlock(*content)
    return prose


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

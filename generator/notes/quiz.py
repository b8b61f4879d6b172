"""A `quiz` fence: its blocks as a question, and the question as a form."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from html import escape
from pathlib import Path

from ..edition import Edition
from ..errors import Location
from ..templating import render
from .answers import Answer, read_answers
from .blanks import Place
from .callouts import callout
from .outline import Block, task
from .spans import without_comments
from .stash import Piece, Stash
from .values import Values


@dataclass(frozen=True)
class Option:
    is_right: bool
    text: list[Block]
    feedback: list[Block]


@dataclass(frozen=True)
class QuizFence:
    prompt: list[Block]
    options: list[Option]
    answers: list[Answer]  # in place of options
    explanation: list[Block]


def read_question(fence: Block, path: Path, values: Values) -> QuizFence:
    blocks, at = fence.children, partial(Location, path)
    if not fence.closed or any(_is_open_fence(block) for block in fence.walk()):
        raise at(fence.line).error(
            "the quiz, or a fence inside it, is never closed",
            "close it; a quiz that holds code needs four backticks around it",
        )
    lines = [block for block in blocks if block.kind == "answer"]
    start = next((index for index, block in enumerate(blocks) if _holds_options(block)), None)
    if start is None and not lines:
        advice = 'mark an option with "- [x]", or add a line such as "answer: 3.5"'
        raise at(fence.line).error("the question has no answer", advice)
    # Once the answer is given, "Answer: …" with a capital is the start of the explanation.
    for extra in lines[1:] if start is None else lines:
        if extra.text.lstrip().startswith("a") or extra.line < blocks[start or 0].line:
            raise at(extra.line).error(
                "the question has its answer twice", 'keep the options or one "answer:" line'
            )
    first = len(prompt_of(fence))
    if not first:
        raise at(fence.line).error("the question has no text", "write it above the answer")
    end = first + 1
    if start is None:
        typed = without_comments(lines[0].text.partition(":")[2])
        with values.blanks.within("answer"):
            answers = read_answers(typed, at(lines[0].line), values)
        if [answer.text.lower() for answer in answers] not in (["true"], ["false"]):
            return QuizFence(blocks[:first], [], answers, blocks[end:])
        options = [
            Option(word.lower() == answers[0].text.lower(), [Block("paragraph", 0, word)], [])
            for word in ("True", "False")
        ]
    else:
        while end < len(blocks) and (_holds_options(blocks[end]) or _is_feedback(blocks[end])):
            end += 1
        options = _options(blocks[first:end], path)
        if extra_list := next(filter(_holds_options, blocks[end:]), None):
            raise at(extra_list.line).error(
                "the question has its answer twice",
                "give each question its own fence, and indent what belongs to an option",
            )
    return QuizFence(blocks[:first], options, [], blocks[end:])


def prompt_of(fence: Block) -> list[Block]:
    """Return the blocks above a quiz's options or, without any, above its answer."""
    blocks = fence.children
    ends = [index for index, block in enumerate(blocks) if _holds_options(block)]
    ends += [index for index, block in enumerate(blocks) if block.kind == "answer"]
    return blocks[: ends[0]] if ends else []


def _is_open_fence(block: Block) -> bool:
    return block.kind == "fence" and not (block.closed or block.indent)


def _holds_options(block: Block) -> bool:
    return block.kind == "list" and any(map(task, block.children))


def _is_feedback(block: Block) -> bool:
    """Feedback is often typed without its indentation."""
    return block.kind == "quote" and not callout(block)


def _options(blocks: list[Block], path: Path) -> list[Option]:
    options: list[Option] = []
    for block in blocks:
        if block.kind == "quote":
            options[-1].feedback.extend(block.children)
            continue
        for item in block.children:
            if not (found := task(item)) or not (found[1][0].text or found[1][1:]):
                raise Location(path, item.line).error(
                    "this is not an option", 'write "- [ ] text", or "- [x] text" for a right one'
                )
            text = [each for each in found[1] if each.kind != "quote"]
            quotes = (each for each in found[1] if each.kind == "quote")
            options.append(Option(found[0], text, [each for q in quotes for each in q.children]))
    if not any(option.is_right for option in options):
        raise Location(path, blocks[0].line).error(
            "no option is marked as right", 'mark one with "- [x]"'
        )
    return options


def quiz_form(
    question: QuizFence,
    number: int,
    edition: Edition,
    stash: Stash,
    html: Callable[[list[Block], Place, bool], str],
    key: Callable[[], str],
    is_about_problem_1: Callable[[], bool],
) -> str:
    """Return a question's form.

    `html(blocks, place, tight)` converts its parts. `key` and `is_about_problem_1` are functions
    because they depend on the values that those parts turn out to use.
    """

    def repeated(text: str, position: int) -> str:
        return stash.hold(Piece(lambda: stash.label(text) or f"Option {position}"))

    def spoken(text: str) -> str:
        """Browsers leave MathML out of a control's name, so the name gets the formula as typed."""
        name = stash.hold(Piece(lambda: escape(stash.plain(text, typed=True).replace("\\", ""))))
        return name if stash.has_math(text) else ""

    lead_end = 1 if question.prompt[0].kind == "paragraph" else 0
    lead = html(question.prompt[:lead_end], "question", True)
    prompt = html(question.prompt[lead_end:], "question", False)
    options = [
        {
            "is_right": option.is_right,
            "text": (text := html(option.text, "option", len(option.text) == 1)),
            "repeated": repeated(text, position),
            "spoken": spoken(text),
            "feedback": html(option.feedback, "withheld", False),
        }
        for position, option in enumerate(question.options, 1)
    ]
    explanation = html(question.explanation, "withheld", False)
    accepted = [answer.expected for answer in question.answers]
    right = "".join(f"<div>{each['text']}</div>" for each in options if each["is_right"])
    right = right or escape(" or ".join(answer.text for answer in question.answers))
    folded = f'<div class="quiz-right">{right}</div>{explanation}' if edition.folds_answers else ""
    return stash.folded_answer(f"Question {number}", folded) + render(
        "quiz.html",
        edition=edition,
        number=number,
        key=key(),
        is_about_problem_1=is_about_problem_1(),
        lead=lead,
        prompt=prompt,
        options=options,
        answers=[answer.text for answer in question.answers],
        accepted=json.dumps(accepted, ensure_ascii=False, separators=(",", ":")),
        explanation=explanation,
    )

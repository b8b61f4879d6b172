"""A `quiz` fence: its blocks as a question, and the question as a form."""

import json
from collections.abc import Callable
from functools import partial
from html import escape
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from ..edition import Edition
from ..errors import Location
from ..templating import render
from .answers import Answer, read_answers
from .blanks import Place
from .callouts import callout
from .marks import read_lines, read_marks
from .outline import Block, task
from .spans import without_comments
from .stash import Piece, Stash
from .values import Values


class Option(Struct, frozen=True):
    is_right: bool
    text: list[Block]
    feedback: list[Block]


class QuizFence(Struct, frozen=True):
    prompt: list[Block]
    options: list[Option]
    answers: list[Answer]  # in place of options
    explanation: list[Block]  # of an open question, its model answer
    marks: float | None = None
    lines: int = 0  # to write on, if it is an open question


def read_question(fence: Block, path: Path, values: Values) -> QuizFence:
    if not fence.closed or any(_is_open_fence(block) for block in fence.walk()):
        raise Location(path, fence.line).doubt(
            "the quiz, or a fence inside it, is never closed",
            "close it; a quiz that holds code needs four backticks around it",
        )
    marks, lines = read_marks(fence, path), read_lines(fence, path)
    fence = replace(fence, children=[each for each in fence.children if each.kind != "marks"])
    question = _open_question(fence, path) if lines else _checked_question(fence, path, values)
    if not question.prompt:
        raise Location(path, fence.line).error(
            "the question has no text", "write it above the answer"
        )
    return replace(question, marks=marks, lines=lines)


def _open_question(fence: Block, path: Path) -> QuizFence:
    prompt = prompt_of(fence)
    model = [each for each in fence.children[len(prompt) :] if each.kind != "lines"]
    if model and _holds_options(model[0]):
        raise Location(path, model[0].line).error(
            'a question with "lines:" is open, so it cannot have options',
            'remove one of the two; if this is a sentence, write "lines\\:"',
        )
    if model and model[0].kind == "answer":
        model[0] = replace(model[0], kind="paragraph", text=model[0].text.partition(":")[2].strip())
    return QuizFence(prompt, [], [], model)


def _checked_question(fence: Block, path: Path, values: Values) -> QuizFence:
    blocks, at = fence.children, partial(Location, path)
    lines = [block for block in blocks if block.kind == "answer"]
    start = next((index for index, block in enumerate(blocks) if _holds_options(block)), None)
    if start is None and not lines:
        advice = 'mark an option with "- [x]", or add a line such as "answer: 3.5" or "lines: 4"'
        raise at(fence.line).error("the question has no answer", advice)
    # Once the answer is given, "Answer: …" with a capital is the start of the explanation.
    for extra in lines[1:] if start is None else lines:
        if extra.text.lstrip().startswith("a") or extra.line < blocks[start or 0].line:
            raise at(extra.line).error(
                "the question has its answer twice", 'keep the options or one "answer:" line'
            )
    first = len(prompt_of(fence))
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
    """Return the blocks above a quiz's options, its answer or its lines, whichever comes first."""
    for index, block in enumerate(fence.children):
        if block.kind in ("answer", "lines") or _holds_options(block):
            return fence.children[:index]
    return []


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
) -> tuple[str, list[str]]:
    """Return a question's form, and the HTML of its right options or else of its answer.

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
    reasons = [html([block], "withheld", False) for block in question.explanation]
    explanation = "\n".join(filter(None, reasons))
    accepted = [answer.expected for answer in question.answers]
    typed = escape(" or ".join(answer.text for answer in question.answers))
    # A picture cannot be repeated, so such an option goes by its place.
    chosen = [
        text if stash.plain(text) or stash.has_math(text) else f"Option {position}"
        for position, each in enumerate(options, 1)
        if each["is_right"] and (text := str(each["text"]))
    ]
    right = [f'<div class="quiz-right">{each}</div>' for each in chosen or [typed] if each]
    folded = [*right, *reasons] if edition.folds_answers else []
    form = stash.folded_answer(f"Question {number}", folded)
    form += render(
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
        marks=question.marks,
        lines=question.lines,
    )
    return form, chosen or ([typed] if typed else reasons)

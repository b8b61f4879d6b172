"""Which copy of the notes is being made."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Asked:
    """A run, or one value of it, that a student's copy must not give away."""

    subject: str  # a digest of what the run works on, such as its points
    run: str
    topic: str = ""  # what the value is, such as "center"; empty for the whole run
    text: str = ""
    is_answer: bool = False  # it stands after "answer:", not in a solution or an option


@dataclass(frozen=True)
class Edition:
    """The site by default; with a variant, a student's worksheet or its key."""

    answers: bool = True
    variant: int | None = None  # counted from 1; chooses the problem of each exercise
    asked: frozenset[Asked] = frozenset()  # in all the notes of a student's copy

    @property
    def is_key(self) -> bool:
        """A key shows every answer and solution unfolded, so that it prints."""
        return self.answers and self.variant is not None

    @property
    def folds_answers(self) -> bool:
        """Whether the answers are there, but wait for the reader to ask."""
        return self.answers and not self.is_key

    @property
    def label(self) -> str:
        kind = "Answer key" if self.is_key else "Handout" if self.answers else "Worksheet"
        return f"{kind}, variant {self.variant}" if self.variant else kind

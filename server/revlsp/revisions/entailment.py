"""The entailment model's view of an old and a new text."""

from collections.abc import Sequence
from typing import NamedTuple

from revlsp.inference.models import Models, Unanswered


class Question(NamedTuple):
    old: str
    new: str
    language: str


class Direction(NamedTuple):
    """Three probabilities for whether one text follows from the other."""

    entailment: float
    neutral: float
    contradiction: float


class Entailment(NamedTuple):
    forward: Direction
    """From the old text to the new."""
    backward: Direction

    @property
    def weaker(self) -> float:
        return min(self.forward.entailment, self.backward.entailment)

    @property
    def neither(self) -> float:
        return (1 - self.forward.entailment) * (1 - self.backward.entailment)

    @property
    def contradiction(self) -> float:
        return min(self.forward.contradiction, self.backward.contradiction)


def ask_entailment(
    questions: Sequence[Question], models: Models
) -> dict[Question, Entailment | Unanswered]:
    distinct = list(dict.fromkeys(questions))
    if not distinct:
        return {}
    answers = models.ask("entailment", [question._asdict() for question in distinct])
    return {
        question: answer
        if isinstance(answer, Unanswered)
        else Entailment(Direction(*answer["forward"]), Direction(*answer["backward"]))
        for question, answer in zip(distinct, answers, strict=True)
    }

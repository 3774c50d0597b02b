"""A whole commit message: a subject on the most significant change, and a body with the rest."""

from dataclasses import dataclass

from revlsp.inference.models import Models
from revlsp.messages.body import body
from revlsp.messages.changeset import Changeset
from revlsp.messages.habit import habit
from revlsp.messages.outline import outline
from revlsp.messages.subjects import subjects
from revlsp.messages.summary import details, lesser_points, other_files, unread_point


@dataclass(frozen=True, slots=True)
class Message:
    subject: str
    body: str
    is_generated: bool = False
    """Whether the generator wrote the subject."""

    def __str__(self) -> str:
        return f"{self.subject}\n\n{self.body}" if self.body else self.subject


def write_messages(changeset: Changeset, models: Models) -> list[Message]:
    """Return the best message, then the same with other subjects; none if no prose changed."""
    found = outline(changeset.report.files)
    lesser = [*lesser_points(found), *map(unread_point, changeset.unread)]
    if not (found.points or lesser):
        return []
    chief = max([*found.points, *lesser], key=lambda point: (point.level, point.weight))
    path = (chief.place or (changeset.report.files or changeset.unread)[0]).path
    style = habit(changeset.past, path)
    spelled_out = details(found) if not found.points and chief is lesser[0] else []
    rest = [point.line for point in lesser if point is not chief]
    rest += other_files(changeset.others)
    return [
        Message(line, body(line, found.points, spelled_out, rest), is_generated)
        for line, is_generated in subjects(chief, found.points, style, models)
    ]

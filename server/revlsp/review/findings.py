"""Differences on their way to becoming revisions: found and credited, but not yet judged."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from revlsp.revisions.comparison import Difference
from revlsp.revisions.revision import Credit, FileReview, Operation

_SHOWS: dict[Operation, Callable[[Difference], bool]] = {
    Operation.ADD: lambda part: not part.old,
    Operation.DELETE: lambda part: not part.new,
    Operation.MOVE: lambda part: part.moved,
    Operation.EDIT: lambda part: bool(part.old and part.new) and not part.same_words,
}


class Contribution(NamedTuple):
    """One commit's part in a finding."""

    credit: Credit
    difference: Difference


@dataclass(frozen=True, slots=True)
class Finding:
    operation: Operation
    difference: Difference
    contributions: tuple[Contribution, ...]
    """Oldest first."""
    marks: tuple[str, ...]

    @classmethod
    def of(
        cls,
        difference: Difference,
        contributions: Iterable[Contribution] = (),
        marks: Iterable[str] = (),
    ) -> Self:
        operation = Operation.EDIT
        if not (difference.old and difference.new):
            operation = Operation.ADD if difference.new else Operation.DELETE
        elif difference.moved and difference.same_wording:
            operation = Operation.MOVE
        return cls(operation, difference, tuple(contributions), tuple(marks))

    @property
    def rivals(self) -> list[Contribution]:
        """The contributions that may deserve the credit, oldest first."""
        shows = _SHOWS[self.operation]
        return [one for one in self.contributions if shows(one.difference)] or [*self.contributions]


class FileFindings(NamedTuple):
    review: FileReview
    """Complete but for its revisions."""
    findings: list[Finding]


def passages(findings: Iterable[Finding]) -> Iterator[Finding]:
    """Join the neighbouring sentences that one person added, deleted or moved."""
    open_passages: dict[Operation, list[Finding]] = {}
    for finding in findings:
        operation = finding.operation
        if operation is Operation.EDIT:
            yield finding
            # An edit inside moved text is a revision of its own, and does not end the move.
            if (run := open_passages.get(Operation.MOVE)) and _continues(run, finding):
                run.append(finding)
        elif (run := open_passages.get(operation)) and _continues(run, finding):
            run.append(finding)
        else:
            if run:
                yield _joined(run)
            open_passages[operation] = [finding]
    yield from map(_joined, open_passages.values())


def _continues(run: list[Finding], finding: Finding) -> bool:
    last, following = run[-1].difference, finding.difference
    if run[0].operation is Operation.MOVE:
        same_source = following.moved and following.moved_from == last.moved_from
        adjacent = same_source and following.new_at == last.new_range.stop
        return adjacent and (
            finding.operation is Operation.EDIT or _maker(run[0]) == _maker(finding)
        )
    if following.new:
        adjacent = following.new_at == last.new_range.stop
    else:
        adjacent = following.before is last.before and following.before_at == last.old_range.stop
    return adjacent and _maker(run[0]) == _maker(finding)


def _maker(finding: Finding) -> tuple[str | None, bool] | None:
    """Who made it, and whether it is committed."""
    if not finding.contributions:
        return None
    credit = finding.rivals[-1].credit
    return credit.author, credit.commit is None


def _joined(run: list[Finding]) -> Finding:
    while run[-1].operation is Operation.EDIT:
        run.pop()
    own = [one for one in run if one.operation is not Operation.EDIT]
    return Finding(
        operation=run[0].operation,
        difference=replace(
            run[0].difference,
            old=tuple(sentence for one in run for sentence in one.difference.old),
            new=tuple(sentence for one in run for sentence in one.difference.new),
        ),
        contributions=tuple(part for one in own for part in one.contributions),
        marks=tuple(mark for one in own for mark in one.marks),
    )

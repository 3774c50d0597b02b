"""A file in reading order, with each revision at its place: what the HTML page shows."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from revlsp.printable import printable
from revlsp.prose.document import Role, Sentence, TokenKind, text_of
from revlsp.prose.words import word_diff
from revlsp.reports.excerpt import Kind, Piece
from revlsp.revisions.revision import FileReview, Operation, Revision
from revlsp.revisions.verdict import RevisionType

# In characters: less than this is quicker to read than to unfold.
_SHORT = 300


class Span(NamedTuple):
    """A sentence, or the sentences of one edit."""

    pieces: list[Piece]
    number: int | None = None
    """Its revision's index in the file."""
    plain: str | None = None
    """Where the pieces are markup, the text to show while the revision is filtered out."""
    is_first: bool = False
    """The revision begins here, so its note stands beside this paragraph."""


@dataclass(slots=True)
class Paragraph:
    role: Role
    spans: list[Span] = field(default_factory=list)

    @property
    def length(self) -> int:
        return sum(len(text) for span in self.spans for _, text in span.pieces)


class Stretch(NamedTuple):
    paragraphs: list[Paragraph]
    is_folded: bool
    """It is far from any change of meaning."""


class _Placed(NamedTuple):
    order: tuple[int, bool]
    """The offset, and then False for deleted text, which goes before what now stands there."""
    paragraph: tuple[int, ...]
    role: Role
    span: Span


def lay_out(file: FileReview) -> list[Stretch]:
    paragraphs = _paragraphs(file)
    in_view = _in_view(file, paragraphs)
    stretches = []
    for is_in_view, run in groupby(range(len(paragraphs)), key=in_view.__contains__):
        members = [paragraphs[at] for at in run]
        stretches.append(
            Stretch(members, not is_in_view and sum(one.length for one in members) > _SHORT)
        )
    return stretches


def _paragraphs(file: FileReview) -> list[Paragraph]:
    paragraphs: dict[tuple[int, ...], Paragraph] = {}
    begun: set[int | None] = {None}
    for _, key, role, span in sorted(
        [*_standing(file), *_deleted(file)], key=lambda one: one.order
    ):
        paragraph = paragraphs.setdefault(key, Paragraph(role))
        paragraph.spans.append(span._replace(is_first=span.number not in begun))
        begun.add(span.number)
    return list(paragraphs.values())


def _standing(file: FileReview) -> Iterator[_Placed]:
    """Place the newer version's sentences."""
    placed = {one.start: _place(one, "same") for one in file.document.sentences}
    # An edit inside moved text takes its sentences from the move, so edits come last.
    numbered = sorted(enumerate(file.revisions), key=lambda one: one[1].operation is Operation.EDIT)
    for number, revision in numbered:
        if revision.operation is Operation.EDIT:
            first, *rest = revision.new
            placed[first.start] = _place(first, "same")._replace(span=_edit(revision, number))
            for sentence in rest:
                placed.pop(sentence.start, None)
        elif revision.operation is Operation.ADD:
            placed |= {one.start: _place(one, "added", number) for one in revision.new}
        else:
            placed |= {one.start: _place(one, "same", number) for one in revision.new}
    yield from placed.values()


def _deleted(file: FileReview) -> Iterator[_Placed]:
    """Put a deleted sentence back into what is left of its paragraph, if anything is."""
    standing = file.document.sentences
    for number, revision in enumerate(file.revisions):
        if revision.operation is not Operation.DELETE:
            continue
        at = bisect_left(standing, revision.start, key=lambda one: one.start)
        neighbours = (
            (revision.before_at + len(revision.old), at),
            (revision.before_at - 1, at - 1),
        )
        older = revision.before.sentences
        survivors = {
            older[old_at].paragraph: (standing[new_at].paragraph,)
            for old_at, new_at in neighbours
            if 0 <= old_at < len(older) and 0 <= new_at < len(standing)
        }
        for sentence in revision.old:
            paragraph = survivors.get(sentence.paragraph, (number, sentence.paragraph))
            placed = _place(sentence, "removed", number)
            yield placed._replace(order=(revision.start, False), paragraph=paragraph)


def _place(sentence: Sentence, kind: Kind, number: int | None = None) -> _Placed:
    span = Span([(kind, _text([sentence]))], number)
    return _Placed((sentence.start, True), (sentence.paragraph,), sentence.role, span)


def _edit(revision: Revision, number: int) -> Span:
    """Compare the text as read, unless that would hide a change in the markup or in a link."""
    old, new = _text(revision.old), _text(revision.new)
    if old != new and _links(revision.old) == _links(revision.new):
        return Span(word_diff(old, new), number)
    pieces = word_diff(*map(printable, revision.quoted))
    return Span(pieces, number, plain=new)


def _text(sentences: Sequence[Sentence]) -> str:
    return printable(text_of(sentences))


def _links(sentences: Sequence[Sentence]) -> list[str]:
    tokens = (token for one in sentences for token in one.wording.tokens)
    return [token.text for token in tokens if token.kind is TokenKind.LINK]


def _in_view(file: FileReview, paragraphs: list[Paragraph]) -> set[int]:
    """Keep each change of meaning with its short neighbours and its heading."""
    marked = {
        number
        for number, revision in enumerate(file.revisions)
        if revision.verdict.reaches(RevisionType.MICRO)
    }
    in_view, heading = set(), -1
    for at, paragraph in enumerate(paragraphs):
        if paragraph.role is Role.HEADING:
            heading = at
        if any(span.number in marked for span in paragraph.spans):
            near = enumerate(paragraphs[max(at - 1, 0) : at + 2], start=max(at - 1, 0))
            in_view |= {heading, at, *(other for other, one in near if one.length <= _SHORT)}
    return in_view

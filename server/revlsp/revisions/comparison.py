"""Two versions of a text, as the sentences that stayed and the differences between them."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from revlsp.prose.document import Document, Sentence, TokenKind
from revlsp.revisions.alignment import Link, align


@dataclass(frozen=True, slots=True, eq=False)
class Difference:
    """One edit, or one sentence that was added, deleted or moved. Not yet judged."""

    before: Document
    before_at: int
    """The index in `before` of the first old sentence, or of where the new text would stand."""
    old: tuple[Sentence, ...]
    new: tuple[Sentence, ...]
    new_at: int
    moved: bool = False
    moved_from: str | None = None
    """The other file that `before` is a version of."""
    moved_to: str | None = None
    """The other file that `new` stands in."""

    @classmethod
    def of(cls, link: Link, before: Document, after: Sequence[Sentence]) -> "Difference":
        return cls(
            before=before,
            before_at=link.old.start,
            old=before.sentences[link.old.start : link.old.stop],
            new=tuple(after[link.new.start : link.new.stop]),
            new_at=link.new.start,
            moved=link.moved,
        )

    @property
    def old_range(self) -> range:
        return range(self.before_at, self.before_at + len(self.old))

    @property
    def new_range(self) -> range:
        return range(self.new_at, self.new_at + len(self.new))

    @property
    def same_wording(self) -> bool:
        return keys(self.old) == keys(self.new)

    @property
    def same_words(self) -> bool:
        return self.same_wording or words(self.old) == words(self.new)


@dataclass(frozen=True, slots=True)
class Comparison:
    before: Document
    after: Document
    kept: list[tuple[int, int]]
    """The old and new index of each sentence that was at most re-wrapped."""
    differences: list[Difference]
    """In the order of `after`."""
    departures: Sequence[Difference] = ()
    """What left for other files, where it is a difference."""

    @classmethod
    def of(cls, before: Document, after: Document) -> "Comparison":
        kept, links = pair_up(before.sentences, after.sentences)
        return cls(
            before, after, kept, [Difference.of(one, before, after.sentences) for one in links]
        )


def pair_up(
    old: Sequence[Sentence], new: Sequence[Sentence]
) -> tuple[list[tuple[int, int]], list[Link]]:
    """Align, and count a change of markup or quote style as an edit, which a sweep consists of."""
    alignment = align(old, new)
    kept, links = [], list(alignment.links)
    for at_old, at_new in alignment.kept:
        was, now = old[at_old].wording.source, new[at_new].wording.source
        if was == now or _unwrapped(was) == _unwrapped(now) or old[at_old].crosses_cells:
            kept.append((at_old, at_new))
        else:
            links.append(Link(range(at_old, at_old + 1), range(at_new, at_new + 1)))
    links.sort(key=lambda link: (link.new.start, link.new.stop))
    return kept, links


def keys(sentences: Iterable[Sentence]) -> list[str]:
    return [sentence.wording.key for sentence in sentences]


def words(sentences: Iterable[Sentence]) -> list[str]:
    """List the words and literals, which a change of punctuation leaves alone."""
    return [
        token.text
        for sentence in sentences
        for token in sentence.wording.tokens
        if token.kind is not TokenKind.PUNCTUATION
    ]


def _unwrapped(source: str) -> list[str]:
    """Leave out what depends on the editor that saved it."""
    return unicodedata.normalize("NFC", source).split()

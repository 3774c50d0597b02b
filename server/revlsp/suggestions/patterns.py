"""A change of words that a writer made, and the other places where those words stand."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from revlsp.suggestions.edits import EditedSentence, is_literal
from revlsp.suggestions.words import Change, split

_LONGEST = 5
_CONTEXT = 6


class Pattern(NamedTuple):
    old: tuple[str, ...]
    new: str

    @property
    def reversed(self) -> "Pattern":
        return Pattern(tuple(word.lstrip() for word in split(self.new)), " ".join(self.old))


class Anchor(NamedTuple):
    """The words on both sides of a change: "" at a sentence's edge, None for any word."""

    left: str | None
    right: str | None

    def loosened(self) -> tuple["Anchor", ...]:
        return Anchor(None, None), Anchor(self.left, None), Anchor(None, self.right), self


class Instance(NamedTuple):
    """One change, with a few words around it."""

    words: tuple[str, ...]
    change: Change

    @property
    def pattern(self) -> Pattern:
        start, end, new = self.change
        old = tuple(word.lstrip() for word in self.words[start:end])
        if not start and old and old[0].istitle() and new[:1].isupper():
            return Pattern((old[0].lower(), *old[1:]), new[0].lower() + new[1:])
        return Pattern(old, new)

    @property
    def anchor(self) -> Anchor:
        return _anchor(self.words, self.change.start, self.change.end)


@dataclass(slots=True)
class Precedent:
    """All the times that the writer made one change."""

    first: Instance
    made: Counter[Anchor] = field(default_factory=Counter)

    @property
    def times(self) -> int:
        return self.made[Anchor(None, None)]


class Place(NamedTuple):
    sentence: int
    change: Change
    anchor: Anchor
    words: Sequence[str]


def instances(edit: EditedSentence) -> Iterator[Instance]:
    for start, end, text in edit.changes:
        sides = (edit.words[start:end], split(text))
        if all(len(side) <= _LONGEST and not any(map(is_literal, side)) for side in sides):
            cut = max(0, start - _CONTEXT)
            words, change = edit.words[cut : end + _CONTEXT], Change(start - cut, end - cut, text)
            yield Instance(words, change)


def precedents(made: Iterable[Instance]) -> dict[Pattern, Precedent]:
    found: dict[Pattern, Precedent] = {}
    for instance in made:
        record(found, instance)
    return found


def record(known: dict[Pattern, Precedent], instance: Instance) -> None:
    precedent = known.setdefault(instance.pattern, Precedent(instance))
    precedent.made.update(instance.anchor.loosened())


class Concordance:
    """Finds where a pattern applies in a document's rows of words."""

    def __init__(self, rows: Sequence[Sequence[str]]) -> None:
        self._rows = rows
        self._index: dict[str, list[tuple[int, int]]] = defaultdict(list)
        for sentence, row in enumerate(rows):
            for index, word in enumerate(row):
                self._index[word.lstrip().lower()].append((sentence, index))

    def places(self, pattern: Pattern, anchors: Collection[Anchor]) -> list[Place]:
        if pattern.old:
            starts = self._index.get(pattern.old[0].lower(), [])
        else:
            # An insertion has no words of its own to look for, so its neighbours stand in.
            lefts, rights = ({anchor[side] for anchor in anchors} for side in (0, 1))
            after = {(at, i + 1) for word in lefts for at, i in self._index.get(word or "", ())}
            starts = sorted(after.union(*(self._index.get(word or "", ()) for word in rights)))
        found = []
        for sentence, start in starts:
            row = self._rows[sentence]
            if change := _applied(pattern, row, start):
                found.append(Place(sentence, change, _anchor(row, start, change.end), row))
        return found


def _applied(pattern: Pattern, row: Sequence[str], start: int) -> Change | None:
    (old, new), end = pattern, start + len(pattern.old)
    here = tuple(word.lstrip() for word in row[start:end])
    if not start and here != old:
        here, new = (here[0].lower(), *here[1:]), new[:1].upper() + new[1:]
    # The first word carries a capital, which an insertion or a deletion there would misplace.
    if here != old or not (start or (old and new)) or new == "".join(row[start:end]).lstrip():
        return None
    wanted = "".join(new.split())
    before, after = ("".join(word.lstrip() for word in side) for side in (row[:start], row[start:]))
    is_made = not old and (before.endswith(wanted) or after.startswith(wanted))
    return None if is_made else Change(start, end, new)


def _anchor(words: Sequence[str], start: int, end: int) -> Anchor:
    left, right = words[max(0, start - 1) : start], words[end : end + 1]
    return Anchor(*("".join(side).lstrip().lower() for side in (left, right)))

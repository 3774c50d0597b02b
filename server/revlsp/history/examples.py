"""Examples of how people edit, cut from the versions of their documents."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from revlsp.history.people import is_bot
from revlsp.prose.document import Document, Sentence, text_of
from revlsp.revisions.alignment import Alignment, align, find_moves
from revlsp.revisions.revision import Operation

_NEARBY = 30


@dataclass(frozen=True, slots=True)
class Example:
    """One edit, or one added or deleted sentence, with offsets into its version of the file."""

    old: tuple[Sentence, ...]
    new: tuple[Sentence, ...]
    author: str
    address: str
    comment: str
    time: datetime
    commit: str
    path: str
    language: str
    edits_in_commit: int
    """Every change that the comment speaks for: moves and the sentences of new files too."""
    untouched: tuple[Sentence, ...] = ()
    """An unchanged sentence near an edit, if there is one that no other example has."""
    repeat: bool = False
    """Of the examples that make the same change, as in copies of a file, all but one say True."""

    @property
    def before(self) -> str:
        return text_of(self.old)

    @property
    def after(self) -> str:
        return text_of(self.new)

    @property
    def operation(self) -> Operation:
        if self.old and self.new:
            return Operation.EDIT
        return Operation.ADD if self.new else Operation.DELETE

    @property
    def section(self) -> str:
        return (self.new or self.old)[0].section

    @property
    def bot(self) -> bool:
        return is_bot(self.author, self.address)


class Origin(NamedTuple):
    """A commit, or a revision of a wiki page."""

    commit: str
    author: str
    address: str
    time: datetime
    comment: str


class Versions(NamedTuple):
    path: str
    old: Document
    new: Document


class Harvest:
    """Turns the commits of one history into examples, and remembers what it has given."""

    def __init__(self) -> None:
        # Hashes, because a long history holds more text than should stay in memory.
        self._changes: set[int] = set()
        self._sentences: set[int] = set()

    def examples(self, origin: Origin, files: Sequence[Versions]) -> Iterator[Example]:
        """Leave out what teaches nothing: text that only moved, and whole new or deleted files."""
        alignments = [align(file.old.sentences, file.new.sentences) for file in files]
        moved_out, moved_in = _moved_between(files, alignments)
        edits = sum(len(alignment.links) for alignment in alignments) - len(moved_in)
        for file, alignment in zip(files, alignments, strict=True):
            if not (file.old.sentences and file.new.sentences):
                continue
            kept = dict(alignment.kept)
            for link in alignment.links:
                old = file.old.sentences[link.old.start : link.old.stop]
                new = file.new.sentences[link.new.start : link.new.stop]
                if _keys(old) == _keys(new):
                    continue
                if not new and (file.path, link.old.start) in moved_out:
                    continue
                if not old and (file.path, link.new.start) in moved_in:
                    continue
                repeat = self._is_repeat(old, new)
                is_fresh_edit = old and new and not repeat
                yield Example(
                    old=old,
                    new=new,
                    path=file.path,
                    language=file.new.language,
                    edits_in_commit=edits,
                    untouched=self._untouched(file.old, kept, link.old) if is_fresh_edit else (),
                    repeat=repeat,
                    **origin._asdict(),
                )

    def _is_repeat(self, old: Sequence[Sentence], new: Sequence[Sentence]) -> bool:
        change = hash((_keys(old), _keys(new)))
        seen = change in self._changes
        self._changes.add(change)
        self._sentences.update(map(hash, _keys(old)))
        return seen

    def _untouched(self, old: Document, kept: dict[int, int], near: range) -> tuple[Sentence, ...]:
        role = old.sentences[near.start].role
        for distance in range(1, _NEARBY):
            for index in (near[-1] + distance, near[0] - distance):
                if index not in kept or (sentence := old.sentences[index]).role is not role:
                    continue
                if hash(sentence.wording.key) not in self._sentences:
                    self._sentences.add(hash(sentence.wording.key))
                    return (sentence,)
        return ()


def _moved_between(
    files: Sequence[Versions], alignments: Sequence[Alignment]
) -> tuple[set[tuple[str, int]], set[tuple[str, int]]]:
    """Find the path and index of each sentence that left for another file, and that arrived."""
    if len(files) < 2:
        return set(), set()
    deleted, added = {}, {}
    for file, alignment in zip(files, alignments, strict=True):
        for link in alignment.links:
            if not link.new:
                deleted[file.path, link.old.start] = file.old.sentences[link.old.start]
            elif not link.old:
                added[file.path, link.new.start] = file.new.sentences[link.new.start]
    moves = find_moves(list(deleted.values()), list(added.values()))
    sources, targets = list(deleted), list(added)
    return (
        {sources[index] for move in moves for index in move.old},
        {targets[index] for move in moves for index in move.new},
    )


def _keys(sentences: Sequence[Sentence]) -> tuple[str, ...]:
    return tuple(sentence.wording.key for sentence in sentences)

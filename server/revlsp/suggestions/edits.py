"""What suggestions are learnt from: a sentence, and the changes that its writer made to it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from revlsp.prose.document import Sentence
from revlsp.suggestions.words import Change, changed, changes_between, split, words_of

Shares = list[float]

FEWEST_EDITS = 45
"""With fewer, a writer gets no model of their own."""
LONGEST_CHANGE = 3
"""In words, on either side. Longer changes are rewrites, which nobody can predict."""


@dataclass(frozen=True, slots=True)
class EditedSentence:
    words: tuple[str, ...]
    """As `Word.shown` gives them."""
    changes: tuple[Change, ...] = ()

    @classmethod
    def between(cls, old: Sequence[Sentence], new: Sequence[Sentence]) -> "EditedSentence":
        before = words_of(old)
        changes = changes_between(before, words_of(new))
        return cls(tuple(word.shown for word in before), tuple(changes))

    @property
    def edited(self) -> list[str]:
        words = list(self.words)
        for change in reversed(self.changes):
            words = changed(words, change)
        return words

    def is_small(self, change: Change) -> bool:
        """Whether `change` is of the kind that is suggested: a few words, and no literal."""
        sides = (self.words[change.start : change.end], split(change.text))
        return all(len(side) <= LONGEST_CHANGE and not any(map(is_literal, side)) for side in sides)

    def made(self, change: Change) -> bool:
        """Whether the writer made `change`. Deleting either word of "the the" is one change."""
        outcome = _bare(changed(self.words, change))
        return any(outcome == _bare(changed(self.words, real)) for real in self.changes)


def label_counts(edits: Iterable[EditedSentence]) -> list[int]:
    """How many words the edits skip, insert, delete and replace: Levenshtein's four labels."""
    words = inserted = deleted = replaced = 0
    for edit in edits:
        words += len(edit.words)
        for start, end, text in edit.changes:
            old, new = end - start, len(split(text))
            inserted += max(0, new - old)
            deleted += max(0, old - new)
            replaced += min(old, new)
    return [words - deleted - replaced, inserted, deleted, replaced]


def shares(counts: Sequence[int]) -> Shares | None:
    """Rounded, so that one more commit does not make the model's stored answers useless."""
    return [round(count / sum(counts), 2) for count in counts] if any(counts) else None


def is_literal(word: str) -> bool:
    return word.endswith(">") and len(word.lstrip()) > 1


def _bare(words: Sequence[str]) -> list[str]:
    return [word.lstrip() for word in words]

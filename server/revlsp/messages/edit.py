"""One revision, as the generator and the composer both see it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from revlsp.messages.changes import Change, Kind, Word, changes, read_words, source_words
from revlsp.prose.document import Sentence, TokenKind
from revlsp.revisions.revision import Intent
from revlsp.revisions.verdict import RevisionType

_LITERALS = {
    TokenKind.LINK: "link",
    TokenKind.CITATION: "citation",
    TokenKind.REFERENCE: "cross-reference",
    TokenKind.MATH: "formula",
}


@dataclass(frozen=True)
class Edit:
    old: Sequence[Sentence]
    new: Sequence[Sentence]
    type: RevisionType | None
    """None when it was not judged. Nothing may then be said about its meaning."""
    intent: Intent | None = None
    language: str = "en"

    @property
    def section(self) -> str:
        return next((sentence.section for sentence in (*self.new, *self.old)), "")

    @property
    def keeps_meaning(self) -> bool:
        return self.type is not None and self.type.rank < RevisionType.MICRO.rank

    @cached_property
    def is_markup(self) -> bool:
        """Whether a reader would find the same words in both versions."""
        return [word.key for word in self._read[0]] == [word.key for word in self._read[1]]

    @cached_property
    def words(self) -> tuple[list[Word], list[Word]]:
        """The older and the newer version, with their markup if nothing else differs."""
        if not self.is_markup:
            return self._read
        old, new = (" ".join(one.wording.source for one in side) for side in (self.old, self.new))
        return source_words(old), source_words(new)

    @cached_property
    def changes(self) -> list[Change]:
        return changes(*self.words)

    @cached_property
    def kinds(self) -> set[Kind]:
        return {change.kind for change in self.changes} or {Kind.SPACING}

    @property
    def literal(self) -> str | None:
        """What to call the changed literals, if they are of one kind and all that changed."""
        changed = (word for change in self.changes for word in (*change.removed, *change.added))
        nouns = {_LITERALS.get(word.kind) for word in changed if not word.is_mark}
        return nouns.pop() if len(nouns) == 1 else None

    @property
    def size(self) -> int:
        return sum(change.size for change in self.changes)

    @cached_property
    def _read(self) -> tuple[list[Word], list[Word]]:
        return read_words(self.old), read_words(self.new)

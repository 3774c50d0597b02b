"""The places at which two versions of a text differ, in the words that the author wrote."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple, Self

from rapidfuzz.distance import OSA, Indel, Prefix

from revlsp.prose.document import Sentence, TokenKind

MARK_NAMES = {
    ",": "comma",
    ".": "period",
    ";": "semicolon",
    ":": "colon",
    "-": "hyphen",
    "'": "apostrophe",
    "/": "slash",
    " ": "space",
    **dict.fromkeys("–—", "dash"),
    **dict.fromkeys('"“”‘', "quotes"),
    **dict.fromkeys("()[]", "brackets"),
}

_SOURCE_WORD = re.compile(r"(\s*)(\\?\w+|\S)")
_GRAMMAR_WORD = re.compile(
    r"an?|the|is|are|was|were|be|been|being|has|have|had|do|does|did|of|to|in|on|at|for|by|with"
    r"|from|as|into|that|which|who|whom|this|these|those|it|its|it's|their|they|them|there|and",
    re.IGNORECASE,
)
_ENDING = re.compile(r"|s|e|es|d|ed|ing|y|ies|ied|ly|'s|s'")
_MOST_COMPARISONS = 10**8
_FIRST_IDEOGRAPH = "\u2e80"
_FRAMING = frozenset(".,;:!?()[]{}\"'")


class Word(NamedTuple):
    written: str
    """Empty for the target of a link, which a reader does not see."""
    key: str
    kind: TokenKind
    spaced: bool
    """Whether a space comes before it."""

    @property
    def is_mark(self) -> bool:
        return self.kind is TokenKind.PUNCTUATION


Words = Sequence[Word]


class Kind(StrEnum):
    """What a change looks like. Whether it changes the meaning is for the verdict to say."""

    SPACING = "spacing"
    PUNCTUATION = "punctuation"
    CAPITALIZATION = "capitalization"
    GRAMMAR = "grammar"
    SPELLING = "spelling"
    WORDING = "wording"


@dataclass(frozen=True, slots=True)
class Change:
    """One run of differing words, at its place in both versions."""

    old: Words
    new: Words
    old_span: range
    new_span: range

    @property
    def removed(self) -> Words:
        return self.old[self.old_span.start : self.old_span.stop]

    @property
    def added(self) -> Words:
        return self.new[self.new_span.start : self.new_span.stop]

    @property
    def size(self) -> int:
        return sum(not word.is_mark for word in (*self.removed, *self.added))

    @property
    def is_function_words(self) -> bool:
        words = (word for word in (*self.removed, *self.added) if not word.is_mark)
        return all(_GRAMMAR_WORD.fullmatch(word.key) for word in words)

    @property
    def lost_marks(self) -> list[str]:
        return _more_marks(self.removed, self.added)

    @property
    def gained_marks(self) -> list[str]:
        return _more_marks(self.added, self.removed)

    def before(self, count: int) -> Words:
        return self.new[max(0, self.new_span.start - count) : self.new_span.start]

    def after(self, count: int) -> Words:
        return self.new[self.new_span.stop : self.new_span.stop + count]

    @property
    def kind(self) -> Kind:
        whole = self.whole_words()
        old, new = ("".join(word.key for word in side) for side in (whole.removed, whole.added))
        if old == new:
            return Kind.SPACING
        if _without_marks(old) == _without_marks(new):
            return Kind.PUNCTUATION
        if _without_marks(old).lower() == _without_marks(new).lower():
            return Kind.CAPITALIZATION
        removed, added = (
            [word.key.lower() for word in side if not word.is_mark]
            for side in (self.removed, self.added)
        )
        if self.is_function_words:
            return Kind.GRAMMAR
        if len(removed) == len(added) == 1 and not re.search(r"\d", removed[0] + added[0]):
            return _kind_of_word_change(removed[0], added[0])
        return Kind.WORDING

    def whole_words(self) -> Self:
        """Take in what is written in one with the change, such as a currency sign or a prefix."""
        old, new, before, after = self.old_span, self.new_span, 0, 0
        while before < self._room_before and self._is_joined(
            old.start - before, new.start - before
        ):
            before += 1
        while after < self._room_after and self._is_joined(old.stop + after, new.stop + after):
            after += 1
        return self._grown(before, after)

    def in_context(self, count: int) -> Self:
        """Take in up to `count` more words on each side."""
        before, after = min(count, self._room_before), min(count, self._room_after)
        return self._grown(*self._unframed(before, after)).whole_words()

    @property
    def _room_before(self) -> int:
        return min(self.old_span.start, self.new_span.start)

    @property
    def _room_after(self) -> int:
        return min(len(self.old) - self.old_span.stop, len(self.new) - self.new_span.stop)

    def _is_joined(self, old_at: int, new_at: int) -> bool:
        """Whether either version has neither a space nor punctuation before the word there."""
        return any(
            0 < at < len(words) and _are_joined(words[at - 1], words[at])
            for words, at in ((self.old, old_at), (self.new, new_at))
        )

    def _unframed(self, before: int, after: int) -> tuple[int, int]:
        """Give back the punctuation at both ends, which belongs to the sentence around."""
        while before and self.before(before)[0].key in _FRAMING:
            before -= 1
        while after and self.after(after)[-1].key in _FRAMING:
            after -= 1
        return before, after

    def _grown(self, before: int, after: int) -> Self:
        return replace(
            self,
            old_span=range(self.old_span.start - before, self.old_span.stop + after),
            new_span=range(self.new_span.start - before, self.new_span.stop + after),
        )


def changes(old: Words, new: Words, *, bridge: int = 1) -> list[Change]:
    """List the differences. Those with at most `bridge` words between them read better as one."""
    if len(old) * len(new) > _MOST_COMPARISONS:
        return [Change(old, new, range(len(old)), range(len(new)))] if old != new else []
    found: list[Change] = []
    for site in Indel.opcodes([word.key for word in old], [word.key for word in new]):
        if site.tag == "equal":
            continue
        old_start, new_start = site.src_start, site.dest_start
        if found and _is_bridged(new[found[-1].new_span.stop : new_start], bridge):
            last = found.pop()
            old_start, new_start = last.old_span.start, last.new_span.start
        found.append(
            Change(old, new, range(old_start, site.src_end), range(new_start, site.dest_end))
        )
    return found


def read_words(sentences: Sequence[Sentence]) -> list[Word]:
    """The words as a reader sees them: literals are whole, and markup is left out."""
    words = []
    for sentence in sentences:
        source, end = sentence.wording.source, None
        for token in sentence.wording.tokens:
            gap = (
                " " * (token.text < _FIRST_IDEOGRAPH) if end is None else source[end : token.start]
            )
            spaced = bool(re.search(r"[\s~]", gap))
            text = " ".join(source[token.start : token.end].split())
            is_target = token.kind is TokenKind.LINK and text != token.text
            words.append(Word("" if is_target else text, token.text, token.kind, spaced))
            end = token.end
    return words


def source_words(source: str) -> list[Word]:
    """The words as they were typed, markup included."""
    return [
        Word(text, text, TokenKind.WORD if text[-1].isalnum() else TokenKind.PUNCTUATION, bool(gap))
        for gap, text in _SOURCE_WORD.findall(source.strip())
    ]


def written(words: Words) -> str:
    """Spell the words on one line. Links' targets show only when there is nothing else."""
    text = "".join(" " * word.spaced + word.written for word in words if word.written).lstrip()
    return text or " ".join(word.key for word in words)


def _is_bridged(between: Words, bridge: int) -> bool:
    return len(between) <= bridge or (bridge > 0 and not any(word.spaced for word in between))


def _more_marks(words: Words, other: Words) -> list[str]:
    """Name the marks that `words` hold more of. A space counts only when nothing else differs."""
    if any(word.kind is not TokenKind.WORD and not word.is_mark for word in (*words, *other)):
        return []  # A bracket inside a formula or code is no punctuation.
    ours, theirs = (Counter(written(side).replace("’", "'")) for side in (words, other))
    more = ours - theirs
    if set(more + (theirs - ours)) != {" "}:
        del more[" "]
    return list(dict.fromkeys(MARK_NAMES[mark] for mark in more if mark in MARK_NAMES))


def _are_joined(first: Word, second: Word) -> bool:
    # A script without spaces would otherwise be quoted a whole sentence at a time.
    return not second.spaced and all(
        word.written and word.key not in _FRAMING and word.key < _FIRST_IDEOGRAPH
        for word in (first, second)
    )


def _without_marks(text: str) -> str:
    """A mark before a digit stays, being a sign or a decimal point."""
    return re.sub(r"\W(?!\d)", "", text)


def _kind_of_word_change(old: str, new: str) -> Kind:
    stem = Prefix.similarity(old, new)
    if stem >= 3 and _ENDING.fullmatch(old[stem:]) and _ENDING.fullmatch(new[stem:]):
        return Kind.GRAMMAR
    return Kind.SPELLING if OSA.distance(old, new) <= 1 + (len(new) > 4) else Kind.WORDING

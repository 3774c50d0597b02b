"""A sentence as a row of words, and an edit as changes to that row."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz.distance import Indel

from revlsp.prose.characters import TOKEN, UNSPACED
from revlsp.prose.document import Sentence, TokenKind, Wording

_SHOWN = re.compile(rf" ?(?:<[a-z]+>|{TOKEN.pattern})")
_SPACE = re.compile(r"[\s~]")
_PROSE = (TokenKind.WORD, TokenKind.PUNCTUATION)
_JOINS_NEXT = re.compile(f"[-([/、。，；：！？{UNSPACED}]")
_JOINS_PREVIOUS = re.compile(f"[-,.;:!?)\\]/、。，；：！？{UNSPACED}]")
_DASHES = frozenset("-–—")


class Word(NamedTuple):
    """A token at its place in a document, and whether a space comes before it."""

    text: str
    kind: TokenKind
    start: int
    end: int
    is_spaced: bool

    @property
    def is_literal(self) -> bool:
        return self.kind not in _PROSE

    @property
    def shown(self) -> str:
        """As the model reads it: after its space, and a literal as `<code>` or `<math>`."""
        return " " * self.is_spaced + (f"<{self.kind}>" if self.is_literal else self.text)


class Change(NamedTuple):
    """Words `start` to `end` give way to `text`. An insertion has `start == end`."""

    start: int
    end: int
    text: str


def words_of(sentences: Iterable[Sentence]) -> list[Word]:
    return [word for one in sentences for word in _words(one.wording, one.start)]


@lru_cache(maxsize=20_000)
def row_of(wording: Wording) -> tuple[str, ...]:
    """Its words as `Word.shown` has them."""
    return tuple(word.shown for word in _words(wording, 0))


def changes_between(old: Sequence[Word], new: Sequence[Word]) -> list[Change]:
    return [
        Change(before.start, before.stop, shown(new[after.start : after.stop]))
        for before, after in differences(old, new)
    ]


def differences(old: Sequence[Word], new: Sequence[Word]) -> list[tuple[range, range]]:
    """Pair the runs of words that lie between the words that both rows keep."""
    kept = Indel.opcodes([word.text for word in old], [word.text for word in new])
    runs, left, right = [], 0, 0
    for block in kept.as_matching_blocks():
        if (block.a, block.b) != (left, right):
            runs.append((range(left, block.a), range(right, block.b)))
        left, right = block.a + block.size, block.b + block.size
    return runs


def shown(words: Iterable[Word]) -> str:
    return "".join(word.shown for word in words).lstrip()


def split(text: str) -> list[str]:
    """Split plain text into words, each after its space, as `Word.shown` has them."""
    return _SHOWN.findall(f" {text}")


def changed(words: Sequence[str], change: Change) -> list[str]:
    """Make a change to a row of shown words, and mend the spaces on both sides of it."""
    result, new, rest = list(words[: change.start]), split(change.text), words[change.end :]
    if change.text in _DASHES and change.start < change.end and _is_mark(words[change.start]):
        return [*result, " " * words[change.start].startswith(" ") + change.text, *rest]
    if new:
        result += [_respaced(new[0], result, words[change.start :]), *new[1:]]
    if rest and _is_mark(rest[0]):
        return [*result, *rest]
    if rest:
        result += [_respaced(rest[0], result, () if new else words[change.start :]), *rest[1:]]
    return result


def _words(wording: Wording, origin: int) -> Iterator[Word]:
    previous = None
    for kind, text, start, end in wording.tokens:
        is_spaced = previous is None or bool(_SPACE.search(wording.source, previous, start))
        previous = end
        # A link's target is no part of the sentence as it is read.
        if is_spaced or kind is not TokenKind.LINK:
            yield Word(text, kind, origin + start, origin + end, is_spaced)


def _respaced(word: str, before: Sequence[str], displaced: Sequence[str]) -> str:
    """A word that takes another's place takes its spacing too; otherwise English decides."""
    word = word.lstrip()
    if displaced and not _is_mark(displaced[0]) and not _is_mark(word):
        return " " * displaced[0].startswith(" ") + word
    is_joined = before and (_JOINS_NEXT.match(before[-1][-1]) or _JOINS_PREVIOUS.match(word))
    return word if is_joined else f" {word}"


def _is_mark(word: str) -> bool:
    word = word.lstrip()
    return len(word) == 1 and not word.isalnum()

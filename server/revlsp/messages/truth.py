"""Whether a generated line is true of an edit.

A line may hold quotations, and words about editing whose claims the difference can settle. Any
other word rejects it, so the generator cannot bring in a name, a number or a reason of its own.
"""

import re
from collections.abc import Iterator
from enum import Enum, auto

from revlsp.messages.changes import MARK_NAMES, Change, Kind, Words, written
from revlsp.messages.edit import Edit
from revlsp.prose.document import TokenKind


class _Side(Enum):
    """Where the things that a part of a line names must be found."""

    REMOVED = auto()
    ADDED = auto()
    CHANGED = auto()
    NEARBY = auto()


_VERBS = {
    **dict.fromkeys(("add", "insert", "use"), _Side.ADDED),
    **dict.fromkeys(("remove", "delete", "change", "replace"), _Side.REMOVED),
    **dict.fromkeys(("fix", "correct", "reword", "capitalize", "lowercase"), _Side.CHANGED),
}
_PLACES = ("after", "before", "between", "around", "in", "from", "to", "with")
_NEUTRAL = ("a", "an", "the", "and", "of", "word", "words", "text", "content", "missing")
# What an edit must show for a word to be said of it.
_CLAIMS = {
    **{name: name for name in (*MARK_NAMES.values(), *Kind, "link", "citation", "article")},
    **dict.fromkeys(("typo", "typos", "misspelling"), "spelling"),
    **dict.fromkeys(("capitalize", "lowercase", "case"), "capitalization"),
    **dict.fromkeys(("grammatical", "agreement"), "grammar"),
    **dict.fromkeys(("parenthesis", "parentheses", "bracket"), "brackets"),
    **dict.fromkeys(("quotation", "marks", "quote"), "quotes"),
    "spaces": "space",
    **dict.fromkeys(("reword", "redundant", "unnecessary", "extra", "stray", "error"), "minor"),
    **dict.fromkeys(("duplicate", "repeated"), "duplicate"),
    "commas": "comma",
    "hyphens": "hyphen",
    "past": "past",
    "tense": "tense",
}
_PART = re.compile(r'"([^"]*)"|([^\s",:]+|")')
_PAST = re.compile(r"was|were|had|did|\w{2,}ed")


def is_true(line: str, edit: Edit) -> bool:
    parts = [(match[1], (match[2] or "").lower()) for match in _PART.finditer(line)]
    if len(parts) < 2 or parts[0][1] not in _VERBS or parts[-1][1] in (*_PLACES, "and", "of", "a"):
        return False
    quotations = [quotation for quotation, _ in parts if quotation is not None]
    if len(set(quotations)) < len(quotations) or not _is_complete(line, quotations, edit):
        return False
    verb, side = "", _Side.CHANGED
    for quotation, word in parts:
        if quotation is not None:
            holds = _is_quoted_from(quotation, side, edit, alone=verb not in ("change", "replace"))
        elif word in _PLACES:
            replaces = (verb, word) in (("change", "to"), ("replace", "with"))
            side, holds = _Side.ADDED if replaces else _Side.NEARBY, True
        else:
            verb, side = (word, _VERBS[word]) if word in _VERBS else (verb, side)
            holds = _is_said_of(word, side, edit)
        if not holds:
            return False
    return True


def _is_complete(line: str, quotations: list[str], edit: Edit) -> bool:
    """A line about a comma is true but misleading when the edit also changed the meaning."""
    if edit.keeps_meaning:
        return True
    return all(
        _is_among(change, quotations) or (change.kind is Kind.PUNCTUATION and not quotations)
        for change in edit.changes
        if change.size or not edit.size
    ) and bool(quotations or not edit.size or "punctuation" not in line)


def _is_among(change: Change, quotations: list[str]) -> bool:
    sides = [written(_bare(side)) for side in (change.removed, change.added)]
    return all(not side or any(side in quotation for quotation in quotations) for side in sides)


def _is_quoted_from(quotation: str, side: _Side, edit: Edit, *, alone: bool) -> bool:
    old, new = (_holds(words, quotation) for words in edit.words)
    if side is _Side.NEARBY:
        return old or new
    if not (old or new):
        return False
    for change in edit.changes:
        whole = change.whole_words()
        sides = [whole.removed] * (side is not _Side.ADDED) + [whole.added] * (
            side is not _Side.REMOVED
        )
        if any(_holds(words, quotation) for words in sides):
            return True
    # Both sides of a replacement may bring unchanged words along.
    return not alone and (old, new) == (side is _Side.REMOVED, side is _Side.ADDED)


def _is_said_of(word: str, side: _Side, edit: Edit) -> bool:
    if word not in _CLAIMS:
        return word in _NEUTRAL or word in _VERBS
    claim = _CLAIMS[word]
    if claim in ("minor", *Kind) and not edit.keeps_meaning:
        return False
    if claim in ("minor", "wording", *edit.kinds):
        return True
    return any(claim in _facts(change, side) for change in edit.changes)


def _facts(change: Change, side: _Side) -> Iterator[str]:
    removed, added = ([word.key.lower() for word in one] for one in (change.removed, change.added))
    if side is not _Side.ADDED:
        yield from (*change.lost_marks, *_things(change.removed))
        around = [word.key.lower() for word in (*change.before(1), *change.after(1))]
        if len(removed) == 1 and not added and removed[0] in around:
            yield "duplicate"
    if side is not _Side.REMOVED:
        yield from (*change.gained_marks, *_things(change.added))
    if change.kind is Kind.GRAMMAR and len(removed) == len(added) == 1:
        was_past, is_past = (bool(_PAST.fullmatch(one[0])) for one in (removed, added))
        yield from ["tense"] * (was_past != is_past) + ["past"] * (is_past > was_past)


def _things(words: Words) -> Iterator[str]:
    for word in words:
        if word.kind in (TokenKind.LINK, TokenKind.CITATION):
            yield word.kind
        elif word.key.lower() in ("a", "an", "the"):
            yield "article"


def _holds(words: Words, quotation: str) -> bool:
    pattern = rf"(?<!\w){re.escape(quotation)}(?!\w)"
    return bool(quotation.strip() and re.search(pattern, written(words)))


def _bare(words: Words) -> Words:
    kept = [index for index, word in enumerate(words) if not word.is_mark]
    return words[kept[0] : kept[-1] + 1] if kept else ()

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
_SWAPS = {"change": "to", "replace": "with", "fix": "to", "correct": "to"}
_PLACES = ("after", "before", "between", "around", "in", "from", "to", "with")
_NEUTRAL = ("a", "an", "the", "and", "of", "word", "words", "text", "content")
# What an edit must show for a word to be said of it.
_CLAIMS = {
    **{name: name for name in (*MARK_NAMES.values(), *Kind, "link", "citation", "article")},
    **dict.fromkeys(("typo", "typos", "misspelling"), "spelling"),
    **dict.fromkeys(("capitalize", "lowercase", "case"), "capitalization"),
    **dict.fromkeys(("grammatical", "agreement"), "grammar"),
    **dict.fromkeys(("parenthesis", "parentheses", "bracket"), "brackets"),
    **dict.fromkeys(("quotation", "marks", "quote"), "quotes"),
    "spaces": "space",
    **dict.fromkeys(("reword", "redundant", "unnecessary", "extra", "stray"), "minor"),
    **dict.fromkeys(("fix", "correct", "missing", "error"), "minor"),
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
    if len(set(quotations)) < len(quotations) or not _is_complete(quotations, edit):
        return False
    verb, side, meant = "", _Side.CHANGED, edit.changes
    for quotation, word in parts:
        if quotation is not None and side is _Side.NEARBY:
            holds = any(_holds(written(words), quotation) for words in edit.words)
        elif quotation is not None:
            # What a line puts in must replace what it took out, not words elsewhere.
            meant = [one for one in meant if _is_side_of(one, quotation, side, verb in _SWAPS)]
            holds = bool(meant)
        elif word in _PLACES:
            side, holds = _Side.ADDED if _SWAPS.get(verb) == word else _Side.NEARBY, True
        else:
            verb = word if word in _VERBS else verb
            if word in (verb, "and"):
                side, meant = _VERBS[verb], edit.changes
            holds = _is_said_of(word, side, edit)
        if not holds:
            return False
    return True


def _is_complete(quotations: list[str], edit: Edit) -> bool:
    """A line about a comma is true but misleading when the edit also changed words."""
    due = (one for one in edit.changes if one.kind is Kind.WORDING or not edit.keeps_meaning)
    sides = (_bare(side) for change in due for side in (change.removed, change.added))
    return all(any(_holds(one, written(side)) for one in quotations) for side in sides if side)


def _is_side_of(change: Change, quotation: str, side: _Side, is_swap: bool) -> bool:
    whole = change.whole_words()
    old, new = (_holds(written(words), quotation) for words in (whole.removed, whole.added))
    if not (old or new) and is_swap:
        # Both sides of a replacement may bring a few unchanged words along.
        wide = change.in_context(3)
        old, new = (_holds(written(words), quotation) for words in (wide.removed, wide.added))
        old, new = old and not new, new and not old
    if side is _Side.CHANGED:
        return old or new
    ours, theirs = (old, new) if side is _Side.REMOVED else (new, old)
    return ours and (is_swap or not theirs)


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


def _holds(text: str, part: str) -> bool:
    return bool(part.strip() and re.search(rf"(?<!\w){re.escape(part)}(?!\w|[.,]\d)", text))


def _bare(words: Words) -> Words:
    kept = [index for index, word in enumerate(words) if not word.is_mark]
    return words[kept[0] : kept[-1] + 1] if kept else ()

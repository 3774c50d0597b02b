"""The claim that an edit touched: its clause, and whether the edit turned it round."""

import re
from collections.abc import Sequence

from revlsp.messages.changes import Change, Word, Words, written
from revlsp.messages.edit import Edit
from revlsp.messages.wording import lowered, quoted
from revlsp.revisions.evidence.english import FUNCTION_WORDS

_NEGATION = re.compile(r"not|no|never|none|cannot|\w+n't")
_MODAL = re.compile(r"must|shall|should|may|might|can|could|will|would")
_AUXILIARY = re.compile(
    rf"{_MODAL.pattern}|is|are|was|were|do|does|did|has|have|never|cannot|\w+n't"
)
_BREAKS = frozenset((",", ";", ":", ".", "!", "?", "(", ")", "—", "--", "---", "，", "。", "；"))
_CONJUNCTIONS = frozenset(("because", "but", "so", "since", "although", "though", "whereas"))
# A clause that starts so is not asserted, or does not stand alone.
_DEPENDENT = re.compile(
    r"if|unless|when\w*|wh\w+|that|how|and|or|as|until|once|even|\w+ing|to|for|with|in|on|by|then"
    r"|note|suppose|assume|say|imagine|ensure|make|check|please"
)
_MOST_CONTEXT = 10


def is_pointed(edit: Edit) -> bool:
    """Whether a few words changed a number, a negation or an obligation: easy to miss."""
    return edit.size <= 8 and any(
        _turns(change) or any(word.key[:1].isdigit() for word in (*change.removed, *change.added))
        for change in edit.changes
    )


def statement(edit: Edit, source: str) -> str | None:
    """Give a reversed claim or a changed obligation as it now reads. `source` is its file."""
    turned = [change for change in edit.changes if _turns(change)]
    if edit.language != "en" or len(turned) != 1 or edit.words[1][-1].key == "?":
        return None
    clause = _clause(turned[0])
    keys = [word.key.lower() for word in clause]
    if len(keys) < 3 or _DEPENDENT.fullmatch(keys[0]) or _AUXILIARY.fullmatch(keys[0]):
        return None
    if not any(map(_AUXILIARY.fullmatch, keys)):
        return None
    text, first = written(clause), clause[0].written
    if not first.istitle() or first == "I" or re.search(rf"[a-z,] {re.escape(first)}\b", source):
        return f"Say that {text}"
    if keys[0] in FUNCTION_WORDS or re.search(rf"\b{re.escape(keys[0])}\b", source):
        return f"Say that {lowered(text)}"
    # The capital may be a name's or just the sentence's, and a quotation is right for both.
    return f"Say {quoted(text)}"


def clause_around(changes: Sequence[Change]) -> Words:
    """The newer words from the first change to the last, with their clauses if those are short."""
    words = changes[0].new
    start, stop = changes[0].new_span.start, changes[-1].new_span.stop
    if len(words) <= stop - start + 2 * _MOST_CONTEXT + 4:
        return words
    earliest, latest = max(0, start - _MOST_CONTEXT), min(len(words), stop + _MOST_CONTEXT)
    start = next(
        (at for at in range(start - 3, earliest, -1) if _is_break(words, at - 1)), earliest
    )
    stop = next((at for at in range(stop + 3, latest) if _is_break(words, at)), latest)
    while changes[-1].new_span.stop < stop == latest < len(words) and _dangles(words[stop - 1]):
        stop = latest = stop - 1
    return words[start:stop]


def _dangles(word: Word) -> bool:
    return word.is_mark or word.key in FUNCTION_WORDS


def _clause(change: Change) -> Words:
    words, start, stop = change.new, change.new_span.start, change.new_span.stop
    while start > 0 and not _is_break(words, start - 1):
        start -= 1
    while stop < len(words) and not _is_break(words, stop):
        stop += 1
    return words[start:stop]


def _is_break(words: Words, at: int) -> bool:
    """The stop in "e.g" or "setup.py" is none."""
    is_inner = at + 1 < len(words) and words[at].key == "." and not words[at + 1].spaced
    return not is_inner and (words[at].key in _BREAKS or words[at].key.lower() in _CONJUNCTIONS)


def _turns(change: Change) -> bool:
    old, new = ([word.key.lower() for word in side] for side in (change.removed, change.added))
    negations = [sum(bool(_NEGATION.fullmatch(key)) for key in side) for side in (old, new)]
    modals = [set(filter(_MODAL.fullmatch, side)) for side in (old, new)]
    return change.size <= 6 and (negations[0] != negations[1] or modals[0] != modals[1])

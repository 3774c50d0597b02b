"""Says what an edit did, in a writer's words."""

from revlsp.prose.document import text_of
from revlsp.revisions.evidence.comparison import Comparison, content, turnover
from revlsp.revisions.evidence.findings import Finding, arrow, quote
from revlsp.revisions.evidence.spelling import looks_alike
from revlsp.revisions.verdict import Pair, RevisionType

_LONGEST_QUOTED = 3
_MOST_GRAMMAR = 4
_SMALL_EDIT = 6


def if_kept(pair: Pair, comparison: Comparison) -> Finding:
    """With the meaning kept, an edit is formal if it only mends small words and endings."""
    old, new = comparison.removed, comparison.added
    if not comparison.hunks:
        return Finding(RevisionType.FORMAL, _formality(pair, comparison))
    if len(comparison.hunks) == len(old) == len(new) == 1 and looks_alike(old[0].key, new[0].key):
        return Finding(RevisionType.FORMAL, "spelling")
    if sorted(term.key for term in old) == sorted(term.key for term in new):
        is_small = len(old) + len(new) <= 2
        return Finding(
            RevisionType.FORMAL if is_small else RevisionType.MEANING_PRESERVING, "reordered"
        )
    is_grammar = len(old) + len(new) <= _MOST_GRAMMAR and content(old) == content(new)
    if is_grammar and comparison.language == "en":
        return Finding(RevisionType.FORMAL, "grammar")
    return Finding(RevisionType.MEANING_PRESERVING, "reworded")


def if_micro(comparison: Comparison, finding: Finding | None) -> str:
    """What a check found, unless that is a small part of the edit."""
    is_small = len(comparison.removed) + len(comparison.added) <= _SMALL_EDIT
    if finding and finding.least is RevisionType.MICRO and is_small:
        return finding.reason
    if quoted := _quoted(comparison):
        return quoted
    lost, gained = turnover(comparison)
    if gained > lost and gained >= 2 * lost:
        return "detail added"
    return "detail removed" if lost > gained and lost >= 2 * gained else "detail changed"


def if_macro(comparison: Comparison, finding: Finding | None) -> str:
    if finding and finding.least is not RevisionType.MICRO:
        return finding.reason
    return _quoted(comparison) or "claim changed"


def _quoted(comparison: Comparison) -> str | None:
    """The words themselves, if the edit is one short change."""
    old, new = comparison.removed, comparison.added
    if len(comparison.hunks) != 1 or max(len(old), len(new)) > _LONGEST_QUOTED:
        return None
    if old and new:
        return arrow(old, new)
    return f"“{quote(new)}” added" if new else f"“{quote(old)}” removed"


def _formality(pair: Pair, comparison: Comparison) -> str:
    if comparison.fixes:
        return " and ".join(sorted(set(comparison.fixes)))
    old, new = text_of(pair.old), text_of(pair.new)
    if old == new:
        return "formatting"
    if old.casefold() == new.casefold():
        return "capitalisation"
    letters = [[mark for mark in text.casefold() if mark.isalnum()] for text in (old, new)]
    return "punctuation" if letters[0] == letters[1] else "notation"

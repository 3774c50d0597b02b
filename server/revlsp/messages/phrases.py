"""Composed lines about an edit. They name the changed words, and so are true by construction."""

from collections.abc import Iterator
from itertools import groupby

from revlsp.messages.changes import Change, Kind, Words, written
from revlsp.messages.claims import clause_around
from revlsp.messages.edit import Edit
from revlsp.messages.wording import listed, quotation, raised

_MOST_CHANGES = 3
_SHORT = 4
_DOMINANT = 0.8
_REWRITTEN = 8
_SENTENCE = 240


def brief_lines(edit: Edit) -> Iterator[str]:
    """Yield ways to say what was done in a few words, the fullest first."""
    if not edit.changes:
        yield "Change spacing"
        return
    if edit.is_markup and len(edit.changes) > 1:
        return
    telling = _telling_changes(edit)
    if len(edit.changes) <= _MOST_CHANGES:
        yield _joined([_phrase(change, edit) for change in edit.changes])
    if len(telling) <= _MOST_CHANGES:
        yield _joined([_phrase(change, edit) for change in telling])
    chief = max(telling, key=lambda change: change.size)
    if not edit.keeps_meaning and chief.size >= _DOMINANT * edit.size:
        yield _phrase(chief, edit)


def full_line(edit: Edit) -> str:
    """Say what was done with enough of the sentence to judge it by."""
    telling = _telling_changes(edit)
    if not telling or edit.is_markup or not all(edit.words):
        return next(brief_lines(edit), "Adjust markup")
    if len(telling) > 1 and sum(change.size for change in telling) > _REWRITTEN:
        first, last = telling[0], telling[-1]
        old_span = range(first.old_span.start, last.old_span.stop)
        new_span = range(first.new_span.start, last.new_span.stop)
        whole = Change(*edit.words, old_span, new_span).in_context(1)
        return (
            f"Rewrite {quotation(whole.removed, _SENTENCE)} as {quotation(whole.added, _SENTENCE)}"
        )
    line = _joined([_phrase(change, edit) for change in telling])
    if max(len(change.added) for change in telling) > 2 * _SHORT:
        lead = telling[0].before(_SHORT)
        return f"{line} after {quotation(lead)}" if lead and len(telling) == 1 else line
    context = clause_around(telling)
    is_whole = len(context) <= sum(len(change.whole_words().added) for change in telling) + 1
    return line if is_whole else f"{line}: {quotation(context, _SENTENCE)}"


def _telling_changes(edit: Edit) -> list[Change]:
    """Leave out commas and capitals, unless nothing else changed."""
    slight = (Kind.PUNCTUATION, Kind.SPACING, Kind.CAPITALIZATION)
    return [change for change in edit.changes if change.kind not in slight] or edit.changes


def _phrase(change: Change, edit: Edit) -> str:
    whole = change.whole_words()
    if change.kind is Kind.PUNCTUATION and not edit.is_markup and (line := _about_marks(whole)):
        return line
    if edit.keeps_meaning and change.kind in (Kind.SPELLING, Kind.CAPITALIZATION):
        return f"Correct {quotation(whole.removed)} to {quotation(whole.added)}"
    around = (change.before(len(change.removed)), change.after(len(change.removed)))
    if not change.added and written(change.removed) in map(written, around):
        return f"Remove the repeated {quotation(change.removed)}"
    if edit.keeps_meaning and change.kind is Kind.GRAMMAR:
        # "The" alone would tell nothing of where it went.
        whole = change.in_context(1) if change.is_function_words else whole
    return replacement(whole.removed, whole.added)


def replacement(removed: Words, added: Words) -> str:
    # Beside whole words, a comma that went with them is not worth a mention.
    if _has_words(removed) != _has_words(added):
        removed, added = (side if _has_words(side) else () for side in (removed, added))
    if removed and added:
        return f"Change {quotation(removed)} to {quotation(added)}"
    return f"Add {quotation(added)}" if added else f"Remove {quotation(removed)}"


def _about_marks(change: Change) -> str | None:
    lost, gained = change.lost_marks, change.gained_marks
    if change.size:
        around = (lost or gained) in (["quotes"], ["brackets"]) and not (lost and gained)
        inner = [word for word in change.added if not word.is_mark]
        where = f" around {quotation(inner)}" if around and len(inner) == 1 else None
    else:
        lead = change.before(1)
        where = f" after {quotation(lead)}" if lead and not lead[0].is_mark else ""
    if where is None or not (lost or gained):
        return None
    if lost and gained:
        return f"Change {listed(lost)} to {listed(gained)}{where}"
    return f"Add {listed(gained)}{where}" if gained else f"Remove {listed(lost)}{where}"


def _has_words(words: Words) -> bool:
    return any(word.key not in (",", ".", ";", ":") for word in words)


def _joined(phrases: list[str]) -> str:
    """Say a verb once for the phrases in a row that share it."""
    parts = []
    for verb, group in groupby(dict.fromkeys(phrases), key=lambda phrase: phrase.split()[0]):
        parts.append(f"{verb.lower()} {listed(phrase.partition(' ')[2] for phrase in group)}")
    return raised(listed(parts))

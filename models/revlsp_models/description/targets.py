"""Turning an author's comment into a line worth learning.

Most comments give a reason that the text does not show, or say nothing, and a small model that
learns them makes things up. So a comment is kept only if it is true of the edit. Otherwise it
chooses, among true lines written by rule, the one that is most like it.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from revlsp.messages.changes import MARK_NAMES, Change, Kind, Words, written
from revlsp.messages.edit import Edit
from revlsp.messages.truth import is_true
from revlsp_models.description.rouge import rouge_l

_IMPERATIVES = {
    "Add": r"add(?:ed|ing|s)?|\+|insert(?:ed|ing)?",
    "Remove": r"remov(?:e|ed|es|ing)|rmv?|delet(?:e|ed|ing)",
    "Change": r"chang(?:e|ed|es|ing)",
    "Replace": r"replac(?:e|ed|es|ing)",
    "Fix": r"fix(?:ed|es|ing)?|correct(?:ed|ing)?",
    "Use": r"us(?:e|ed|ing)",
}
_GENERAL = ("Fix punctuation", "Fix spacing", "Remove text in brackets")
# The plainest line wins unless the comment clearly prefers another: that keeps the targets regular.
_MARGIN = 0.15
_LONGEST = 90


class Target(NamedTuple):
    line: str
    is_authors: bool


def target(edit: Edit, comment: str) -> Target | None:
    """Return None when the comment has nothing in common with any true line."""
    own = _tidied(comment)
    is_specific = '"' in own or any(name in own for name in MARK_NAMES.values())
    if is_specific and _is_usable(own, edit):
        return Target(own, is_authors=True)
    lines = [line for line in dict.fromkeys(_restatements(edit)) if _is_usable(line, edit)]
    if not any(rouge_l(line, comment) for line in lines):
        return None
    # Sharing the verb alone, which is mostly "fix", shows no likeness.
    scores = [rouge_l(line.partition(" ")[2], comment) for line in lines]
    scores[0] += _MARGIN
    return Target(lines[scores.index(max(scores))], is_authors=False)


def plainest_line(edit: Edit) -> str:
    """What the rules say without a comment to choose by: the generator's baseline."""
    return next((line for line in _restatements(edit) if is_true(line, edit)), "")


def _is_usable(line: str, edit: Edit) -> bool:
    return len(line) <= _LONGEST and is_true(line, edit)


def _tidied(comment: str) -> str:
    """Put the first clause in the imperative, with straight double quotes."""
    line = re.split(r"(?<=[\w\"'])(?:[.;] | \(| - |\n)", comment.strip())[0].rstrip(". ")
    line = re.sub(r"(?<!\w)['‘]|['’](?!\w)|[“”]", '"', line.removeprefix("I "))
    for verb, forms in _IMPERATIVES.items():
        line = re.sub(rf"^(?:{forms})\b ?", f"{verb} ", line, flags=re.IGNORECASE)
    return line[:1].upper() + line[1:]


def _restatements(edit: Edit) -> Iterator[str]:
    """Yield candidate lines, the plainest first. Some will not be true."""
    ways = [list(_ways(change)) for change in edit.changes]
    if len(ways) > 1:
        first, *others = dict.fromkeys(one[0] for one in ways)
        yield " and ".join([first, *(line[0].lower() + line[1:] for line in others)])
    for one in ways:
        yield from one
    yield from _GENERAL


def _ways(change: Change) -> Iterator[str]:
    whole = change.whole_words()
    old, new, before = (_quoted(one) for one in (whole.removed, whole.added, change.before(1)))
    if change.kind in (Kind.PUNCTUATION, Kind.SPACING):
        lost, gained = (next(iter(marks), "") for marks in (change.lost_marks, change.gained_marks))
        if lost and gained:
            yield f"Change {lost} to {gained}"
        elif lost or gained:
            line = f"Remove {lost}" if lost else f"Add {gained}"
            if (lost or gained) in ("apostrophe", "hyphen", "space") and old and new:
                yield f"{line} from {old}" if lost else f"{line} to {new}"
            yield from (line, f"{line} after {before}", f"{line} around {new}")
    if change.kind is Kind.CAPITALIZATION:
        yield f"Fix capitalization of {new}"
    if old and new:
        yield f"Change {old} to {new}"
        yield f"Replace {old} with {new}"
        yield from (f"Fix spelling of {new}", f"Fix typo {old}")
        yield f"Fix grammar: {old} to {new}"
        yield f"Use past tense {new}"
    elif new:
        yield from (
            f"Add {new}",
            f"Add missing {new}",
            f"Add {new} before {_quoted(whole.after(1))}",
        )
    else:
        yield from (f"Remove {old}", f"Remove redundant {old}", f"Remove duplicate {old}")
    wider = change.in_context(1)
    yield f"Change {_quoted(wider.removed)} to {_quoted(wider.added)}"


def _quoted(words: Words) -> str:
    text = written(words).strip(',;: "')
    return f'"{text}"' if text else ""

"""A revision's words, cut down to what a reader of a list needs."""

from typing import Literal

from revlsp.printable import printable
from revlsp.prose.words import word_diff
from revlsp.reports.wording import who
from revlsp.revisions.revision import Operation, Revision

Kind = Literal["same", "removed", "added"]
Piece = tuple[Kind, str]

_CONTEXT_WORDS = 14
_PASSAGE_WORDS = 40


def excerpt(revision: Revision) -> list[Piece]:
    """Give a word diff on one line, with long unchanged stretches and passages shortened."""
    old, new = map(printable, revision.quoted)
    if revision.operation is Operation.MOVE:
        return [("same", _shortened(new, _CONTEXT_WORDS, 0))]
    if revision.operation is not Operation.EDIT:
        return [("added" if new else "removed", _shortened(new or old, _PASSAGE_WORDS, 8))]
    pieces = word_diff(old, new)
    for at, (kind, text) in enumerate(pieces):
        if kind == "same" and len(pieces) > 1:
            after_change = _CONTEXT_WORDS if at > 0 else 0
            before_change = _CONTEXT_WORDS if at < len(pieces) - 1 else 0
            pieces[at] = kind, _shortened(text, after_change, before_change)
    return pieces


def headline(revision: Revision) -> str:
    """Say "negation added (Ana, 3f2a1b9)"."""
    credit = who(revision.credit)
    return printable(revision.verdict.reason + (f" ({credit})" if credit else ""))


def remark(revision: Revision) -> str:
    """For a note beside the file, in plain text: the headline, then a line for each version."""
    pieces = excerpt(revision)
    # A word that is left out leaves the spaces on both its sides.
    before = printable("".join(text for kind, text in pieces if kind != "added")).strip()
    now = printable("".join(text for kind, text in pieces if kind != "removed")).strip()
    sides = {
        Operation.EDIT: [f"Before: {before}", f"Now: {now}"],
        Operation.ADD: [f"Added: {now}"],
        Operation.DELETE: [f"Deleted: {before}"],
        Operation.MOVE: [f"Moved: {now}"],
    }
    return "\n".join([headline(revision), *sides[revision.operation]])


def _shortened(text: str, first: int, last: int) -> str:
    words = text.split(" ")
    if len(words) <= first + last + _CONTEXT_WORDS:
        return text
    return " ".join([*words[:first], "…", *words[len(words) - last :]])

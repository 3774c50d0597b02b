"""Changes that the words alone prove, whatever a model makes of them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from revlsp.revisions.evidence.terms import Term, spell_out
from revlsp.revisions.verdict import RevisionType

_LONGEST_QUOTE = 40


class Finding(NamedTuple):
    least: RevisionType
    """The revision is at least this. A `formal` finding only supplies a reason."""
    reason: str


Findings = Iterator[Finding]


def arrow(old: Sequence[Term], new: Sequence[Term]) -> str:
    return f"{quote(old)} → {quote(new)}"


def quote(terms: Sequence[Term]) -> str:
    text = spell_out([*terms[:-1], terms[-1]._replace(after="")])
    return text if len(text) <= _LONGEST_QUOTE else text[: _LONGEST_QUOTE - 1] + "…"

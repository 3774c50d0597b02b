"""What the model reads of an edit: the changed terms and some context."""

from collections.abc import Sequence
from itertools import pairwise

from revlsp.revisions.evidence.comparison import Comparison, Hunk
from revlsp.revisions.evidence.terms import Kind, Term, spell_out

# Unchanged text further off costs time, and makes a model overlook the change.
_CONTEXT = 10
# With this many terms in both sides together, an excerpt fits the model's 512 tokens.
_WINDOW = 240
_LONGEST_LITERAL = 24
_UNSPOKEN = (Kind.CITATION, Kind.LINK)


def excerpts(comparison: Comparison) -> list[tuple[str, str]]:
    """One old and new text; several only when the changes overflow the model's window."""
    # A Chinese term is one character, about half a word.
    context = _CONTEXT if comparison.language == "en" else 2 * _CONTEXT
    groups: list[list[Hunk]] = []
    size = _WINDOW
    for hunk in comparison.hunks:
        gap = hunk.new_start - groups[-1][-1].new_end if groups else 0
        size += len(hunk.old) + len(hunk.new) + 2 * min(gap, 2 * context)
        if size > _WINDOW:
            groups.append([])
            size = len(hunk.old) + len(hunk.new) + 4 * context
        groups[-1].append(hunk)
    return [
        (
            _excerpt(comparison.old, [(hunk.old_start, hunk.old_end) for hunk in group], context),
            _excerpt(comparison.new, [(hunk.new_start, hunk.new_end) for hunk in group], context),
        )
        for group in groups
    ]


def readable(terms: Sequence[Term]) -> str:
    """Without what the terms point at: the checks see that, and the model makes too much of it."""
    return spell_out(_shown(term) for term in terms if term.kind not in _UNSPOKEN)


def _shown(term: Term) -> Term:
    if term.kind is Kind.REFERENCE:
        return term._replace(text="1")
    return term._replace(text=term.text[:_LONGEST_LITERAL]) if term.is_literal else term


def _excerpt(terms: Sequence[Term], spans: list[tuple[int, int]], context: int) -> str:
    cuts = [max(0, spans[0][0] - context)]
    for (_, end), (start, _) in pairwise(spans):
        if start - end > 2 * context:
            cuts += [end + context, start - context]
    cuts.append(spans[-1][1] + context)
    pieces = zip(cuts[::2], cuts[1::2], strict=True)
    return " ... ".join(readable(terms[start:end]) for start, end in pieces)

"""The checks that hold in every language: numbers, formulas, code, citations and links."""

import re
from collections.abc import Sequence

from revlsp.revisions.evidence.comparison import Comparison, squeeze
from revlsp.revisions.evidence.findings import Finding, Findings, arrow
from revlsp.revisions.evidence.terms import Kind, Term
from revlsp.revisions.verdict import RevisionType

NOUNS = {
    Kind.MATH: "formula",
    Kind.CODE: "code",
    Kind.CITATION: "citation",
    Kind.LINK: "link",
    Kind.REFERENCE: "reference",
    Kind.MACRO: "command",
}
_SYMBOL = re.compile(r"\\[a-zA-Z]+|\d+|[^\s(){}\[\]]")
_VARIABLE = re.compile(
    r"[^\W\d]|\\(?:var)?(?:alpha|beta|gamma|delta|epsilon|zeta|eta|theta|kappa|lambda|mu|nu|xi|rho"
    r"|sigma|tau|phi|chi|psi|omega|ell)"
)


def check_numbers(comparison: Comparison) -> Findings:
    lost = set(unmatched_numbers(comparison.removed, comparison.added))
    gained = set(unmatched_numbers(comparison.added, comparison.removed))
    for hunk in comparison.hunks:
        old = [term for term in hunk.old if term in lost]
        new = [term for term in hunk.new if term in gained]
        if old and new:
            is_date = all(term.quantity for term in (*hunk.old, *hunk.new))
            shown = (hunk.old, hunk.new) if is_date else (old[:1], new[:1])
            yield Finding(RevisionType.MACRO, arrow(*shown))


def check_literals(comparison: Comparison) -> Findings:
    for kind, noun in NOUNS.items():
        old = _unmatched_literals(kind, comparison.removed, comparison.added)
        new = _unmatched_literals(kind, comparison.added, comparison.removed)
        if old and new:
            yield _replaced(kind, old, new)
        elif not all(_stands_for_words(term, comparison) for term in old + new):
            yield Finding(RevisionType.MICRO, f"{noun} {'added' if new else 'removed'}")


def unmatched_numbers(terms: Sequence[Term], others: Sequence[Term]) -> list[Term]:
    spare = [term.quantity for term in others if term.quantity]
    unmatched = []
    for term in terms:
        if term.quantity is None:
            continue
        if same := next(filter(term.quantity.equals, spare), None):
            spare.remove(same)
        else:
            unmatched.append(term)
    return unmatched


def _unmatched_literals(kind: Kind, terms: Sequence[Term], others: Sequence[Term]) -> list[Term]:
    """Those that the other side has neither as a literal nor as plain words."""
    if not (literals := [term for term in terms if term.kind is kind]):
        return []
    keys = {term.key for term in others}
    words = {squeeze([term]) for term in others if not term.is_literal}
    return [term for term in literals if term.key not in keys and squeeze([term]) not in words]


def _stands_for_words(literal: Term, comparison: Comparison) -> bool:
    """As when `it` becomes a function's name. The model then says whether they are the same."""
    return literal.kind not in (Kind.CITATION, Kind.LINK) and any(
        literal in side and not all(term.is_literal for term in other)
        for hunk in comparison.hunks
        for side, other in ((hunk.old, hunk.new), (hunk.new, hunk.old))
    )


def _replaced(kind: Kind, old: list[Term], new: list[Term]) -> Finding:
    if kind is Kind.MATH and _is_notation(old, new):
        return Finding(RevisionType.MICRO, "notation of a formula changed")
    if kind is Kind.MATH or (kind is Kind.CODE and _substance(old) != _substance(new)):
        return Finding(RevisionType.MACRO, f"{NOUNS[kind]} changed")
    return Finding(RevisionType.MICRO, f"{NOUNS[kind]} changed")


def _is_notation(old: list[Term], new: list[Term]) -> bool:
    """Only brackets differ, or variables were given names that were not in use."""
    before, after = (
        [symbol for term in side for symbol in _SYMBOL.findall(term.text)] for side in (old, new)
    )
    if len(before) != len(after):
        return False
    renamed = {(was, now) for was, now in zip(before, after, strict=True) if was != now}
    return len(renamed) == len(dict(renamed)) and all(
        _VARIABLE.fullmatch(was)
        and _VARIABLE.fullmatch(now)
        and was not in after
        and now not in before
        for was, now in renamed
    )


def _substance(code: list[Term]) -> str:
    """`Vec` and `vec()` still name one thing; `<` and `>` do not."""
    return re.sub(r"[()\[\]{}'\"/_;,]|\.(?!\d)", "", "".join(term.key for term in code)).casefold()

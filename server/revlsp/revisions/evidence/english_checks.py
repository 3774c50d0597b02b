"""The checks of English words: negation, obligation, degree, names and who does what."""

import re
from collections.abc import Sequence
from itertools import pairwise, permutations, product

from rapidfuzz.distance import Indel, Postfix, Prefix

from revlsp.revisions.evidence import english
from revlsp.revisions.evidence.comparison import Comparison, Hunk, content, squeeze
from revlsp.revisions.evidence.findings import Finding, Findings, arrow, quote
from revlsp.revisions.evidence.spelling import looks_alike
from revlsp.revisions.evidence.terms import Kind, Term
from revlsp.revisions.verdict import RevisionType

_LONGEST_PHRASE = 4
_LONGEST_SWAP = 60
_FEW_HUNKS = 3
_IDIOMS = (
    (
        RevisionType.MACRO,
        r"\b(?:must|shall|should|may|can) not\b",
        r"\b(?:need not|not (?:have|need|required|obliged) to)\b",
    ),
    (RevisionType.MICRO, r"\ba (?:few|little)\b", r"(?<!\ba )(?<!\bthe )\b(?:few|little)\b"),
)


def check_negation(comparison: Comparison) -> Findings:
    """A negation that came or went is certain only when no other new word may make up for it."""
    balance = _negation_balance(comparison)
    if balance % 2 == 0:
        return
    other_side = comparison.removed if balance > 0 else comparison.added
    is_certain = not any(term.key in english.WEAK_NEGATIONS for term in other_side) and any(
        _negations(comparison, hunk) * balance > 0 and not _has_rewording_near(comparison, hunk)
        for hunk in comparison.hunks
    )
    yield Finding(
        RevisionType.MACRO if is_certain else RevisionType.FORMAL,
        "negation added" if balance > 0 else "negation removed",
    )


def check_scales(comparison: Comparison) -> Findings:
    # With a negation or a swap, the opposite word can restore the meaning.
    if _negation_balance(comparison) % 2 or content(comparison.removed) & content(comparison.added):
        scales = {RevisionType.MACRO: english.OPPOSITES[:1]}
    else:
        scales = {RevisionType.MACRO: english.OPPOSITES, RevisionType.MICRO: english.DEGREES}
    for hunk, least in product(comparison.hunks, scales):
        if not 0 < len(hunk.old) <= _LONGEST_PHRASE >= len(hunk.new) > 0 or _negations(
            comparison, hunk
        ):
            continue
        old = _forms(comparison.old, hunk.old_start, hunk.old_end)
        new = _forms(comparison.new, hunk.new_start, hunk.new_end)
        for scale in scales[least]:
            before, after = ({step for step in scale if step & forms} for forms in (old, new))
            if before and after and not before & after:
                yield Finding(least, arrow(hunk.old, hunk.new))


def check_idioms(comparison: Comparison) -> Findings:
    """Find the phrases that share most of their words and little of their meaning."""
    old, new = (" ".join(term.key for term in side) for side in (comparison.old, comparison.new))
    for least, *patterns in _IDIOMS:
        for was, now in permutations(patterns):
            before, after = re.search(was, old), re.search(now, new)
            if before and after and not (re.search(was, new) or re.search(now, old)):
                yield Finding(least, f"{before[0]} → {after[0]}")


def check_limiters(comparison: Comparison) -> Findings:
    """Find a limiting word that came or went, with no other word to take its place."""
    if len(comparison.hunks) > _FEW_HUNKS:
        return
    for hunk in comparison.hunks:
        if any(term.key in english.NEGATIONS for term in (*hunk.old, *hunk.new)):
            continue
        for verb, side, other, others in (
            ("added", hunk.new, hunk.old, comparison.removed),
            ("removed", hunk.old, hunk.new, comparison.added),
        ):
            if content(other) <= content(side) and (limiter := _lone_limiter(side, others)):
                yield Finding(RevisionType.MICRO, f"“{limiter.text}” {verb}")


def check_names(comparison: Comparison) -> Findings:
    words = [term for term in comparison.new[1:] if term.kind is Kind.WORD and len(term.key) > 3]
    if len(words) > 1 and all(map(is_name, words)):
        return  # In title case every word looks like a name.
    for hunk in comparison.hunks:
        if not (hunk.old and hunk.new and all(map(is_name, (*hunk.old, *hunk.new)))):
            continue
        if _opens_sentence(comparison.old, hunk.old_start) or content(hunk.old) & content(
            comparison.added
        ):
            continue
        if not _may_be_one_name(hunk.old, hunk.new):
            yield Finding(RevisionType.MACRO, arrow(hunk.old, hunk.new))


def check_roles(comparison: Comparison) -> Findings:
    """Find `A between B` turned into `B between A`, where the order of the two matters."""
    old, new = ([term.key for term in side] for side in (comparison.old, comparison.new))
    start = Prefix.similarity(old, new)
    stop = len(old) - Postfix.similarity(old[start:], new[start:])
    if len(old) != len(new) or stop - start > _LONGEST_SWAP:
        return
    terms, before, after = comparison.old[start:stop], old[start:stop], new[start:stop]
    for head, tail in product(range(1, len(terms)), repeat=2):
        if (
            head + tail >= len(terms)
            or after != before[-tail:] + before[head:-tail] + before[:head]
        ):
            continue
        between = set(before[head:-tail]) - english.ARTICLES
        is_list = "," in terms[head - 1].after and "," in terms[-tail - 1].after
        is_symmetric = between & english.COORDINATORS or between <= {"is", "are"}
        if content(terms[:head]) and content(terms[-tail:]) and not (is_list or is_symmetric):
            yield Finding(RevisionType.MACRO, f"{quote(terms[:head])} ↔ {quote(terms[-tail:])}")
        return


def is_name(term: Term) -> bool:
    is_plain = term.kind is Kind.WORD and term.key not in english.FUNCTION_WORDS
    return is_plain and not term.text.islower() and term.text[0].isalpha()


def _lone_limiter(terms: Sequence[Term], others: Sequence[Term]) -> Term | None:
    keys = {term.key for term in others}
    unmatched = {word for group in english.LIMITERS if not group & keys for word in group}
    unmatched -= english.LOOSE_LIMITERS
    return next((term for term in terms if term.key in unmatched), None)


def _negation_balance(comparison: Comparison) -> int:
    return sum(_negations(comparison, hunk) for hunk in comparison.hunks)


def _negations(comparison: Comparison, hunk: Hunk) -> int:
    """How many the hunk adds, less those that it removes."""
    balance = _count_negations(comparison.new, hunk.new_start, hunk.new_end)
    balance -= _count_negations(comparison.old, hunk.old_start, hunk.old_end)
    return balance + sum(english.negates(new, old) * 2 - 1 for old, new in _affixed(hunk))


def _count_negations(terms: Sequence[Term], start: int, end: int) -> int:
    keys = [term.key for term in terms[max(0, start - 1) : end + 1]]
    idioms = sum(
        pair in (("not", "only"), ("not", "just"), ("or", "not")) for pair in pairwise(keys)
    )
    return max(0, sum(term.key in english.NEGATIONS for term in terms[start:end]) - idioms)


def _affixed(hunk: Hunk) -> list[tuple[str, str]]:
    if len(hunk.old) * len(hunk.new) > _LONGEST_SWAP:
        return []
    return [
        (old.key, new.key)
        for old, new in product(hunk.old, hunk.new)
        if english.negates(old.key, new.key) or english.negates(new.key, old.key)
    ]


def _has_rewording_near(comparison: Comparison, hunk: Hunk) -> bool:
    near = [
        other
        for other in comparison.hunks
        if other.new_start - _LONGEST_PHRASE <= hunk.new_end
        and hunk.new_start <= other.new_end + _LONGEST_PHRASE
    ]
    explained = {english.stem(key) for keys in _affixed(hunk) for key in keys}
    explained |= set(map(english.stem, english.NEGATIONS))
    # A slip of one letter, as between "not" and "note", is no rewording.
    explained |= {
        english.stem(term.key) for term in (*hunk.old, *hunk.new) if looks_alike(term.key, "not")
    }
    old = content([term for other in near for term in other.old])
    new = content([term for other in near for term in other.new])
    return bool((old ^ new) - explained)


def _forms(terms: Sequence[Term], start: int, end: int) -> set[str]:
    """The keys under which a scale may list these terms."""
    forms = set()
    for index in range(start, end):
        key = terms[index].key
        forms |= {
            key,
            english.PHRASES.get(" ".join(term.key for term in terms[index : index + 2]), key),
        }
        if (root := english.stem(key)) not in (key, key.removesuffix("e")):
            forms |= {root, root + "e"}
    return forms


def _opens_sentence(terms: Sequence[Term], index: int) -> bool:
    """There a capital says nothing, unless the word has a second one."""
    is_first = index == 0 or any(mark in terms[index - 1].after for mark in '.:!?"')
    return is_first and terms[index].text[1:].islower()


def _may_be_one_name(old: Sequence[Term], new: Sequence[Term]) -> bool:
    """One abbreviates the other, or nearly spells it."""
    short, long = sorted((squeeze(old), squeeze(new)), key=len)
    if [mark for mark in short if mark.isdigit()] != [mark for mark in long if mark.isdigit()]:
        return False
    if len(short) <= 2 < len(long) and short[:1] == long[:1]:
        return True
    return Indel.distance(short, long) <= max(2, len(long) - len(short))

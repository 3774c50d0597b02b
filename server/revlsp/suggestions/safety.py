"""Keeping facts out of suggestions."""

from collections.abc import Sequence

from rapidfuzz.distance import OSA

from revlsp.inference.models import Models
from revlsp.prose.formats import parse_fragment
from revlsp.revisions import edits
from revlsp.revisions.evidence import english
from revlsp.revisions.evidence.quantities import read_quantity
from revlsp.revisions.judge import judge
from revlsp.revisions.verdict import Pair, RevisionType
from revlsp.suggestions.words import Change, changed, split

_ALIKE = 0.6


def keep_meaning(pairs: Sequence[Pair], models: Models) -> list[bool]:
    """Whether each edit is formal or meaning-preserving. One that was not judged is neither."""
    return [not verdict.reaches(RevisionType.MICRO) for verdict in judge(pairs, models)]


def proves_change(pair: Pair) -> bool:
    """Whether the words alone show another negation, degree, name or number."""
    return edits.Edit(pair).proven is not None


def pair_of(words: Sequence[str], change: Change, language: str) -> Pair:
    old, new = (parse_fragment("".join(side)) for side in (words, changed(words, change)))
    return Pair(old, new, language=language)


def touches_number(words: Sequence[str], change: Change) -> bool:
    involved = (*words[change.start : change.end], *split(change.text))
    return any(
        any(map(str.isdigit, word)) or read_quantity(word.lstrip(), 0, "en") for word in involved
    )


def changes_content(words: Sequence[str], change: Change) -> bool:
    """Whether a word with a meaning of its own comes or goes, rather than changing its form."""
    old, new = _lowered(words[change.start : change.end]), _lowered(split(change.text))
    if "".join(old) == "".join(new):
        return False
    # A doubled word may go.
    neighbours = _lowered(words[max(0, change.start - 1) : change.end + 1])
    spare = [word for word in old if neighbours.count(word) > 1]
    return not (_are_forms(new, old) and _are_forms(old, new + spare))


def _are_forms(words: Sequence[str], others: Sequence[str]) -> bool:
    return all(
        word.partition("'")[0] in english.FUNCTION_WORDS
        or any(_is_form(word, other) for other in others)
        for word in words
    )


def _is_form(word: str, other: str) -> bool:
    """Long words may share most letters and still differ, like "integrands" and "integration"."""
    is_slip = OSA.distance(word, other) <= 2 and OSA.normalized_similarity(word, other) >= _ALIKE
    return is_slip or english.stem(word) == english.stem(other)


def _lowered(words: Sequence[str]) -> list[str]:
    return [word.lstrip().lower() for word in words if any(map(str.isalnum, word))]

"""The terms that differ between two wordings, once the certainly formal fixes are set aside."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from rapidfuzz.distance import Indel

from revlsp.prose.language import pair_language
from revlsp.revisions.evidence import english
from revlsp.revisions.evidence.spelling import is_known, is_respelling, looks_alike
from revlsp.revisions.evidence.terms import Kind, Term, read_terms
from revlsp.revisions.verdict import Pair

# In a longer run of changed words, two that look alike are more likely chance than a fix.
_LONGEST_FIX = 6


@dataclass(frozen=True, slots=True)
class Hunk:
    """Neighbouring terms that were replaced, removed or added."""

    old: Sequence[Term]
    new: Sequence[Term]
    old_start: int
    new_start: int

    @property
    def old_end(self) -> int:
        return self.old_start + len(self.old)

    @property
    def new_end(self) -> int:
        return self.new_start + len(self.new)


@dataclass(frozen=True)
class Comparison:
    old: Sequence[Term]
    """With the fixes already made."""
    new: Sequence[Term]
    hunks: Sequence[Hunk]
    fixes: Sequence[str]
    """What each fix was: spelling, grammar, abbreviation or formatting."""
    language: str

    @cached_property
    def removed(self) -> list[Term]:
        return [term for hunk in self.hunks for term in hunk.old]

    @cached_property
    def added(self) -> list[Term]:
        return [term for hunk in self.hunks for term in hunk.new]

    @property
    def changes_words(self) -> bool:
        return not all(term.is_literal for term in self.removed + self.added)


def language_of_pair(pair: Pair) -> str:
    """The file's language decides when in doubt; two plainly English sides leave none."""
    is_english = all(
        len(english.TELLTALES & {word for one in side for word in one.wording.key.lower().split()})
        > 1
        for side in (pair.old, pair.new)
        if side
    )
    return pair_language(pair.old, pair.new, "en" if is_english else pair.language)


def compare(pair: Pair, language: str) -> Comparison:
    old, new = read_terms(pair.old, language), read_terms(pair.new, language)
    fixes = []
    fixed = list(old)
    for hunk in reversed(list(_hunks(old, new))):
        if max(len(hunk.old), len(hunk.new)) > _LONGEST_FIX and not _is_reformatted(hunk):
            continue
        if fix := _fix(hunk, old, new, language):
            fixed[hunk.old_start : hunk.old_end] = hunk.new
            fixes.append(fix)
        elif language == "en":
            for index, term in enumerate(hunk.old, hunk.old_start):
                if mended := next((other for other in hunk.new if _mends(term, other)), None):
                    fixed[index] = mended._replace(after=term.after)
                    fixes.append("spelling")
    return Comparison(fixed, new, list(_hunks(fixed, new)), fixes[::-1], language)


def content(terms: Sequence[Term]) -> set[str]:
    """The stems of the English terms that carry meaning of their own."""
    return {english.stem(term.key) for term in terms if term.key not in english.FUNCTION_WORDS}


def turnover(comparison: Comparison) -> tuple[int, int]:
    """How many words with meaning the sentence lost, and how many it gained."""
    old, new = content(comparison.old), content(comparison.new)
    return len(old - new), len(new - old)


def is_word_swap(comparison: Comparison) -> bool:
    """Whether the whole edit puts one word with meaning for another that is no form of it."""
    old, new = comparison.removed, comparison.added
    if not (len(comparison.hunks) == len(old) == len(new) == 1 and content(old) and content(new)):
        return False
    return old[0].kind is new[0].kind is Kind.WORD and not (
        content(old) == content(new) or looks_alike(old[0].key, new[0].key)
    )


def squeeze(terms: Sequence[Term]) -> str:
    """The letters and digits alone."""
    return re.sub(r"[\W_]", "", "".join(term.text for term in terms)).casefold()


def _hunks(old: Sequence[Term], new: Sequence[Term]) -> Iterator[Hunk]:
    steps = Indel.opcodes([term.key for term in old], [term.key for term in new])
    for is_equal, run in groupby(steps, lambda step: step.tag == "equal"):
        if not is_equal:
            first, *rest = run
            last = rest[-1] if rest else first
            yield Hunk(
                old[first.src_start : last.src_end],
                new[first.dest_start : last.dest_end],
                first.src_start,
                first.dest_start,
            )


def _fix(hunk: Hunk, old: Sequence[Term], new: Sequence[Term], language: str) -> str | None:
    if _is_reformatted(hunk):
        return "formatting"
    if any(term.kind is not Kind.WORD for term in (*hunk.old, *hunk.new)):
        return None
    before, after = ("".join(term.key for term in side) for side in (hunk.old, hunk.new))
    if language != "en":
        return "spelling" if before == after else None
    if before == after and not _splits_off_negation(hunk):
        return "spelling"
    if any({before, after} <= group for group in english.CONFUSED):
        return "spelling"
    if any({before, after} <= group for group in english.AGREEING):
        return "grammar"
    if _is_article(hunk, new) or _is_doubled(hunk, old):
        return "grammar"
    return "abbreviation" if _is_abbreviation(hunk, old, new) else None


def _is_reformatted(hunk: Hunk) -> bool:
    """Words became a literal or the reverse, or one formula was cut in two."""
    if not (hunk.old and hunk.new):
        return False
    if any(term.is_literal for term in hunk.old) != any(term.is_literal for term in hunk.new):
        return _without_markup(hunk.old) == _without_markup(hunk.new)
    if all(term.kind is Kind.MATH for term in (*hunk.old, *hunk.new)):
        before, after = (
            "".join(term.key for term in side).replace(",", "") for side in (hunk.old, hunk.new)
        )
        return len(hunk.old) != len(hunk.new) and before == after
    return False


def _without_markup(terms: Sequence[Term]) -> str:
    return re.sub(r"[^\w<>=!]|_", "", "".join(term.text for term in terms)).casefold()


def _splits_off_negation(hunk: Hunk) -> bool:
    """`a typical` is not `atypical`, nor `not able` `notable`."""
    split = max(hunk.old, hunk.new, key=len)
    return split[0].key in ("a", "not", "now") and split[0].after == " "


def _is_article(hunk: Hunk, new: Sequence[Term]) -> bool:
    following = new[hunk.new_end].key if hunk.new_end < len(new) else ""
    return following not in ("few", "little", "most", "") and all(
        term.text.lower() in english.ARTICLES and (term.text != "A" or hunk.new_start == 0)
        for term in (*hunk.old, *hunk.new)
    )


def _is_doubled(hunk: Hunk, old: Sequence[Term]) -> bool:
    if hunk.new or len(hunk.old) != 1 or hunk.old[0].key in english.NEGATIONS:
        return False
    around = old[max(0, hunk.old_start - 1) : hunk.old_end + 1]
    return sum(term.key == hunk.old[0].key for term in around) > 1


def _is_abbreviation(hunk: Hunk, old: Sequence[Term], new: Sequence[Term]) -> bool:
    """An acronym and its words took each other's place, or one was put beside the other."""
    if hunk.old and hunk.new:
        short, long = sorted((hunk.old, hunk.new), key=len)
        return len(short) == 1 and _abbreviates(short[0], long)
    terms, start, end = (
        (new, hunk.new_start, hunk.new_end) if hunk.new else (old, hunk.old_start, hunk.old_end)
    )
    if end - start > 1:
        beside = (*terms[max(0, start - 1) : start], *terms[end : end + 1])
        return any(_abbreviates(term, terms[start:end]) for term in beside)
    firsts = range(max(0, start - _LONGEST_FIX), start)
    return any(_abbreviates(terms[start], terms[first:start]) for first in firsts)


def _abbreviates(acronym: Term, words: Sequence[Term]) -> bool:
    capitals = "".join(filter(str.isupper, acronym.text)).lower()
    major = [term for term in words if term.key not in english.FUNCTION_WORDS]
    initials = ("".join(term.key[:1] for term in terms) for terms in (words, major))
    return len(capitals) > 1 and capitals in initials


def _mends(old: Term, new: Term) -> bool:
    """An acronym is no misspelling, and a word mended to a negation may have been another."""
    return (
        old.kind is new.kind is Kind.WORD
        and old.text[1:].islower()
        and old.text[0].isupper() == new.text[0].isupper()
        and (old.text[0].islower() or is_known(new.key))
        and new.key not in english.NEGATIONS
        and is_respelling(old.key, new.key)
    )

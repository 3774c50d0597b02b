"""Offering a change that the writer made, just now or by habit, wherever else it fits."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from revlsp.inference.models import Models
from revlsp.prose.document import Document
from revlsp.revisions.evidence.english import stem
from revlsp.suggestions import safety
from revlsp.suggestions.habits import Habits
from revlsp.suggestions.patterns import Anchor, Concordance, Pattern, Place, Precedent
from revlsp.suggestions.placing import place
from revlsp.suggestions.suggestion import Source, Suggestion
from revlsp.suggestions.words import row_of

LEAST_CONFIDENCE = 0.25

_NOISE = 0.1
# How many precedents a change needs for even odds: anywhere, beside the same word on the left,
# on the right, and on both sides. Whether a small word changes depends on its neighbours.
_DOUBT = (2, 2, 2, 2)
_DOUBT_OF_SMALL_WORDS = (30, 4, 4, 2)
_SMALL_WORD = re.compile(
    r"an?|the|and|or|but|of|in|on|at|by|for|with|to|from|as|is|are|was|were|be|been|has|have|had"
    r"|do|does|it|its|this|that|these|those|we|you|they|he|she|i|our|your|their|us|not|can|will"
    r"|would|may|if|then|so|which|there|also|\W+"
)
_PLACES_A_PRECEDENT = 5
_TIMES_FOR_A_RENAMING = 3


class Repeat(NamedTuple):
    place: Place
    precedent: Precedent
    confidence: float


def suggest_repeats(
    document: Document,
    recent: Mapping[Pattern, Precedent],
    last_edited: int,
    habits: Habits,
    models: Models,
    least: float | None = None,
) -> list[Suggestion]:
    """`recent` are the uncommitted changes; `last_edited` is this document's last such sentence."""
    least = LEAST_CONFIDENCE if least is None else max(least, _NOISE)
    concordance = Concordance([row_of(sentence.wording) for sentence in document.sentences])
    found = [
        repeat
        for repeat in (
            *recent_repeats(concordance, recent, last_edited),
            *_habitual_repeats(concordance, habits, recent),
        )
        if repeat.confidence >= least
    ]
    suggestions = []
    for (index, change, _), precedent, confidence in safe_repeats(found, document.language, models):
        sentence, pattern = document.sentences[index], precedent.first.pattern
        times = sum(one[pattern].times for one in (recent, habits.precedents) if pattern in one)
        reason = f"you made this change {'once' if times == 1 else f'{times} times'}"
        if replacement := place(document, sentence, change):
            suggestions.append(
                Suggestion(sentence, change, replacement, Source.REPEAT, confidence, reason)
            )
    return suggestions


def recent_repeats(
    concordance: Concordance, recent: Mapping[Pattern, Precedent], last_edited: int
) -> Iterator[Repeat]:
    for pattern, precedent in recent.items():
        places = concordance.places(pattern, precedent)
        everywhere = Counter(anchor for one in places for anchor in one.anchor.loosened())
        passed = Counter(
            anchor
            for one in places
            if one.sentence <= last_edited
            for anchor in one.anchor.loosened()
        )
        against = {
            anchor: 0.5 * passed[anchor] + 0.3 * math.log1p(count)
            for anchor, count in everywhere.items()
        }
        # A deliberate change of a rare word is worth offering at once, whatever the odds.
        is_rare = len(places) <= _PLACES_A_PRECEDENT * precedent.deliberate
        floor = LEAST_CONFIDENCE if is_rare and not _is_small(pattern) else 0.0
        for one in places:
            # People edit from the top down, so what lies above their last edit they let stand.
            power = 5 if one.sentence <= last_edited else 2
            confidence = _support(pattern, precedent, one, against) ** power
            if _fits(one, precedent):
                yield Repeat(one, precedent, max(confidence, floor))


def safe_repeats(repeats: Sequence[Repeat], language: str, models: Models) -> list[Repeat]:
    """Keep those whose precedent left the meaning alone.

    A word that was replaced again and again is a term being renamed, which a model of entailment
    cannot know. It is enough then that the words themselves show no change of fact.
    """
    precedents = {id(one.precedent): one.precedent for one in repeats}
    pairs = {
        key: safety.pair_of(*precedent.first[:2], language)
        for key, precedent in precedents.items()
        if not safety.touches_number(*precedent.first[:2])
    }
    renamings = {key for key in pairs if precedents[key].times >= _TIMES_FOR_A_RENAMING}
    safe = {key for key in renamings if not safety.proves_change(pairs[key])}
    others = [key for key in pairs if key not in renamings]
    verdicts = safety.keep_meaning([pairs[key] for key in others], models)
    safe.update(key for key, is_safe in zip(others, verdicts, strict=True) if is_safe)
    return [one for one in repeats if id(one.precedent) in safe]


def _habitual_repeats(
    concordance: Concordance, habits: Habits, recent: Mapping[Pattern, Precedent]
) -> Iterator[Repeat]:
    for pattern, precedent in habits.precedents.items():
        if precedent.times < 2 or pattern.reversed in recent:
            continue
        undone = habits.precedents.get(pattern.reversed)
        for one in concordance.places(pattern, precedent):
            # A habit is to change the words whenever they come up, not to write them too.
            against = {
                anchor: 0.25 * habits.times_written([*pattern.old, *filter(None, anchor)])
                + (2 * undone.times if undone else 0)
                for anchor in one.anchor.loosened()
            }
            if _fits(one, precedent):
                yield Repeat(one, precedent, _support(pattern, precedent, one, against) ** 2)


def _support(
    pattern: Pattern, precedent: Precedent, where: Place, against: Mapping[Anchor, float]
) -> float:
    """The share of the evidence that speaks for the change, among the likest places."""
    doubts = _DOUBT_OF_SMALL_WORDS if _is_small(pattern) else _DOUBT
    return max(
        precedent.made[anchor] / (precedent.made[anchor] + against[anchor] + doubt)
        for anchor, doubt in zip(where.anchor.loosened(), doubts, strict=True)
        if pattern.old or anchor != Anchor(None, None)
    )


def _is_small(pattern: Pattern) -> bool:
    """A mark, a very common word, an insertion or another ending: a matter of grammar."""
    old, new = " ".join(pattern.old).lower(), pattern.new.lower()
    if old != new and stem(old) == stem(new):
        return True
    return all(map(_SMALL_WORD.fullmatch, old.split()))


def _fits(where: Place, precedent: Precedent) -> bool:
    """Refuse the neighbours that make a change wrong, unless a precedent had them too."""
    (left, right), new = where.anchor, where.change.text.lower()
    if left in ("a", "an") and not precedent.made[Anchor(left, None)]:
        return (left == "an") == (new or right or "").startswith(tuple("aeiou"))
    # "Since 2019" and "a top-down view" use the words in another way.
    is_special = "-" in (left, right) or (right or "")[:1].isdigit() or right == "then"
    if is_special and precedent.first.pattern.old and not _is_respelling(precedent.first.pattern):
        return bool(precedent.made[Anchor(None, right)] or precedent.made[Anchor(left, None)])
    return True


def _is_respelling(pattern: Pattern) -> bool:
    return "".join(pattern.old).lower()[:3] == pattern.new.lower()[:3]

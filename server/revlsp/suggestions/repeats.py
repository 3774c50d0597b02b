"""Offering a change that the writer made, just now or by habit, wherever else it fits."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import compress
from typing import NamedTuple

from revlsp.inference.models import Models
from revlsp.prose.document import Document
from revlsp.revisions.evidence.english import stem
from revlsp.suggestions import safety
from revlsp.suggestions.edits import EditedSentence
from revlsp.suggestions.fit import fits
from revlsp.suggestions.habits import Habits
from revlsp.suggestions.patterns import (
    Anchor,
    Concordance,
    Pattern,
    Place,
    Precedent,
    instances,
    record,
)
from revlsp.suggestions.placing import place
from revlsp.suggestions.suggestion import Source, Suggestion
from revlsp.suggestions.words import row_of

LEAST_CONFIDENCE = 0.25

# How many precedents a change needs for even odds: anywhere, beside one of the same neighbours,
# and between both. Whether a small word changes depends on its neighbours.
_DOUBT = (2, 2, 2)
_DOUBT_OF_SMALL_WORDS = (30, 8, 3)
_WORTH_A_LOOK = 0.4
_SMALL_WORD = re.compile(
    r"an?|the|and|or|but|of|in|on|at|by|for|with|to|from|as|is|are|was|were|be|been|has|have|had"
    r"|do|does|it|its|this|that|these|those|we|you|they|he|she|i|our|your|their|us|not|can|will"
    r"|would|may|if|then|so|which|there|also|\W+"
)
_PLACES_A_PRECEDENT = 5
_TIMES_FOR_A_RENAMING = 3


class Session(NamedTuple):
    """The writer's uncommitted work."""

    precedents: dict[Pattern, Precedent]
    """From all files."""
    edited: list[int]
    """The indices, in order, of the sentences that they edited in the document in hand."""
    deliberate: Counter[Pattern]
    """The changes there that were made for their own sake, and not as part of a rewrite."""

    def add(self, edit: EditedSentence, index: int | None) -> None:
        """Take in the edit of the sentence at `index`, or with None, one in another file."""
        for instance in instances(edit):
            record(self.precedents, instance)
        if index is None:
            return
        self.edited.append(index)
        if len(edit.changes) <= (1 if self.has_direction else 2):
            self.deliberate.update(instance.pattern for instance in instances(edit))

    @property
    def has_direction(self) -> bool:
        """People edit from the top down, so what lies above their last edit they let stand.
        After an edit or two, they may as well have begun in the middle."""
        return len(self.edited) > 2


class Repeat(NamedTuple):
    place: Place
    precedent: Precedent
    confidence: float


def suggest_repeats(
    document: Document,
    session: Session,
    habits: Habits,
    models: Models,
    least: float | None = None,
) -> list[Suggestion]:
    recent = session.precedents
    least = LEAST_CONFIDENCE if least is None else least
    concordance = Concordance([row_of(sentence.wording) for sentence in document.sentences])
    fresh, habitual = (
        [repeat for repeat in found if repeat.confidence >= least]
        for found in (
            recent_repeats(concordance, session),
            _habitual_repeats(concordance, habits, recent),
        )
    )
    suggestions = []
    for where, precedent, confidence in (
        *safe_repeats(fresh, document.language, models),
        *_safe_habits(habitual, document.language, models),
    ):
        sentence, change = document.sentences[where.sentence], where.change
        pattern = precedent.first.pattern
        times = sum(one[pattern].times for one in (recent, habits.precedents) if pattern in one)
        reason = f"you made this change {'once' if times == 1 else f'{times} times'}"
        if replacement := place(document, sentence, change):
            suggestions.append(
                Suggestion(sentence, change, replacement, Source.REPEAT, confidence, reason)
            )
    return suggestions


def recent_repeats(concordance: Concordance, session: Session) -> Iterator[Repeat]:
    last_edited = max(session.edited, default=-1)
    for pattern, precedent in session.precedents.items():
        anchors = _support(pattern, precedent, dict.fromkeys(precedent.made, 0))
        is_deliberate = session.deliberate[pattern] and not _is_small(pattern)
        places = concordance.places(pattern, anchors) if anchors or is_deliberate else []
        everywhere = Counter(anchor for one in places for anchor in one.anchor.loosened())
        above = (one for one in places if one.sentence <= last_edited)
        passed = Counter(anchor for one in above for anchor in one.anchor.loosened())
        against = {one: 0.5 * passed[one] + 0.3 * math.log1p(everywhere[one]) for one in anchors}
        support = _support(pattern, precedent, against)
        # A deliberate change of a rare word is worth offering at once, whatever the odds.
        is_rare = is_deliberate and len(places) <= _PLACES_A_PRECEDENT * session.deliberate[pattern]
        for one in places:
            is_passed = one.sentence <= last_edited and session.has_direction
            confidence = _best(support, one) ** (5 if is_passed else 2)
            if is_rare and not is_passed:
                confidence = max(confidence, LEAST_CONFIDENCE)
            if confidence and fits(one, precedent):
                yield Repeat(one, precedent, confidence)


def safe_repeats(
    repeats: Sequence[Repeat], language: str, models: Models, *, may_rename: bool = True
) -> list[Repeat]:
    """Keep those whose precedent left the meaning alone.

    A word that was replaced again and again is a term being renamed, which a model of entailment
    cannot know. It is enough then that the words themselves show no change of fact.
    """
    precedents = {id(one.precedent): one.precedent for one in repeats}
    pairs = {
        key: safety.pair_of(*precedent.first, language)
        for key, precedent in precedents.items()
        if not safety.touches_number(*precedent.first)
    }
    renamings = {
        key for key in pairs if may_rename and precedents[key].times >= _TIMES_FOR_A_RENAMING
    }
    safe = {key for key in renamings if not safety.proves_change(pairs[key])}
    others = [key for key in pairs if key not in renamings]
    verdicts = safety.keep_meaning([pairs[key] for key in others], models)
    safe.update(key for key, is_safe in zip(others, verdicts, strict=True) if is_safe)
    return [one for one in repeats if id(one.precedent) in safe]


def _safe_habits(repeats: Sequence[Repeat], language: str, models: Models) -> list[Repeat]:
    """Keep those that leave the meaning alone, both where they were made and here.

    A renaming in a past commit is over: the places that it left are those where the word is right.
    """
    kept = safe_repeats(repeats, language, models, may_rename=False)
    here = [safety.pair_of(one.place.words, one.place.change, language) for one in kept]
    return list(compress(kept, safety.keep_meaning(here, models)))


def _habitual_repeats(
    concordance: Concordance, habits: Habits, recent: Mapping[Pattern, Precedent]
) -> Iterator[Repeat]:
    for pattern, support in _firm(habits).items():
        precedent = habits.precedents[pattern]
        for one in concordance.places(pattern, support) if pattern.reversed not in recent else ():
            if _best(support, one) and fits(one, precedent):
                yield Repeat(one, precedent, _best(support, one) ** 2)


@lru_cache(maxsize=4)
def _firm(habits: Habits) -> dict[Pattern, dict[Anchor, float]]:
    """A habit is to change the words when they come up: not to write them, or change them back."""
    firm = {}
    for pattern, precedent in habits.precedents.items():
        undone = habits.precedents.get(pattern.reversed)
        against = {
            anchor: 0.25 * habits.times_written([*pattern.old, *filter(None, anchor)])
            + (2 * undone.times if undone else 0)
            for anchor in precedent.made
        }
        if support := _support(pattern, precedent, against):
            firm[pattern] = support
    return firm


def _support(
    pattern: Pattern, precedent: Precedent, against: Mapping[Anchor, float]
) -> dict[Anchor, float]:
    """At each anchor where it is worth a look, the share of the evidence that is for the change."""
    doubts = _DOUBT_OF_SMALL_WORDS if _is_small(pattern) else _DOUBT
    support = {}
    for anchor, weight in against.items():
        neighbours, made = 2 - anchor.count(None), precedent.made[anchor]
        share = made / (made + weight + doubts[neighbours])
        if share >= _WORTH_A_LOOK and (pattern.old or neighbours):
            support[anchor] = share
    return support


def _best(support: Mapping[Anchor, float], where: Place) -> float:
    return max(support.get(anchor, 0) for anchor in where.anchor.loosened())


def _is_small(pattern: Pattern) -> bool:
    """A mark, a very common word, an insertion or another ending: a matter of grammar."""
    old, new = " ".join(pattern.old).lower(), pattern.new.lower()
    if old != new and stem(old) == stem(new):
        return True
    return all(map(_SMALL_WORD.fullmatch, old.split()))

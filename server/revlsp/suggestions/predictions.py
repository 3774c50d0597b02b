"""Which of the next-edit model's predictions to offer."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from revlsp.errors import RevlspError
from revlsp.inference.models import Json, Models, Unanswered
from revlsp.prose.document import Document, Role, Sentence
from revlsp.prose.language import language_of
from revlsp.revisions.evidence import english
from revlsp.revisions.verdict import Pair
from revlsp.suggestions import safety
from revlsp.suggestions.placing import place
from revlsp.suggestions.suggestion import Source, Suggestion
from revlsp.suggestions.words import Change, row_of

LEAST_CONFIDENCE = 0.12
LENGTHS = range(4, 81)
"""In words, of the sentences that the model reads."""

_ROLES = (Role.BODY, Role.ITEM, Role.CAPTION, Role.FOOTNOTE)
# Below this, the model has to look at every sentence's best span, however unlikely.
_THOROUGH_BELOW = 0.05
_TIMES_FOR_A_TERM = 3


@dataclass(frozen=True, slots=True)
class Style:
    """What the model is told about the writer."""

    shares: Sequence[float] | None = None
    """Of the four labels in their edits, for finding their cluster."""
    personal: Json | None = None
    """The `path` and `stamp` of their own model."""


def suggest_predictions(
    document: Document,
    sentences: Sequence[Sentence],
    style: Style,
    models: Models,
    least: float | None = None,
) -> list[Suggestion]:
    """The best safe change to each of `sentences`, where the model is sure enough of one."""
    least = LEAST_CONFIDENCE if least is None else least
    readable = [one for one in sentences if document.language == "en" and _is_readable(one)]
    asked = {
        "thorough": least < _THOROUGH_BELOW,
        "shares": style.shares,
        "personal": style.personal,
    }
    answers = models.ask("next_edit", [{"words": row_of(one.wording)} | asked for one in readable])
    queues = []
    for sentence, answer in zip(readable, answers, strict=True):
        if isinstance(answer, Unanswered):
            raise RevlspError(answer.reason)
        likely = [change for change in answer["changes"] if change[-1] >= least]
        candidates = (_candidate(document, sentence, change, style) for change in likely)
        queues.append([candidate for candidate in candidates if candidate])
    offered = []
    while queues := [queue for queue in queues if queue]:
        verdicts = safety.keep_meaning([_pair(queue[0]) for queue in queues], models)
        judged = list(zip(queues, verdicts, strict=True))
        offered += [queue[0] for queue, is_safe in judged if is_safe]
        queues = [queue[1:] for queue, is_safe in judged if not is_safe]
    return offered


def _is_readable(sentence: Sentence) -> bool:
    """A document that is being translated has sentences in both languages."""
    words = row_of(sentence.wording)
    is_text = 2 * sum(word.lstrip().isalpha() for word in words) > len(words)
    fits = sentence.role in _ROLES and len(words) in LENGTHS and is_text
    return fits and language_of(sentence.wording.text) == "en"


def _candidate(
    document: Document, sentence: Sentence, predicted: Sequence[Any], style: Style
) -> Suggestion | None:
    start, end, text, confidence = predicted
    words, change = row_of(sentence.wording), Change(start, end, text)
    # The first word carries a capital, which an insertion or a deletion there would misplace.
    if not (start or (end and text)):
        return None
    if safety.touches_number(words, change) or safety.changes_content(words, change):
        return None
    if _is_term(words, change, document) or not (replacement := place(document, sentence, change)):
        return None
    reason = "you make edits like this" if style.personal else "writers often make this edit"
    return Suggestion(sentence, change, replacement, Source.MODEL, confidence, reason)


def _pair(suggestion: Suggestion) -> Pair:
    return safety.pair_of(row_of(suggestion.sentence.wording), suggestion.change, "en")


def _is_term(words: Sequence[str], change: Change, document: Document) -> bool:
    """A name, or a word that the document keeps using, whatever the dictionary says."""
    old, new = "".join(words[change.start : change.end]).lstrip(), change.text
    if not (old.isalpha() and new.isalpha()) or old.lower() in english.FUNCTION_WORDS:
        return False
    if change.start and old[0].isupper():
        return True
    if english.stem(old) == english.stem(new):
        return False
    return len(re.findall(rf"\b{old}\b", document.source)) >= _TIMES_FOR_A_TERM

"""What a few English sentences are about: one name, literal or noun phrase out of them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from revlsp.messages.changes import Word, read_words, written
from revlsp.prose.document import Role, Sentence, TokenKind
from revlsp.revisions.evidence.english import FUNCTION_WORDS, NUMBERED_PARTS

_LEADS_A_NOUN = frozenset(("a", "an", "the", "of", "for", "on", "about", "with", "in", "such"))
_NOT_A_NOUN = re.compile(r"\w+(?:ed|ly|ing|ble|ous|ive|ful|al)")
_VAGUE = re.compile(
    r"other|same|own|following|previous|next|first|second|last|new|more|most|many|some|all|few|one"
    r"|two|example|case|way|time|fact|number|lot|bit|information|details|above|below|only|very"
    r"|important|good|general|real|whole|rest|simple|similar|different|particular|addition|principle"
)
_UNREAD = (Role.HEADING, Role.CELL)
_LONGEST = 30
_COMMON = 3
_MOST_SENTENCES = 60
_OPENING, _NOVEL, _LEAST_SCORE = 4, 8, 16


def topic(sentences: Sequence[Sentence], elsewhere: str) -> str | None:
    """Prefer what they repeat, open with, and do not share with the text `elsewhere`."""
    scores: Counter[str] = Counter()
    prose = [one for one in sentences[:_MOST_SENTENCES] if one.role not in _UNREAD]
    for at, sentence in enumerate(prose):
        for phrase, score in _candidates(read_words([sentence])):
            scores[phrase] += score + _OPENING * (at == 0 and phrase not in scores)
    heading, elsewhere = sentences[0].section.lower(), elsewhere.lower()
    for phrase in list(scores):
        bare = re.sub(r"^(?:an?|the) ", "", phrase).strip("`").lower()
        uses = elsewhere.count(bare)
        scores[phrase] += _NOVEL * (uses == 0)
        # In a book about Git, "Git" tells one passage from no other.
        if bare in heading or len(phrase) > _LONGEST or (phrase.isalpha() and uses >= _COMMON):
            del scores[phrase]
    return next((one for one, score in scores.most_common(1) if score >= _LEAST_SCORE), None)


def _candidates(words: Sequence[Word]) -> Iterator[tuple[str, int]]:
    for word in words:
        if word.kind is TokenKind.CODE and re.fullmatch(
            r"[\w.:/ -]{3,}(?:\([\w:]*\)|!)?", word.key
        ):
            yield f"`{word.key}`", 12
    for is_content, group in groupby(range(1, len(words)), lambda at: _is_content(words, at)):
        places = list(group)
        run, lead = words[places[0] : places[-1] + 1], words[places[0] - 1]
        if is_content and lead.key not in ("-", "'", "/", "."):
            yield from _names(run)
            yield from _noun_phrases(run, lead.key.lower())


def _names(run: Sequence[Word]) -> Iterator[tuple[str, int]]:
    for is_name, group in groupby(run, lambda word: word.key[0].isupper()):
        name = list(group)
        if is_name and len(text := written(name)) > 2:
            yield text, 4 + 4 * min(len(name), 2)


def _noun_phrases(run: Sequence[Word], lead: str) -> Iterator[tuple[str, int]]:
    """Without a tagger, only a short run between a determiner and a stop is surely one."""
    keys = [word.key.lower() for word in run]
    if lead not in _LEADS_A_NOUN or len(run) > 3 or _NOT_A_NOUN.fullmatch(keys[-1]):
        return
    if any(map(_VAGUE.fullmatch, keys)) or any(key.endswith(("s", "ing")) for key in keys[:-1]):
        return
    # In "a heap cools" or "in Rust means", the last word is a verb.
    if len(run) > 1 and keys[-1].endswith("s") and (lead in ("a", "an") or run[-2].key.istitle()):
        return
    if len(run) > 1 or len(keys[0]) >= 8:
        article = f"{lead} " if lead in ("a", "an", "the") else ""
        # A lone word, or "a good comparison", is a topic only if it comes back.
        yield article + written(run), 3 if len(run) == 1 or lead in ("a", "an") else 8


def _is_content(words: Sequence[Word], at: int) -> bool:
    word = words[at]
    if word.key == "-":
        return not word.spaced and at + 1 < len(words) and not words[at + 1].spaced
    key = word.key.lower()
    is_plain = word.kind is TokenKind.WORD and key.isalpha()
    return is_plain and key not in FUNCTION_WORDS and key not in NUMBERED_PARTS

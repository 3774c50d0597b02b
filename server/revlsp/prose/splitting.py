"""Where sentences end.

Each full stop is decided from the words on either side, so neither wrapping nor a quote left open
moves any boundary. sentencex supplies each language's abbreviations.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial

import sentencex

from revlsp.prose.characters import PAUSE, UNSPACED, composed, word_set
from revlsp.prose.language import language_of
from revlsp.prose.reading import CITATION, TARGET

_CLOSERS = rf"""(?:["')\]*_{TARGET}]|\s?{CITATION}(?!\s*+[a-z]))*+"""
_STOP = re.compile(
    rf"(?P<spaced>[.!?…؟।]++){_CLOSERS}"
    rf"|(?P<pause>{PAUSE}\s*+)"
    rf"""|[。！？]++(?:[）」』】》){TARGET}{CITATION}]|(?P<quote>["']))*+"""
)
_WORD_BOUNDARY = re.compile(r"[\s\"'(\[/–—-]")
_WORD_AFTER = re.compile(rf"""\s++["'(\[¿¡]*+(\w++|[^\s.,;:)])|([{UNSPACED}])""")
_LONGEST_WORD = 24
_INITIALS = re.compile(r"(?:[^\W\d]{1,2}\.)+[^\W\d]")
_CLAUSE_NUMBER = re.compile(r"(?:(?:[A-Z]?\d[\dA-Z-]*|[IVX]+|[a-zA-Z])\.)+")

# What scholarly writing shortens and sentencex does not know, with the German that a paragraph
# too short to be recognised may hold.
_ABBREVIATIONS = word_set(
    """al alg approx ca cf ch chap cor def defn e.g eq eqn eqs ex figs i.e lem pp refs resp secs
    sect suppl thm viz vol vs
    abb abs bspw bzgl bzw d.h evtl ggf inkl kap nr sog u.a vgl z.b"""
)
_ABBREVIATIONS_THAT_ARE_WORDS = word_set("app art fig me no prop ref sec tab")
_ABBREVIATIONS_THAT_END = word_set("etc inc ltd usw")
_OPENERS = word_set(
    """All An As But By For He However If In It Our She So That The Then There These They
    This To We When You Das Der Die Es Wir"""
)


def sentence_ranges(text: str) -> Iterator[tuple[int, int]]:
    """The indices of each sentence of a paragraph's reading, without the space around it."""
    length = len(text.rstrip())
    stops = [stop for stop in _STOP.finditer(text, 0, length) if stop.end() < length]
    language = cache(partial(language_of, text))
    first = 0
    for last in (*filter(None, (_end(text, stop, language) for stop in stops)), length):
        sentence = text[first:last].lstrip()
        # A clause's number belongs to the sentence after it.
        if sentence and (last == length or not _CLAUSE_NUMBER.fullmatch(sentence[:_LONGEST_WORD])):
            first = last - len(sentence)
            yield first, first + len(sentence.rstrip())
            first = last


def _end(text: str, stop: re.Match[str], language: Callable[[], str]) -> int | None:
    """Where the sentence ends, if it does at this stop."""
    if stop["pause"]:
        after = _WORD_AFTER.match(text, stop.start())
        return stop.start() if after and after[1] and after[1][0].isupper() else None
    if not stop["spaced"]:
        return _unspaced_end(text, stop)
    if not (after := _WORD_AFTER.match(text, stop.end())):
        return None
    before = composed(text[max(stop.start() - _LONGEST_WORD, 0) : stop.start()])
    following = after[1] or after[2]
    if stop["spaced"] != ".":
        return None if following.islower() else stop.end()
    word = _WORD_BOUNDARY.split(before)[-1]
    if following.islower():
        # Few sentences start in lower case, as with `npm`, so the word before must be a plain one.
        ends = stop[0] == "." and len(word) > 4 and word.isalpha() and word.islower()
        return stop.end() if ends and not _is_abbreviation(word, following, language) else None
    if following in _OPENERS and word.lower() not in _ABBREVIATIONS - {"al"}:
        return stop.end()
    if len(word) == 1 and word.isascii() and word.islower():
        spelled_out = (
            len(following) == 1 or following.isdigit() or before[-4:-1].strip()[-1:] == "."
        )
        return None if spelled_out or word == "v" else stop.end()
    return None if _is_abbreviation(word, following, language) else stop.end()


def _unspaced_end(text: str, stop: re.Match[str]) -> int:
    """A straightened quote after a Chinese full stop may as well open the next sentence."""
    if stop["quote"] and text.count(stop["quote"], max(stop.start() - 500, 0), stop.end()) % 2:
        return stop.start("quote")
    return stop.end()


def _is_abbreviation(word: str, following: str, language: Callable[[], str]) -> bool:
    lower = word.lower()
    if lower in _ABBREVIATIONS_THAT_END:
        return not following[0].isupper()
    if lower in _ABBREVIATIONS_THAT_ARE_WORDS:
        return following[0].isdigit() or (word.istitle() and not following[1:].islower())
    if word.isdigit():
        return len(word) < 3 and language() == "de"
    if lower in _ABBREVIATIONS or _INITIALS.fullmatch(word) or (len(word) == 1 and word.isupper()):
        return True
    return 1 < len(word) < 7 and word.isalpha() and _library_knows(word, language())


@lru_cache(maxsize=4096)
def _library_knows(word: str, language: str) -> bool:
    return len(sentencex.segment(language, f"Xxxx {word}. Xxxx xxxx.")) == 1

"""Where sentences end.

Each full stop is decided from the words on either side, so neither wrapping nor a quote left open
moves any boundary. sentencex supplies each language's abbreviations.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

import sentencex

from revlsp.prose.characters import PAUSE, UNSPACED, composed, word_set
from revlsp.prose.language import language_of
from revlsp.prose.reading import CITATION, TARGET

_CLOSERS = rf"""(?:["')\]*_{TARGET}]|\s?{CITATION}(?!\s*+[a-z]))*+"""
_STOP = re.compile(
    rf"(?P<spaced>[.!?…؟।]++){_CLOSERS}"
    rf"|(?P<pause>{PAUSE})"
    rf"""|[。！？]++(?:[）」』】》){TARGET}{CITATION}]|(?P<quote>["']))*+"""
)
_WORD_BEFORE = re.compile(r"[^\s\"'(\[/]*$")
_WORD_AFTER = re.compile(rf"""\s++["'(\[¿¡]*+(\w++|[^\s.,;:)])|([{UNSPACED}])""")
_LONGEST_WORD = 24

# What scholarly writing shortens and sentencex does not know, with the German that a paragraph
# too short to be recognised may hold.
_ABBREVIATIONS = word_set(
    """al alg app approx ca cf ch chap cor def defn e.g eq eqn eqs ex fig figs i.e lem p pp
    prop ref refs resp sec secs sect suppl tab thm viz vol vs w.r.t abb abs bspw bzgl bzw
    d.h evtl ggf inkl kap nr sog u.a vgl z.b"""
)
_ABBREVIATIONS_THAT_ARE_WORDS = frozenset({"app", "art", "no", "prop", "ref", "sec", "tab"})
_ABBREVIATIONS_THAT_END = frozenset({"etc", "inc", "ltd", "usw"})
_OPENERS = word_set(
    """A All An As But By For He However If In It Our She So That The Then There These They
    This To We When You Das Der Die Es Wir"""
)


def sentence_ranges(text: str) -> Iterator[tuple[int, int]]:
    """The indices of each sentence of a paragraph's reading, without the space around it."""
    stops = list(_STOP.finditer(text.rstrip()[:-1]))
    language = language_of(text) if stops else "en"
    first = 0
    for last in (*(_end(text, stop, language) for stop in stops), len(text)):
        if (
            last
            and (sentence := text[first:last].lstrip())
            and not _is_number(sentence, text, last)
        ):
            yield last - len(sentence), last - len(sentence) + len(sentence.rstrip())
            first = last


def _is_number(sentence: str, text: str, last: int) -> bool:
    """A clause's number belongs to the sentence after it."""
    return last < len(text) and bool(re.fullmatch(r"(?:(?:\d+|[IVX]+|[a-zA-Z])\.)+", sentence))


def _end(text: str, stop: re.Match[str], language: str) -> int | None:
    if stop["pause"]:
        after = _WORD_AFTER.match(text, stop.start())
        return stop.start() if after and after[1] and after[1][0].isupper() else None
    if not stop["spaced"]:
        # A straightened quote after a Chinese stop may as well open the next sentence.
        opens = (
            stop["quote"] and text.count(stop["quote"], max(stop.start() - 500, 0), stop.end()) % 2
        )
        return stop.start("quote") if opens else stop.end()
    after = _WORD_AFTER.match(text, stop.end())
    if not after:
        return None
    before = _WORD_BEFORE.search(text, max(stop.start() - _LONGEST_WORD, 0), stop.start())
    word, following = composed(before[0]) if before else "", after[1] or after[2]
    if following.islower():
        return stop.end() if stop[0] == "." and _is_whole_word(word, language) else None
    if stop["spaced"] != "." or (following in _OPENERS - {"A"} and _may_end(word)):
        return stop.end()
    return None if _is_abbreviation(word, following, language) else stop.end()


def _may_end(word: str) -> bool:
    return word.lower() not in _ABBREVIATIONS - {"al"}


def _is_whole_word(word: str, language: str) -> bool:
    """Only such a word ends a sentence before one that starts in lower case, as with `npm`."""
    plain = len(word) > 4 and word.isalpha() and word.islower()
    return plain and not _is_abbreviation(word, "", language)


def _is_abbreviation(word: str, following: str, language: str) -> bool:
    lower = word.lower()
    if lower in _ABBREVIATIONS_THAT_END:
        return not following[:1].isupper()
    if lower in _ABBREVIATIONS_THAT_ARE_WORDS:
        return following[:1].isdigit() or (word.istitle() and not following.istitle())
    if len(word) == 1 and word.isalpha() and word.isascii():
        return True
    if word.isdigit():
        return language == "de" and len(word) < 3
    return lower in _ABBREVIATIONS or (len(word) < 8 and _library_knows(word, language))


@lru_cache(maxsize=4096)
def _library_knows(word: str, language: str) -> bool:
    probe = f"Xxxx {word}. Xxxx xxxx."
    return word.replace(".", "").isalpha() and len(sentencex.segment(language, probe)) == 1

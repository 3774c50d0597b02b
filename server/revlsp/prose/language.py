"""Which language a text is in, by CLD2. In doubt it is English."""

import re
from collections.abc import Sequence

import pycld2

from revlsp.prose.characters import UNSPACED, composed, on_one_line, word_set
from revlsp.prose.document import Sentence, TokenKind

_SAMPLE = 4000
_WORD = re.compile(r"(?:[^\W\d_]|['\u0900-\u0dff\u0e00-\u0e7f])+")
_NAME = re.compile(r"(?<![a-zA-Z])[a-zA-Z][a-z]*+(?:[A-Z]|\.[a-z])[a-zA-Z.]*")
_LATIN = re.compile("[a-zA-Z\u00c0-\u024f]")
_UNSPACED = re.compile(f"[{UNSPACED}]")
_KANA = re.compile("[\u3040-\u30ff]")
_SHORT = 12
_LIKELY_WHEN_SHORT = word_set("ca cs da de es fi fr hu id it nl no pl pt ro sv tr vi")
"""A few English terms can look like Latin or Xhosa, but hardly like one of these."""


def language_of(text: str) -> str:
    """An ISO 639 code, such as `en`, `de` or `zh`."""
    # Names such as GitHub or python.org say nothing of the language, and mislead the detector.
    words = _WORD.findall(_NAME.sub(" ", composed(text[:_SAMPLE])))
    sample = " ".join(words)
    if (unspaced := len(_UNSPACED.findall(sample))) > len(words):
        return "ja" if len(_KANA.findall(sample)) > unspaced / 10 else "zh"
    is_latin = sample.isascii() or len(_LATIN.findall(sample)) > len(sample) / 3
    if is_latin and (len(words) < 3 or not any(map(str.islower, words))):
        return "en"
    reliable, _, ((_, code, _, _), *_) = pycld2.detect(sample, isPlainText=True, hintLanguage="en")
    if not reliable or code == "un":
        return "en"
    if is_latin and len(words) < _SHORT and code not in _LIKELY_WHEN_SHORT:
        return "en"
    return str(code).partition("-")[0]


def document_language(sentences: Sequence[Sentence]) -> str:
    """The language of the words of sentences taken evenly from the whole text."""
    sample = sentences[:: len(sentences) // 30 + 1]
    return language_of(" ".join(_words(sentence)[:130] for sentence in sample))


def pair_language(old: Sequence[Sentence], new: Sequence[Sentence], document: str = "en") -> str:
    """The language in which to judge a change: `en` only if neither side is in another."""
    for side in (new, old):
        if (language := document_language(side)) != "en":
            return language
    return document


def _words(sentence: Sentence) -> str:
    words = " ".join(
        token.text for token in sentence.wording.tokens if token.kind is TokenKind.WORD
    )
    return on_one_line(words)

"""Which language a text is in, by CLD2. In doubt it is English."""

import re
from collections.abc import Sequence

import pycld2

from revlsp.prose.characters import UNSPACED
from revlsp.prose.document import Sentence

_SAMPLE = 4000
_NOT_LETTERS = re.compile(r"[^\w'\u0300-\u036f\u0900-\u0dff\u0e00-\u0e7f]+")
_UNSPACED = re.compile(f"[{UNSPACED}]")
_KANA = re.compile("[\u3040-\u30ff]")


def language_of(text: str) -> str:
    """An ISO 639 code, such as `en`, `de` or `zh`."""
    words = _NOT_LETTERS.sub(" ", text[:_SAMPLE])
    if not words.isascii() and len(_UNSPACED.findall(words)) > words.count(" "):
        return "ja" if _KANA.search(words) else "zh"
    reliable, _, ((_, code, _, _), *_) = pycld2.detect(words, isPlainText=True)
    return str(code).partition("-")[0] if reliable and code != "un" else "en"


def document_language(sentences: Sequence[Sentence]) -> str:
    """The language of sentences taken evenly from the whole text."""
    step = len(sentences) // 40 + 1
    return language_of(" ".join(sentence.wording.text[:100] for sentence in sentences[::step]))


def pair_language(old: Sequence[Sentence], new: Sequence[Sentence], document: str = "en") -> str:
    """The language in which to judge a change: `en` only if neither side is in another."""
    for side in (new, old):
        if (language := document_language(side)) != "en":
            return language
    return document

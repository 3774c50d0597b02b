"""What a word is, and which ways of saving or typing the same text count as equal."""

import re
import unicodedata

UNSPACED = (
    "\u3040-\u3098\u30a1-\u30fa\u30fc\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
)
"""Chinese and Japanese, where each character is a word."""

PAUSE = "\x1e"
"""A kind of space that ends a sentence if a capital follows."""

# `\w` leaves out combining accents and the vowel signs of Hebrew, Arabic, Indic scripts and Thai.
_COMBINING = (
    "\u0300-\u036f\u0591-\u05bd\u064b-\u065f\u0900-\u0963\u0966-\u0dff\u0e31-\u0e3a\u0e47-\u0e4e"
    "\u3099\u309a\ufe00-\ufe0f"
)
_LETTER = rf"[^\W{UNSPACED}]"
_WITHIN_WORD = rf"[{_COMBINING}]++|'(?={_LETTER})|(?<=\d)[.,](?=\d)"

TOKEN = re.compile(rf"{_LETTER}++(?:(?:{_WITHIN_WORD}){_LETTER}*+)*+|\.\.\.|-++|\S[{_COMBINING}]*+")
"""A word with its apostrophes, a number with its separators, or one mark."""

_VARIANTS = {
    **dict.fromkeys("‘’‚‛ʼ", "'"),
    **dict.fromkeys("“”„‟«»", '"'),
    **dict.fromkeys("\u2010\u2011", "-"),
    **dict.fromkeys([*map(chr, range(9)), PAUSE], " "),
}
_VARIANT = re.compile(f"[{''.join(_VARIANTS)}]")
_INVISIBLE = re.compile("[\u00ad\u200b\u2060\ufeff]")
_GAP_IN_UNSPACED = re.compile(
    rf" (?<=[{UNSPACED}\u3001-\u303f\uff01-\uff5e] )(?=[{UNSPACED}\u3001-\u303f\uff01-\uff5e])"
)
_NO_BREAK_SPACE = re.compile("[\u00a0\u202f](?<=\\S.)")


def as_typed(source: str) -> str:
    """Undo what saving did, at the same length: line feeds only, plain spaces between words."""
    text = source.replace("\r\n", " \n").replace("\r", "\n")
    return text if text.isascii() else _NO_BREAK_SPACE.sub(" ", text)


def straightened(text: str) -> str:
    """Straight quotes and plain hyphens, at the same length."""
    return _VARIANT.sub(lambda found: _VARIANTS[found[0]], text)


def invisible_spans(text: str) -> list[tuple[int, int]]:
    """Soft hyphens and characters of no width."""
    return [] if text.isascii() else [found.span() for found in _INVISIBLE.finditer(text)]


def composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def on_one_line(text: str) -> str:
    text = " ".join(text.split())
    return text if text.isascii() else _GAP_IN_UNSPACED.sub("", composed(text))


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())

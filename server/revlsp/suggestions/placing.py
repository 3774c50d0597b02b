"""From a change of words to a change of source text, where that is safe.

Markup is never rewritten. A change that would have to cross it, or that lies in text which is not
the writer's to reword, gets no place.
"""

import re
from bisect import bisect_left
from collections.abc import Sequence

from revlsp.prose.document import Document, Role, Sentence
from revlsp.suggestions.suggestion import Replacement
from revlsp.suggestions.words import Change, Word, changed, row_of, split, words_of

_HARMLESS = re.compile(r"(?:[^\W_]|[- ',.;:!?–—、。，；：！？])*")
# Besides markup, it keeps out the marks that come in pairs.
_PLAIN = re.compile(r"""(?:[^\\{}\[\]<>*_`|%$#&~^()"“”„«»‘'’]|(?<=\w)['’](?=\w))*""")
# The text of these is a name that something else refers to.
_REFERENCES = re.compile(r"`[^`]*`|\[[^][]*\](?![(\[][^]])")
_IDENTIFIER = re.compile(r"\w\w[./:]\w|\w[_@=]|\w\(\)|\d[.,:-]\d|(?<!\w)--?\w")
_UNDERLINED = re.compile(r".*\r?\n[ \t]*([^\w\s])\1\1")
_QUOTES = frozenset('"«»‹›「」『』《》')


def place(document: Document, sentence: Sentence, change: Change) -> Replacement | None:
    words, source = words_of([sentence]), document.source
    old = words[change.start : change.end]
    if any(word.is_literal for word in old) or not _HARMLESS.fullmatch(change.text):
        return None
    if old and not _PLAIN.fullmatch(source[old[0].start : old[-1].end]):
        return None
    found = _replacement(source, sentence, words, change)
    if not found or _is_protected(document, sentence, found):
        return None
    if _is_quoted(document, sentence, change) or _forms_markup(source, found):
        return None
    if "'" in found.text and source.count("’") > source.count("'"):
        return found._replace(text=found.text.replace("'", "’"))
    return found


def _replacement(
    source: str, sentence: Sentence, words: Sequence[Word], change: Change
) -> Replacement | None:
    """Change the spaces around the words only where they must, so that line breaks stay."""
    first, last, text = change
    before = words[first - 1].end if first else sentence.start
    after = words[last].start if last < len(words) else sentence.end
    start, end = (words[first].start, words[last - 1].end) if first < last else (before, before)
    left, right = source[before:start], source[end:after]
    spaced = [word.startswith(" ") for word in changed([word.shown for word in words], change)]
    spaced = [False, *spaced[1:], False]
    wants_left, wants_right = spaced[first], spaced[first + len(split(text))]
    if text and first < last:
        had_left = first > 0 and words[first].is_spaced
        had_right = last < len(words) and words[last].is_spaced
        if (had_left, had_right) == (wants_left, wants_right):
            return Replacement(start, end, text)
    if (left + right).strip():
        return None
    if not text:
        return _deletion(source, range(before, after), range(start, end), wants_left)
    if not (wants_left and left):
        start, text = before, " " * wants_left + text
    if not (wants_right and right):
        end, text = after, text + " " * wants_right
    return Replacement(start, end, text)


def _deletion(source: str, gap: range, words: range, wants_space: bool) -> Replacement | None:
    left, right = source[gap.start : words.start], source[words.stop : gap.stop]
    starts_line = "\n" in left or not source[: gap.start].rpartition("\n")[2].strip()
    if starts_line and not source[gap.stop : gap.stop + 1].isalpha():
        return None  # What follows could turn into a list marker.
    if wants_space and left and "\n" not in right:
        return Replacement(words.start, gap.stop, "")
    if wants_space and right:
        return Replacement(gap.start, words.stop, "")
    return Replacement(gap.start, gap.stop, " " * wants_space)


def _forms_markup(source: str, replacement: Replacement) -> bool:
    """Two hyphens make a dash, and a document without real dashes may want them written so."""
    start, end, text = replacement
    joined = source[max(0, start - 1) : start] + text + source[end : end + 1]
    return "--" in joined or any(dash in text and dash not in source for dash in "–—")


def _is_protected(document: Document, sentence: Sentence, replacement: Replacement) -> bool:
    source, (start, end, text) = document.source, replacement
    if any(start in muted for muted in document.muted):
        return True
    # An underline, or a table drawn in columns, must match the width of its text.
    is_underlined = sentence.role is Role.HEADING and _UNDERLINED.match(source, end)
    if (is_underlined or sentence.role is Role.CELL) and len(text) != end - start:
        return True
    references = _REFERENCES.finditer(source, sentence.start, sentence.end)
    if any(found.start() < end and start < found.end() for found in references):
        return True
    touching = re.split(r"\s", source[sentence.start : start])[-1] + source[start:end]
    return bool(_IDENTIFIER.search(touching + re.split(r"\s", source[end : sentence.end])[0]))


def _is_quoted(document: Document, sentence: Sentence, change: Change) -> bool:
    if sentence.role is Role.QUOTE:
        return True
    # A quotation may have opened in an earlier sentence of the paragraph.
    sentences = document.sentences
    index = bisect_left(sentences, sentence.start, key=lambda one: one.start)
    words = list(row_of(sentence.wording)[: change.start + 1])
    ahead = len(words) - change.start
    while index and sentences[index - 1].paragraph == sentence.paragraph:
        index -= 1
        words[:0] = row_of(sentences[index].wording)
    in_double = in_single = False
    for word, following in zip(words[: len(words) - ahead], [*words[1:], ""], strict=False):
        mark = word.lstrip()
        if mark in _QUOTES:
            in_double = not in_double
        elif mark == "'":
            in_single = word.startswith(" ") and not following.startswith(" ")
    return in_double or in_single

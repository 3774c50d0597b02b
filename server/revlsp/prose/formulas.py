"""Formulas as literals that are equal however they are laid out."""

import re
from collections.abc import Iterator

from revlsp.prose.characters import PAUSE
from revlsp.prose.document import TokenKind
from revlsp.prose.marks import Effect, Mark

_LAYOUT = re.compile(
    r"""\\(?: \\\*?(?:\[-?[\d.]+\s*[a-z]{2}\])? | [,;:!\s]
          | (?:label|tag|[hv]space|[hv]?phantom|index[a-z]*)\*?\{(?:[^{}]|\{[^{}]*\})*+\}
          | (?:begin|end)\{(?:aligned|split|gathered|multlined)\}
          | (?:left|right|middle)(?![a-zA-Z])\.?
          | (?:q?quad|[bB]igg?[lrm]?|nonumber|notag|qedhere|(?:display|text)style|(?:no)?limits
              |[a-z]*break|enspace)(?![a-zA-Z]) )
      | [&~] | \{\}
      | (\\[^a-zA-Z])""",
    re.VERBOSE,
)
_NEEDED_SPACE = re.compile(r"(\\[a-zA-Z]++) (?=[a-zA-Z])")
_BRACED_SCRIPT = re.compile(r"([_^])\{(\w|\\[a-zA-Z]+(?=\}(?![a-zA-Z])))\}")
_SYNONYMS = {
    **dict.fromkeys(("autoref", "cref", "Cref", "eqref"), "ref"),
    **dict.fromkeys(("dfrac", "tfrac"), "frac"),
    **dict.fromkeys(("mbox", "textrm"), "text"),
    **dict.fromkeys(("cdots", "ldots"), "dots"),
    "le": "leq",
    "ge": "geq",
    "ne": "neq",
    "rightarrow": "to",
}
_SYNONYM = re.compile(rf"\\({'|'.join(_SYNONYMS)})(?![a-zA-Z])")
_FINAL_PUNCTUATION = re.compile(r"(?<![.\\])([.,;])$|\\(?:text|mbox)\{ ?([.,;]) ?\}$")


def formula(start: int, end: int, body: str) -> Iterator[Mark]:
    """A formula in TeX notation. A comma or full stop at its end belongs to the sentence."""
    shown = " ".join(_LAYOUT.sub(_kept, body).split())
    final = _FINAL_PUNCTUATION.search(shown, max(len(shown) - 10, 0))
    if final:
        shown = shown[: final.start()].rstrip()
    text = shown.replace(" ", "")
    if "\\" in text:
        text = _NEEDED_SPACE.sub("\\1\0", shown).replace(" ", "").replace("\0", " ")
        text = _SYNONYM.sub(lambda found: "\\" + _SYNONYMS[found[1]], text)
    if "{" in text:
        text = _BRACED_SCRIPT.sub(r"\1\2", text)
    if text:
        yield Mark(start, end, TokenKind.MATH, text, f"${shown}$")
    else:
        yield Mark(start, end, Effect.HIDDEN)
    if final:
        yield Mark(end, end, Effect.TEXT, final[1] or final[2])


def display(start: int, end: int, body: str) -> Iterator[Mark]:
    """A formula on lines of its own, which may end its sentence without a full stop."""
    yield Mark(start, start, Effect.TEXT, " ")
    yield from formula(start, end, body)
    yield Mark(end, end, Effect.TEXT, PAUSE)


def whole_formula(text: str) -> Iterator[Mark]:
    """The syntax of a block that is one formula."""
    return formula(0, len(text), text)


def _kept(found: re.Match[str]) -> str:
    return found[1] or " "

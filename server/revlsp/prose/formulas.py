"""Formulas as literals that are equal however they are laid out."""

import re
from collections.abc import Iterator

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
_SYNONYMS = {"le": "leq", "ge": "geq", "ne": "neq", "to": "rightarrow", "dots": "ldots"}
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


def _kept(found: re.Match[str]) -> str:
    return found[1] or " "

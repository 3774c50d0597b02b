"""What the intent classifier sees of an edit: its changed words, and measures of its shape.

Both come from source text, because markup tells intents apart: a citation is evidence, a link
alone is upkeep. The patterns cover wikitext, which the labelled data is in, and our own formats.
"""

import math
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rapidfuzz.distance import Indel, Levenshtein, Prefix

from revlsp.revisions.evidence.english import FUNCTION_WORDS

_TOKEN = re.compile(r"\w+(?:['’]\w+)?|\[\[|\]\]|\{\{|\}\}|''+|==+|[^\w\s]")
_CITATION = re.compile(
    r"<ref[^<>]*/>|<ref[^<>]*>[^<]*(?:</ref>)?|\{\{(?:cite|sfn|harv)[^{}]*(?:\}\})?"
    r"|\\\w*cite\w*\*?(?:\[[^\[\]]*\])*\{[^{}]*\}|\[[@^][^\[\]]*\]|:cite\S*`[^`]*`",
    re.IGNORECASE,
)
_ADDRESS = re.compile(r"https?://[^\s|<>\])}]+")
_UNREAD = re.compile(
    r"\{\{[^{}]*\}\}|<[^<>]*>|\[\[[^\[\]|]*\||\]\([^()]*\)|\\[A-Za-z]+|:[a-z:]+:(?=`)|&\w+;"
)
_MARKUP = re.compile(r"[\[\]{}|*_`=#]|''+")
_COUNTED = {
    "citations": _CITATION,
    "addresses": _ADDRESS,
    "links": re.compile(r"\[\[|\]\(|\\(?:href|url|\w*ref)\{"),
    "link labels": re.compile(r"\[\[[^\[\]|]*\|"),
    "templates": re.compile(r"\{\{"),
    "bars": re.compile(r"\|"),
    "tags": re.compile(r"<(?!/?ref)"),
    "emphasis": re.compile(r"''+|\*\*|\\(?:emph|textbf|textit)"),
    "brackets": re.compile(r"\("),
    "commas": re.compile(r","),
    "full stops": re.compile(r"[a-z)\]]\.(?:\s|<|$)"),
    "quotes": re.compile(r'["“”]'),
}
_ENCLOSURES = {
    "a link": ("[[", "]]"),
    "a template": ("{{", "}}"),
    "a citation": ("<ref", "</ref>"),
    "brackets": ("(", ")"),
}
_QUALIFIER = re.compile(r"\w+(?:ly|ous|ful|ive|est|able|ary|ic|ant|ent)")
_SHAPES = {
    "field": re.compile(r"\s*[|!]"),
    "item": re.compile(r"\s*[*#]"),
    "heading": re.compile(r"\s*=="),
    "template": re.compile(r"\s*\{\{"),
    "link": re.compile(r"\s*\[\[\w+:"),
}


class Features(NamedTuple):
    words: frozenset[str]
    """Each added word after a plus, and each removed one after a minus."""
    measures: dict[str, float]

    def scaled(self) -> dict[str, float]:
        """Bring words, counts and shares to one scale, for a linear model."""
        return dict.fromkeys(self.words, (len(self.words) or 1) ** -0.25) | {
            name: math.copysign(math.log1p(abs(value)), value) / 2
            for name, value in self.measures.items()
        }


def features(old: str, new: str) -> Features:
    old_tokens, new_tokens = _TOKEN.findall(old), _TOKEN.findall(new)
    old_read, new_read = _as_read(old), _as_read(new)
    raw, read = _Difference(old_tokens, new_tokens), _Difference(old_read, new_read)

    measures = raw.measures("source") | read.measures("read")
    measures |= _content_measures(old_read, new_read)
    lead = old[: Prefix.similarity(old, new)]
    for name, (opening, closing) in _ENCLOSURES.items():
        measures[f"starts in {name}"] = lead.rfind(opening) > lead.rfind(closing)
    measures["characters gained"] = len(new) - len(old)
    for name, pattern in _COUNTED.items():
        measures[f"more {name}"] = len(pattern.findall(new)) - len(pattern.findall(old))
    for name, pattern in _SHAPES.items():
        measures[f"is {name}"] = bool(pattern.match(new or old))
    measures["citation changed"] = _CITATION.findall(old) != _CITATION.findall(new)
    measures["share read"] = (len(old_read) + len(new_read)) / (
        len(old_tokens) + len(new_tokens) or 1
    )
    return Features(frozenset(_signed(raw.removed, raw.added)), measures)


def lost_words(old: str, new: str) -> set[str]:
    """The content words that the newer version no longer has."""
    before, after = (set(re.findall(r"[a-z]{3,}", side.lower())) for side in (old, new))
    return before - after - FUNCTION_WORDS


class _Difference:
    def __init__(self, old: Sequence[str], new: Sequence[str]) -> None:
        self.old, self.new = old, new
        self.sites = [site for site in Levenshtein.opcodes(old, new) if site.tag != "equal"]
        self.removed = [word for site in self.sites for word in old[site.src_start : site.src_end]]
        self.added = [word for site in self.sites for word in new[site.dest_start : site.dest_end]]

    def measures(self, prefix: str) -> dict[str, float]:
        old, new = ({word.lower() for word in side} for side in (self.old, self.new))
        removed, added = " ".join(self.removed), " ".join(self.added)
        measures = {
            "length": len(self.old),
            "growth": len(self.new) - len(self.old),
            "sites": len(self.sites),
            "kept": Indel.normalized_similarity(self.old, self.new),
            "spelled alike": Indel.normalized_similarity(removed.lower(), added.lower()),
            "at the end": bool(self.sites) and self.sites[-1].dest_end >= len(self.new) - 1,
            "words lost": len(old - new),
            "words gained": len(new - old),
        }
        for side, words in (("removed", self.removed), ("added", self.added)):
            measures |= {
                side: len(words),
                f"{side} numbers": sum(word[0].isdigit() for word in words),
                f"{side} names": sum(word[0].isupper() for word in words),
                f"{side} short words": sum(word.islower() and len(word) <= 4 for word in words),
                f"{side} long words": sum(word.islower() and len(word) > 4 for word in words),
                f"{side} marks": sum(not word[0].isalnum() for word in words),
            }
        return {f"{prefix} {name}": float(value) for name, value in measures.items()}


def _content_measures(old: Sequence[str], new: Sequence[str]) -> dict[str, float]:
    """Count the words that only one side has, in any inflection and wherever they stand."""
    before, after = ([word.lower() for word in side if word[0].isalnum()] for side in (old, new))
    measures: dict[str, float] = {
        "same letters": "".join(before) == "".join(after),
        "share of function words": sum(word in FUNCTION_WORDS for word in after) / (len(new) + 1),
    }
    lost, gained = set(before) - set(after), set(after) - set(before)
    for side, words, others in (("lost", lost, gained), ("gained", gained, lost)):
        stems = {word[:4] for word in others}
        content = [one for one in words - FUNCTION_WORDS if one.isalpha() and one[:4] not in stems]
        measures |= {
            f"content {side}": len(content),
            f"qualifiers {side}": sum(bool(_QUALIFIER.fullmatch(word)) for word in content),
            f"function words {side}": len(words & FUNCTION_WORDS),
            f"numbers {side}": sum(word[0].isdigit() for word in words),
        }
    return measures | {"content growth": measures["content gained"] - measures["content lost"]}


def _as_read(source: str) -> list[str]:
    for pattern in (_CITATION, _ADDRESS, _UNREAD):
        source = pattern.sub(" ", source)
    return _TOKEN.findall(_MARKUP.sub("", source))


def _signed(removed: Iterable[str], added: Iterable[str]) -> Iterable[str]:
    for sign, words in (("-", removed), ("+", added)):
        for word in words:
            yield sign + re.sub(r"\d", "0", word.lower())

"""Edits of known type, made by changing real sentences."""

import random
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from revlsp.revisions.evidence import english
from revlsp.revisions.evidence.spelling import is_known
from revlsp.revisions.verdict import RevisionType

Change = Callable[[str, random.Random], str | None]

_DETAIL = re.compile(
    r", (?:which|who|including|especially|except|unless) [^,;.()]+(?:,|(?=\.$))"
    r"| \((?=[^()]* [^()]* )[a-z][^()]+\)"
    r"|(?<=\w{4}) (?:during|within|after|before|until|unless|if|when) [^,;.()]{8,}(?=\.$)"
    r"|(?<=\w), \w{4,}(?=,? (?:and|or) \w+[.,])"
)
_AUXILIARY = re.compile(r"\b(?:is|are|was|were|can|will|should|must)\b(?! not|'t)")
_ROLE = re.compile(r"(?<=\bthe )[a-z]{4,}(?= (?:of|to|is|in|from|and|for|on|with)\b|[.,])")


def generate(
    sentences: Sequence[str], scale: int, rng: random.Random
) -> Iterator[tuple[str, str, RevisionType]]:
    """Yield about `scale` times 20 edits, each in a random direction."""
    opposites = [[min(step) for step in steps] for steps in english.OPPOSITES]
    shares: list[tuple[Change, RevisionType, int]] = [
        (_Replace(_read_groups("synonyms.txt")), RevisionType.MEANING_PRESERVING, 6),
        (_drop_detail, RevisionType.MICRO, 2),
        (_Replace(_read_groups("contrasts.txt")), RevisionType.MACRO, 6),
        (_Replace(opposites), RevisionType.MACRO, 2),
        (_SameSlot(sentences), RevisionType.MACRO, 2),
        (_swap_roles, RevisionType.MACRO, 1),
        (_negate, RevisionType.MACRO, 1),
        (lambda _, rng: rng.choice(sentences), RevisionType.MACRO, 1),
    ]
    for change, type, share in shares:
        tried = ((old, change(old, rng)) for old in rng.sample(sentences, len(sentences)))
        for old, new in islice(((old, new) for old, new in tried if new), share * scale):
            yield (old, new, type) if rng.random() < 0.5 else (new, old, type)


class _Replace:
    """Puts another member of its group for a word, and takes turns among the groups."""

    def __init__(self, groups: Sequence[Sequence[str]]) -> None:
        self._groups = {word: group for group in groups for word in group}
        longest_first = sorted(self._groups, key=len, reverse=True)
        self._word = re.compile(rf"(?<= )(?:{'|'.join(map(re.escape, longest_first))})(?=[ .,])")
        self._uses: dict[str, int] = defaultdict(int)

    def __call__(self, sentence: str, rng: random.Random) -> str | None:
        for found in self._word.finditer(sentence):
            group = self._groups[found[0]]
            if rng.random() < 0.5 ** self._uses[group[0]]:
                self._uses[group[0]] += 1
                return _put(found, rng.choice([word for word in group if word != found[0]]))
        return None


class _SameSlot:
    """Replaces a noun by another that the corpus has between the same two words."""

    def __init__(self, sentences: Sequence[str]) -> None:
        self._nouns = defaultdict(list)
        for sentence in sentences:
            for found in _ROLE.finditer(sentence):
                if is_known(found[0]) and found[0] not in english.FUNCTION_WORDS:
                    self._nouns[_slot(found)].append(found[0])

    def __call__(self, sentence: str, rng: random.Random) -> str | None:
        found = _ROLE.search(sentence)
        if not found or not (nouns := self._nouns[_slot(found)]):
            return None
        other = rng.choice(nouns)
        return _put(found, other) if other[:4] != found[0][:4] else None


def _drop_detail(sentence: str, _: random.Random) -> str | None:
    found = _DETAIL.search(sentence)
    return _put(found, "") if found else None


def _negate(sentence: str, rng: random.Random) -> str | None:
    found = _AUXILIARY.search(sentence)
    return _put(found, f"{found[0]} {rng.choice(['not', 'never', 'no longer'])}") if found else None


def _swap_roles(sentence: str, _: random.Random) -> str | None:
    roles = list(_ROLE.finditer(sentence))
    if len(roles) < 2 or roles[0][0] == roles[1][0]:
        return None
    first, second = roles[:2]
    between = sentence[first.end() : second.start()]
    if english.COORDINATORS & set(between.split()):
        return None
    return sentence[: first.start()] + second[0] + between + first[0] + sentence[second.end() :]


def _slot(found: re.Match[str]) -> tuple[bool, str]:
    return found[0].endswith("s"), found.string[found.end() :].split()[0]


def _put(found: re.Match[str], text: str) -> str:
    return found.string[: found.start()] + text + found.string[found.end() :]


def _read_groups(name: str) -> list[list[str]]:
    lines = Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
    return [line.split(", ") for line in lines if not line.startswith("#")]

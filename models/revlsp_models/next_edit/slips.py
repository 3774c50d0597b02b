"""Made-up slips of the pen. Real edits are too few, and too varied, to teach grammar alone."""

import random
from collections.abc import Callable, Sequence
from string import ascii_lowercase

from revlsp.suggestions.edits import EditedSentence, is_literal
from revlsp.suggestions.words import Change, split
from revlsp_models.next_edit.spelling import is_word

_WORDS_A_SLIP = 14
_APART = 4
_DROPPED = frozenset(split("the a an of to is are be that in and it for as , -"))
_STRAY = ("the", "the", "a", ",", ",", ",", "of", "to", "is", "that", "be")
_CONFUSED = (
    "a an,a the,an the,is are,was were,has have,do does,this these,that those,its it's,then than,"
    "their there,to too,your you're,affect effect,lose loose,of or,of for,in on,in of,in to,on at,"
    "is it,is in,if of,it if,and an,that than,that which,you your,for from,with to,by with,"
    "be been,not no,as a,where were,much many,less fewer,let's lets"
)
_PAIRS = [pair.split() for pair in _CONFUSED.split(",")]
_ENDINGS = (("s", ""), ("", "s"), ("ed", ""), ("ed", "e"), ("ing", ""), ("ing", "e"), ("ly", ""))

Slip = Callable[[Sequence[str], int, random.Random], Change | None]


def with_slips(words: Sequence[str], chance: random.Random) -> EditedSentence:
    """Spoil a sound sentence here and there. The edit's changes mend it."""
    slips: list[Change] = []
    for _ in range(round(chance.uniform(0.2, 1.8) * len(words) / _WORDS_A_SLIP)):
        make = chance.choices(list(_SLIPS), list(_SLIPS.values()))[0]
        for index in chance.sample(range(len(words)), len(words)):
            is_free = all(abs(index - slip.start) > _APART for slip in slips)
            if is_free and not is_literal(words[index]) and (slip := make(words, index, chance)):
                slips.append(slip)
                break
    slips.sort()
    cures, growth = [], 0
    for start, end, text in slips:
        length, original = len(split(text)), "".join(words[start:end]).lstrip()
        cures.append(Change(start + growth, start + growth + length, original))
        growth += length - (end - start)
    return EditedSentence(tuple(EditedSentence(tuple(words), tuple(slips)).edited), tuple(cures))


def _drop(words: Sequence[str], index: int, chance: random.Random) -> Change | None:
    return Change(index, index + 1, "") if f" {words[index].lstrip()}" in _DROPPED else None


def _drop_mark(words: Sequence[str], index: int, chance: random.Random) -> Change | None:
    return Change(index, index + 1, "") if words[index] in (",", "-") else None


def _add_stray(words: Sequence[str], index: int, chance: random.Random) -> Change | None:
    if not (index and words[index].startswith(" ") and words[index - 1][-1].isalpha()):
        return None
    return Change(index, index, chance.choice(_STRAY))


def _double(words: Sequence[str], index: int, chance: random.Random) -> Change | None:
    word = words[index]
    is_short = word.startswith(" ") and word.islower() and len(word) <= 5
    return Change(index + 1, index + 1, word.lstrip()) if is_short else None


def _confuse(words: Sequence[str], index: int, chance: random.Random) -> Change | None:
    word = words[index].lstrip()
    others = [pair[pair[0] == word] for pair in _PAIRS if word in pair]
    return Change(index, index + 1, chance.choice(others)) if others else None


def _inflect(words: Sequence[str], index: int, chance: random.Random) -> Change | None:
    word = words[index].lstrip()
    forms = [word.removesuffix(old) + new for old, new in _ENDINGS if word.endswith(old)]
    forms = [form for form in forms if len(form) > 2 and word.islower() and is_word(form)]
    return Change(index, index + 1, chance.choice(forms)) if forms and len(word) > 3 else None


def _flip_case(words: Sequence[str], index: int, chance: random.Random) -> Change | None:
    word = words[index].lstrip()
    if not (word.isalpha() and word[1:].islower() and (len(word) > 4 or not index)):
        return None
    return Change(index, index + 1, word[0].swapcase() + word[1:])


def _mistype(words: Sequence[str], index: int, chance: random.Random) -> Change | None:
    word = words[index].lstrip()
    if len(word) < 4 or not word.isalpha():
        return None
    cut = chance.randrange(1, len(word) - 1)
    head, one, two, tail = word[:cut], word[cut], word[cut + 1], word[cut + 2 :]
    middles = (two, two + one, one + one + two, chance.choice(ascii_lowercase) + two)
    typed = head + chance.choice(middles) + tail
    return Change(index, index + 1, typed) if typed != word else None


_SLIPS: dict[Slip, int] = {
    _drop: 18,
    _drop_mark: 16,
    _add_stray: 14,
    _double: 4,
    _confuse: 20,
    _inflect: 17,
    _flip_case: 4,
    _mistype: 7,
}

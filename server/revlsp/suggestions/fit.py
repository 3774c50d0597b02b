"""Whether a change that was right in one place can be right in another."""

from rapidfuzz.distance import OSA

from revlsp.suggestions.patterns import Anchor, Pattern, Place, Precedent

_PREPOSITIONS = ("in", "from", "of", "to", "on", "at", "by", "for", "with", "as")
_BEFORE_SINCE = frozenset(("has", "have", "had", "been", "ever", "long"))
_AFTER_SINCE = ("then", "last", "version", ".", ",")
_TIMES_FOR_A_PATTERN_OF_USE = 5


def fits(where: Place, precedent: Precedent) -> bool:
    """Refuse the neighbours that make a change wrong, unless a precedent had such a one too."""
    (left, right), made = where.anchor, precedent.made
    following = where.change.text.lower() or right or ""
    if left in ("a", "an") and (left == "an") != following.startswith(tuple("aeiou")):
        return False
    if _is_about_time(where) or _drops_needed_capital(where):
        return False
    if _is_respelling(precedent.first.pattern):
        return True
    # "A top-down view" and "about 20" use their words in another way.
    if left == "-":
        return bool(made[Anchor(left, None)])
    if made[Anchor(None, right)]:
        return True
    if right == "-" or (right or "")[:1].isdigit():
        return False
    # So does "resulting in", for someone who only ever changed "the resulting value".
    if right in _PREPOSITIONS and precedent.times >= _TIMES_FOR_A_PATTERN_OF_USE:
        return any(made[Anchor(None, word)] for word in _PREPOSITIONS)
    return True


def _is_about_time(where: Place) -> bool:
    """Many writers change since to because, which is wrong where it is about time."""
    start, words = where.change.start, [word.lstrip().lower() for word in where.words]
    if words[start : where.change.end] != ["since"]:
        return False
    is_perfect = not _BEFORE_SINCE.isdisjoint(words[max(0, start - 4) : start])
    return (is_perfect and where.anchor.left != ",") or where.anchor.right in _AFTER_SINCE


def _drops_needed_capital(where: Place) -> bool:
    """A sentence's first word has one, and so has every long word of a title."""
    start, end, new = where.change
    if not ("".join(where.words[start:end]).lstrip()[:1].isupper() and new[:1].islower()):
        return False
    long_words = (word for word in map(str.lstrip, where.words) if len(word) > 4)
    return not start or not any(word.islower() for word in long_words)


def _is_respelling(pattern: Pattern) -> bool:
    return OSA.distance("".join(pattern.old).lower(), pattern.new.lower()) <= 1 < len(pattern.new)

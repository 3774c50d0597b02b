"""One replacement made in many places, which a message names once."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from revlsp.messages.changes import Change, Kind, changes
from revlsp.messages.points import Level, Point
from revlsp.messages.wording import Place, common_names, placed, quotation

_LEAST_SITES = 3
_MOST_SWEEPS = 4
_MOST_WORDS = 6
_STRAIGHT, _CURLY = set("\"'`"), set("“”‘’")


class Site(NamedTuple):
    """An edited sentence, or an edited run of lines between sentences."""

    place: Place
    changes: Sequence[Change]
    level: Level


def sweeps(sites: Sequence[Site]) -> tuple[list[Point], set[int]]:
    """Return the sweeps, and the indices of the sites in which nothing else was done."""
    replacements = [set(_replacements(site)) for site in sites]
    # A replacement that only occurs inside larger rewrites is chance, not a sweep.
    alone = Counter(next(iter(found)) for found in replacements if len(found) == 1)
    del alone[None]
    chosen = {line for line, count in alone.most_common(_MOST_SWEEPS) if count >= _LEAST_SITES}
    swept = {at for at, found in enumerate(replacements) if found and found <= chosen}
    points = [
        _point(line, [sites[at] for at in sorted(swept) if line in replacements[at]])
        for line, _ in alone.most_common(len(chosen))
        if line
    ]
    return points, swept


def _point(line: str, sites: Sequence[Site]) -> Point:
    names = common_names(site.place for site in sites)
    # A few doubtful verdicts among many do not make the whole sweep a change of meaning.
    level = max(Level.NOTABLE, sorted(site.level for site in sites)[len(sites) // 2])
    subjects = [*placed([line], "in", names[:2]), f"{line} throughout", line]
    return Point(level, 10 * len(sites), subjects, subjects[0])


def _replacements(site: Site) -> Iterator[str | None]:
    """Name each of the site's replacements, with None for one that no sweep would make."""
    for joined in site.changes:
        for change in changes(joined.removed, joined.added, bridge=0):
            yield _about_quotes(change) or _about_words(change)


def _about_quotes(change: Change) -> str | None:
    old, new = (set("".join(word.key for word in side)) for side in (change.removed, change.added))
    if old and new and old <= _STRAIGHT and new <= _CURLY:
        return "Replace straight quotes with curly quotes"
    if old and new and old <= _CURLY and new <= _STRAIGHT:
        return "Replace curly quotes with straight quotes"
    return None


def _about_words(change: Change) -> str | None:
    removed, added = change.removed, change.added
    if max(len(removed), len(added)) > _MOST_WORDS:
        return None
    if removed and added:
        return f"Replace {quotation(removed)} with {quotation(added)}"
    if not change.size or change.kind is Kind.GRAMMAR:
        return None
    return f"Add {quotation(added)}" if added else f"Remove {quotation(removed)}"

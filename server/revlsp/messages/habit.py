"""How a repository starts its subjects: Conventional Commits, an `area:` prefix, or neither."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from revlsp.history.git import Git
from revlsp.messages.wording import lowered

_RECENT = 40
_PREFIX = re.compile(r"(?P<area>[\w./-]{1,24})(?P<scope>\([^()]{1,20}\))?!?: +(?P<first>\S)")
_CONVENTIONAL = re.compile(r"feat|fix|docs|style|refactor|perf|test|build|ci|chore|revert")


class PastCommit(NamedTuple):
    subject: str
    paths: list[str]


class Habit(NamedTuple):
    prefix: str = ""
    is_lowercase: bool = False

    def subject(self, line: str) -> str:
        return self.prefix + (lowered(line) if self.is_lowercase else line)


def recent_commits(git: Git, tip: str) -> list[PastCommit]:
    options = ("-z", "--no-merges", "--no-renames", "--name-only", "--ignore-missing")
    log = git.text("log", f"-{_RECENT}", *options, "--format=%x01%s", tip, "--")
    records = (record.split("\0") for record in log.split("\x01")[1:])
    return [
        PastCommit(subject, [one.strip("\n") for one in paths if one])
        for subject, *paths in records
    ]


def habit(past: Sequence[PastCommit], path: str) -> Habit:
    """Follow most of the recent commits. `path` is the file that the subject is about."""
    found = [(match, one) for one in past if (match := _PREFIX.match(one.subject))]
    if 2 * len(found) <= len(past):
        return Habit()
    is_lowercase = 2 * sum(not match["first"].isupper() for match, _ in found) > len(found)
    here = [match for match, one in found if path in one.paths]
    conventional = [match["area"] for match, _ in found if _CONVENTIONAL.fullmatch(match["area"])]
    if 2 * len(conventional) > len(found):
        scopes = Counter(match["scope"] or "" for match in here if match["area"] == "docs")
        scope = next((one for one, _ in scopes.most_common(1) if _is_general(one, path)), "")
        return Habit(f"docs{scope}: ", is_lowercase)
    if not any(_is_general(match["area"], " ".join(one.paths)) for match, one in found):
        return Habit()
    areas = Counter(match["area"] for match in here if _is_general(match["area"], path))
    area = areas.most_common(1)[0][0] if areas else _new_area(found, PurePosixPath(path))
    return Habit(f"{area}: " if area else "", is_lowercase and bool(area))


def _new_area(found: Sequence[tuple[re.Match[str], PastCommit]], path: PurePosixPath) -> str:
    """Name a file that no recent commit touched in the way that theirs were named."""
    ways = Counter(
        way
        for match, one in found
        for way, name in enumerate(_areas(PurePosixPath(next(iter(one.paths), ""))))
        if name.lower() == match["area"].lower()
    )
    area = next(filter(None, (_areas(path)[way] for way, _ in ways.most_common())), path.stem)
    return area if _PREFIX.match(f"{area}: x") else ""


def _areas(path: PurePosixPath) -> list[str]:
    return [path.stem, path.name, path.parent.name, "".join(path.parent.parts[:1])]


def _is_general(area: str, path: str) -> bool:
    """A ticket's number, as in `gh-123:`, belongs to that commit alone."""
    return all(number in path for number in re.findall(r"\d+", area))

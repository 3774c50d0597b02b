"""What each person has read in this clone: where they started, and their marks."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from revlsp.history.git import Git
from revlsp.history.people import Person
from revlsp.history.store import Store

_Record = dict[str, Any]


def mark(path: str, *facts: object) -> str:
    """Name what was read by a digest of its facts. Only clearing marks looks at the path."""
    return f"{digest(*facts)} {path}"


def digest(*facts: object) -> str:
    return hashlib.sha256(ascii(facts).encode()).hexdigest()[:20]


class Reading:
    def __init__(self, git: Git) -> None:
        self._store = Store(git.state_folder() / "read.json", version=1)
        self.path = self._store.path

    def starts(self) -> list[str]:
        """List everybody's starting commits."""
        return [commit for record in self._records() for commit in record["start"]]

    def start(self, person: Person) -> list[str]:
        return list(_record(self._records(), person)["start"])

    def marks(self, person: Person) -> dict[str, list[str]]:
        """Map each path to the digests that were marked in it."""
        return dict(_record(self._records(), person)["marks"])

    def set_start(self, person: Person, commits: Sequence[str]) -> None:
        with self._store.edit() as content:
            _record(content.setdefault("readers", []), person)["start"] = list(commits)

    def add(self, person: Person, marks: Iterable[str]) -> None:
        with self._store.edit() as content:
            by_path = _record(content.setdefault("readers", []), person)["marks"]
            for one in marks:
                new, _, path = one.partition(" ")
                by_path.setdefault(path, []).append(new)
            by_path |= {path: sorted(set(digests)) for path, digests in by_path.items()}

    def clear(self, person: Person, chosen: Callable[[str], bool]) -> None:
        with self._store.edit() as content:
            by_path = _record(content.setdefault("readers", []), person)["marks"]
            for path in list(filter(chosen, by_path)):
                del by_path[path]

    def _records(self) -> list[_Record]:
        return list(self._store.read().get("readers", []))


def _record(records: list[_Record], person: Person) -> _Record:
    """Find the person's record, or add an empty one."""
    for record in records:
        if person.owns(record["name"], record["address"]):
            return record
    records.append({"name": person.name, "address": person.address, "start": [], "marks": {}})
    return records[-1]

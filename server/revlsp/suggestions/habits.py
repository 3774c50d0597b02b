"""What one writer's past commits say about how they edit. It is gathered once, and stored."""

import time
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from revlsp.history.examples import Example
from revlsp.history.git import Git
from revlsp.history.mining import mine_git
from revlsp.history.store import Store
from revlsp.settings import Settings
from revlsp.suggestions.edits import EditedSentence, label_counts
from revlsp.suggestions.patterns import Instance, Pattern, Precedent, instances, precedents
from revlsp.suggestions.words import Change, row_of

_VERSION = 1
_COMMITS_A_STEP = 20


@dataclass(frozen=True, slots=True, eq=False)
class Habits:
    precedents: dict[Pattern, Precedent] = field(default_factory=dict)
    written: Counter[str] = field(default_factory=Counter)
    """How often each word, in lower case, stands in the sentences that they wrote or edited."""
    edits: int = 0
    labels: Sequence[int] = ()
    """As `label_counts` gives them."""

    @classmethod
    def stored(cls, content: dict[str, Any]) -> Self:
        made = (_instance(line) for line in content.get("changes", ()))
        written = Counter[str](content.get("written", {}))
        return cls(precedents(made), written, content.get("edits", 0), content.get("labels", ()))

    def times_written(self, words: Iterable[str]) -> int:
        """At most how often they wrote these words together."""
        return min((self.written[word.lower()] for word in words), default=0)


class HabitStore:
    def __init__(self, path: Path) -> None:
        self._store = Store(path, _VERSION)

    def read(self) -> Habits:
        return Habits.stored(self._store.read())

    def learn(self, git: Git, settings: Settings, commits: Sequence[str], seconds: float) -> None:
        """Mine those of `commits` that are new, in order, until time is up."""
        deadline = time.monotonic() + seconds
        known = set(self._store.read().get("commits", ()))
        waiting = [commit for commit in commits if commit not in known]
        mined: list[str] = []
        examples: list[Example] = []
        while waiting and time.monotonic() < deadline:
            step, waiting = waiting[:_COMMITS_A_STEP], waiting[_COMMITS_A_STEP:]
            examples += mine_git(git, commits=set(step), settings=settings)
            mined += step
        if mined:
            self.add(mined, examples)

    def add(self, commits: Iterable[str], examples: Iterable[Example]) -> None:
        with self._store.edit() as content:
            # Another window may have mined some of them meanwhile.
            known = set(content.get("commits", ()))
            new = [
                one for one in examples if one.new and not one.repeat and one.commit not in known
            ]
            edits = [EditedSentence.between(one.old, one.new) for one in new if one.old]
            rows = (row_of(sentence.wording) for one in new for sentence in one.new)
            written = Counter(word.lstrip().lower() for row in rows for word in row)
            # A set, so that a commit which was amended or rebased does not count twice.
            changes = {_line(instance) for edit in edits for instance in instances(edit)}
            labels = zip(content.get("labels", (0,) * 4), label_counts(edits), strict=True)
            content.update(
                commits=sorted(known.union(commits)),
                changes=sorted(changes.union(content.get("changes", ()))),
                written=written + Counter(content.get("written", {})),
                edits=content.get("edits", 0) + len(edits),
                labels=[before + added for before, added in labels],
            )


def _line(instance: Instance) -> str:
    words, (start, end, text) = instance
    return "\t".join([*words, str(start), str(end), text])


def _instance(line: str) -> Instance:
    *words, start, end, text = line.split("\t")
    return Instance(tuple(words), Change(int(start), int(end), text))

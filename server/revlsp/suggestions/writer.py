"""The person whom suggestions are for, and what one repository holds of theirs."""

import threading
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

from revlsp.errors import UnreadableError
from revlsp.history.documents import Documents
from revlsp.history.git import Git
from revlsp.history.people import Identity, People, Person, git_user
from revlsp.history.store import Store
from revlsp.history.trees import Content, Draft, Trees, WorkingChanges
from revlsp.inference.models import Models
from revlsp.prose.document import Document
from revlsp.revisions.alignment import align
from revlsp.settings import Settings
from revlsp.suggestions.edits import EditedSentence, shares
from revlsp.suggestions.habits import Habits, HabitStore
from revlsp.suggestions.predictions import Style
from revlsp.suggestions.repeats import Session, suggest_repeats
from revlsp.suggestions.suggestion import Suggestion

_VERSION = 1
_MOST_OTHER_FILES = 30


class Me(NamedTuple):
    """Git's user and nobody else, so that no one's style is ever put on by another."""

    person: Person
    commits: list[str]
    """Newest first."""
    folder: Path

    @classmethod
    def find(cls, git: Git) -> "Me | None":
        if not (user := git_user(git)):
            return None
        layout = ("-z", "--no-merges", "--format=%H%x00%an%x00%ae")
        fields = git.fields("log", *layout, "--ignore-missing", "HEAD", "--")
        authors = list(map(Identity, fields[1::3], fields[2::3]))
        person = People(git, [user, *authors]).person(user)
        mine = {author for author in set(authors) if person.owns(*author)}
        commits = [one for one, by in zip(fields[::3], authors, strict=True) if by in mine]
        name = blake2b(ascii(person.key).encode(), digest_size=8).hexdigest()
        return cls(person, commits, git.state_folder() / "writers" / name)

    @property
    def model_path(self) -> Path:
        return self.folder / "model.safetensors"

    @property
    def habits(self) -> HabitStore:
        return HabitStore(self.folder / "habits.json")


class Writer:
    """Long-lived, since it remembers what it read from git. Any thread may call it."""

    def __init__(self, git: Git, settings: Settings) -> None:
        self.settings = settings
        self.habits = Habits()
        self.me: Me | None = None
        self._git = git
        self._trees = Trees(git)
        self._documents = Documents(git, settings)
        self._choices = Store(git.state_folder() / "suggestions.json", _VERSION)
        self._studying = threading.Lock()
        self._first_seen: dict[str, Content | None] = {}
        self._studied: object = None
        self._edits_between = lru_cache(maxsize=2 * _MOST_OTHER_FILES)(self._compare)

    def study(self, seconds: float) -> None:
        """Learn habits from my commits, newest first. What time does not allow waits for later."""
        with self._studying:
            state = (self._head(), git_user(self._git))
            if state == self._studied:
                return
            self._studied = state
            self.me, self.habits = Me.find(self._git), Habits()
            if self.me:
                self.me.habits.learn(self._git, self.settings, self.me.commits, seconds)
                self.habits = self.me.habits.read()

    def document(self, path: str, data: bytes) -> Document:
        """Read a working file, in the encoding that git knows it to have."""
        return self._documents.get(path, Draft(data))

    def repeats(
        self, path: str, document: Document, models: Models, least: float | None = None
    ) -> list[Suggestion]:
        session = Session({}, [], Counter())
        for file, edits in self._uncommitted(path, document.source).items():
            for index, edit in edits.items():
                session.add(edit, index if file == path else None)
        return suggest_repeats(document, session, self.habits, models, least)

    def style(self) -> Style:
        personal = None
        with suppress(FileNotFoundError):
            if self.me:
                stamp = self.me.model_path.stat().st_mtime_ns
                personal = {"path": str(self.me.model_path.resolve()), "stamp": str(stamp)}
        return Style(shares(self.habits.labels), personal)

    def dismissed(self) -> set[str]:
        """The ids of dismissed suggestions, and the kinds that are never to be offered."""
        return set(self._choices.read().get("dismissed", ()))

    def dismiss(self, names: Iterable[str]) -> None:
        with self._choices.edit() as content:
            content["dismissed"] = sorted({*content.get("dismissed", ()), *names})

    def forget_dismissals(self) -> None:
        with self._choices.edit() as content:
            content.pop("dismissed", None)

    def claim_training_offer(self) -> bool:
        """True once for a repository, in whichever window asks first."""
        if self._choices.read().get("training offered"):
            return False
        with self._choices.edit() as content:
            is_first = not content.get("training offered")
            content["training offered"] = True
        return is_first

    def _uncommitted(self, path: str, source: str) -> dict[str, dict[int, EditedSentence]]:
        # During a merge, a pick or a revert, what differs from HEAD was mostly not typed here.
        if self._git.path("MERGE_MSG").exists():
            return {}
        changes = WorkingChanges(self._trees, self._head(), {path: source})
        others = [one for one in changes if one != path and self._documents.covers(one)]
        edits = {}
        for one in (path, *others[:_MOST_OTHER_FILES]):
            with suppress(UnreadableError):
                old, new = changes[one]
                # A file that git does not know yet is compared with itself as first seen.
                first = self._first_seen.setdefault(one, new) if one == path and not old else old
                edits[one] = self._edits_between(one, first, new)
        return edits

    def _head(self) -> str | None:
        return self._git.text("rev-parse", "--quiet", "--verify", "HEAD", ok=(0, 1)) or None

    def _compare(
        self, path: str, old: Content | None, new: Content | None
    ) -> dict[int, EditedSentence]:
        if old is None or new is None:
            return {}
        return edits_between(self._documents.get(path, old), self._documents.get(path, new))


def edits_between(old: Document, new: Document) -> dict[int, EditedSentence]:
    """Each edited sentence by its index in `new`."""
    edits = {
        link.new.start: EditedSentence.between(
            old.sentences[link.old.start : link.old.stop],
            new.sentences[link.new.start : link.new.stop],
        )
        for link in align(old.sentences, new.sentences).links
        if link.old and link.new
    }
    return {index: edit for index, edit in edits.items() if edit.changes}

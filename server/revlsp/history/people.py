"""Which names and addresses are one person, and which of them is me."""

import os
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, Self

from revlsp.errors import RevlspError
from revlsp.history.git import Git

_BOT_NAME = re.compile(
    r"\[bot\]|(?:^|[\s._-])(?:bot|robot)$|^(?:dependabot|renovate|github[ -]actions?|gitlab[ -]ci"
    r"|travis(?:[ -]ci)?|pre-commit-ci|copilot|bors|weblate)$",
    re.IGNORECASE,
)
_BOT_ADDRESS = re.compile(
    r"\[bot\]@|^(?:bot|actions?@github\.com$|noreply@anthropic\.com$|cursoragent)(?:@|$)",
    re.IGNORECASE,
)


class Identity(NamedTuple):
    name: str
    address: str

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read `Name <address>`, or either part alone."""
        name, bracket, address = text.partition("<")
        if not bracket and "@" in name:
            return cls("", name.strip())
        return cls(name.strip(), address.partition(">")[0].strip())

    def __str__(self) -> str:
        return f"{self.name} <{self.address}>"

    def handles(self) -> set[str]:
        """What two identities must share to be one person."""
        # Hosts lend one such address to everybody who hides their own.
        address = "" if self.address.lower().startswith("noreply@") else self.address
        return {unicodedata.normalize("NFC", part).casefold() for part in (self.name, address)} - {
            ""
        }


@dataclass(frozen=True, slots=True)
class Person:
    name: str
    address: str
    handles: frozenset[str]

    @property
    def key(self) -> str:
        return (self.address or self.name).casefold()

    def owns(self, name: str, address: str) -> bool:
        return not self.handles.isdisjoint(Identity(name, address).handles())


def is_bot(name: str, address: str) -> bool:
    return bool(_BOT_NAME.search(name) or _BOT_ADDRESS.search(address))


def git_user(git: Git) -> Identity | None:
    """Return whom git would record as an author, leaving out its guess from the host's name."""
    entries = git.fields("config", "-z", "--get-regexp", r"^user\.(name|email)$", ok=(0, 1))
    user = {key: value for key, _, value in (entry.partition("\n") for entry in entries)}
    name = os.environ.get("GIT_AUTHOR_NAME") or user.get("user.name", "")
    address = os.environ.get("GIT_AUTHOR_EMAIL") or user.get("user.email", "")
    return Identity(name, address) if name or address else None


class People:
    """Joins the identities that share a name or an address, or that `.mailmap` joins."""

    def __init__(self, git: Git, identities: Iterable[Identity]) -> None:
        known = list(dict.fromkeys(identities))
        contacts = os.fsencode("".join(f"{identity}\n" for identity in known))
        mapped = git.text("check-mailmap", "--stdin", stdin=contacts).split("\n") if known else []
        self._proper = dict(zip(known, map(Identity.parse, mapped), strict=True))
        self._groups: dict[str, frozenset[str]] = {}
        for identity, proper in self._proper.items():
            handles = identity.handles() | proper.handles()
            group = frozenset(handles).union(*(self._groups.get(one, ()) for one in handles))
            self._groups |= dict.fromkeys(group, group)

    def person(self, identity: Identity) -> Person:
        proper = self._proper.get(identity, identity)
        handles = frozenset().union(*(self._groups.get(one, {one}) for one in identity.handles()))
        return Person(proper.name or proper.address, proper.address, handles)

    def find(self, who: str) -> Person:
        """Take a name, an address, or a part of one that fits a single person."""
        wanted = Identity.parse(who)
        people = [self.person(identity) for identity in self._proper]
        if exact := next((person for person in people if person.owns(*wanted)), None):
            return exact
        if wanted.address:
            return self.person(wanted)
        fitting = {
            person.handles: person
            for person in people
            if any(who.casefold() in handle for handle in person.handles)
        }
        if len(fitting) == 1:
            return fitting.popitem()[1]
        if fitting:
            names = ", ".join(sorted(person.name for person in fitting.values())[:5])
            raise RevlspError(
                f"{who!r} fits several people ({names}). Give a full name or address."
            )
        raise RevlspError(
            f"Nobody called {who!r} has a commit here. `git shortlog -sne` lists the authors; "
            "name a newcomer by address."
        )

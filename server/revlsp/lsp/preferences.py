"""The editor's settings: those that override the project's, and two that only an editor has."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from revlsp.errors import RevlspError
from revlsp.settings import Settings

ORIGIN = "The editor's revlsp settings"


@dataclass(frozen=True, slots=True)
class Preferences:
    overrides: Mapping[str, Any] = field(default_factory=dict)
    author: str | None = None
    pause: float = 0.6
    """Seconds without typing before the marks are renewed: longer than between two words."""

    @classmethod
    def parse(cls, section: object) -> Self:
        # Lua has one table type, so Neovim sends no settings as an empty list.
        if not isinstance(values := section or {}, dict):
            raise RevlspError(f"{ORIGIN} must be a table, not {section!r}.")
        overrides = {name: value for name, value in values.items() if value is not None}
        author = overrides.pop("author", "")
        pause = overrides.pop("pause", cls().pause)
        if not isinstance(author, str):
            raise RevlspError(f"{ORIGIN}: author must be a name or an address, not {author!r}.")
        if not isinstance(pause, int | float) or pause < 0:
            raise RevlspError(f"{ORIGIN}: pause must be a number of seconds, not {pause!r}.")
        Settings().updated(overrides, ORIGIN)
        return cls(overrides, author or None, pause)

    @property
    def settings(self) -> Settings:
        """For a file outside any repository."""
        return Settings().updated(self.overrides, ORIGIN)

"""Settings: the project's file, then the editor's, then flags.

A cloned repository is not trusted, so no setting names a command, a model or a folder.
"""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath
from typing import Any, Self

from revlsp.errors import RevlspError

_SEVERITIES = ("error", "warning", "information", "hint", "off")
_CHOICES = {
    "views": ("outgoing", "incoming"),
    "severity_warning": _SEVERITIES,
    "severity_macro": _SEVERITIES,
    "severity_micro": _SEVERITIES,
    "severity_minor": _SEVERITIES,
}


@dataclass(frozen=True, slots=True)
class Settings:
    include: tuple[str, ...] = ()
    """Patterns of further files to read as plain text, such as `*.txt`."""
    exclude: tuple[str, ...] = ()
    latex_notes: tuple[str, ...] = ()
    """Macros whose argument is prose of its own, like a footnote's."""
    latex_math: tuple[str, ...] = ()
    """Environments, or an opening and a closing macro with a space between, that hold math."""
    latex_ignore: tuple[str, ...] = ()
    views: tuple[str, ...] = ("outgoing", "incoming")
    severity_warning: str = "warning"
    """For an incoming macro revision, or my uncommitted one to someone else's sentence."""
    severity_macro: str = "information"
    severity_micro: str = "hint"
    severity_minor: str = "off"
    suggestions: bool = True

    @classmethod
    def load(cls, root: Path) -> Self:
        """Read `.revlsp.toml`, or else `[tool.revlsp]` in `pyproject.toml`."""
        if (own := root / ".revlsp.toml").is_file():
            return cls().updated(_read_toml(own), own.name)
        if (shared := root / "pyproject.toml").is_file():
            return cls().updated(_read_toml(shared).get("tool", {}).get("revlsp", {}), shared.name)
        return cls()

    def updated(self, values: Mapping[str, Any], origin: str) -> Self:
        """Lay `values` over these settings. A table names a group: `latex.notes`."""
        defaults = {field.name: field.default for field in fields(self)}
        changes = {}
        for name, value in _flatten(values).items():
            attribute = name.replace(".", "_")
            if attribute not in defaults:
                known = ", ".join(known.replace("_", ".") for known in defaults)
                raise RevlspError(f"{origin}: unknown setting {name!r}. The settings are {known}.")
            if expected := _expected(value, defaults[attribute], _CHOICES.get(attribute)):
                raise RevlspError(f"{origin}: {name} must be {expected}, not {value!r}.")
            changes[attribute] = tuple(value) if isinstance(value, list) else value
        return replace(self, **changes)  # type: ignore[arg-type]

    def includes(self, path: str) -> bool:
        return _matches(path, self.include)

    def excludes(self, path: str) -> bool:
        return _matches(path, self.exclude)


def _read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise RevlspError(f"Cannot read the settings in {path.name}: {error}") from error


def _flatten(values: Mapping[str, Any]) -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for name, value in values.items():
        if isinstance(value, Mapping):
            flat |= {f"{name}.{inner}": item for inner, item in value.items()}
        else:
            flat[name] = value
    return flat


def _expected(value: object, default: object, choices: tuple[str, ...] | None) -> str | None:
    """Say what `value` should have been, unless it is that."""
    if isinstance(default, bool):
        return None if isinstance(value, bool) else "true or false"
    if isinstance(default, tuple) and not (
        isinstance(value, list) and all(isinstance(item, str) for item in value)
    ):
        return "a list of strings"
    items = value if isinstance(default, tuple) and isinstance(value, list) else [value]
    if choices and any(item not in choices for item in items):
        return f"one of {', '.join(choices)}"
    return None


def _matches(path: str, patterns: tuple[str, ...]) -> bool:
    """As in `.gitignore`: a pattern takes in whole folders, at any depth if it has no slash."""
    file = PurePosixPath(path)
    return any(
        fnmatchcase(str(part) if "/" in pattern.rstrip("/") else part.name, pattern.strip("/"))
        for pattern in patterns
        for part in (file, *file.parents[:-1])
    )

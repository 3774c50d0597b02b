"""The report as a pull request's summary, in GitHub's Markdown."""

import re
from collections import defaultdict
from collections.abc import Iterable
from html import escape

from revlsp.printable import printable
from revlsp.reports.excerpt import excerpt, headline
from revlsp.reports.wording import by_significance, conclusion, counted, since, type_name
from revlsp.revisions.revision import FileReview, Report, Revision

# GitHub refuses a comment of more than 65,536 characters.
_MOST_CHARACTERS = 60_000
_OPEN_SECTIONS = ("Misdescribed", "Skipped", "Unjudged", "Macro")
_TAGS = {"same": "{}", "removed": "<del>{}</del>", "added": "<ins>{}</ins>"}

_MARKUP = re.compile(r"[\\`*_\[\]~|$]")
# Mentions, issue numbers, emoji and bare links are found after unescaping; a joiner breaks them.
_LINK_STARTS = re.compile(r"(?:[@#:]|\bwww|\bGH(?=-))(?=\S)", re.IGNORECASE)


def render(report: Report) -> str:
    parts = [f"## revlsp\n\n{conclusion(report)}\n"]
    parts += [f"**Note:** {_text(note)}\n" for note in report.notes]
    room = _MOST_CHARACTERS
    for title, entries in _sections(report).items():
        shown = _fitting(entries, room)
        room -= sum(map(len, shown))
        if left_out := len(entries) - len(shown):
            shown.append(f"- … and {left_out} more. `--format html` shows them all.\n")
        heading, body = f"{title} ({len(entries)})", "".join(shown)
        if title in _OPEN_SECTIONS:
            parts.append(f"### {heading}\n\n{body}")
        else:
            parts.append(f"<details><summary>{heading}</summary>\n\n{body}\n</details>\n")
    return "\n".join(parts)


def _sections(report: Report) -> dict[str, list[str]]:
    sections: dict[str, list[str]] = defaultdict(list)
    for complaint in report.misdescribed:
        sections["Misdescribed"].append(_entry(complaint.path, complaint.message, complaint.line))
    for skipped in report.skipped:
        sections["Skipped"].append(_entry(skipped.path, skipped.reason))
    for file, revision in by_significance(report):
        sections[type_name(revision).capitalize()].append(_revision(file, revision))
    for file in report.files:
        if notice := "deleted" if file.is_deleted else file.notice:
            sections["Whole files"].append(_entry(file.path, notice))
    for baseline, paths in _by_baseline(report.files).items():
        files = paths[0] if len(paths) == 1 else counted(len(paths), "file")
        sections["Baselines"].append(_entry(files, baseline))
    return sections


def _revision(file: FileReview, revision: Revision) -> str:
    words = "".join(_TAGS[kind].format(_text(text)) for kind, text in excerpt(revision))
    # On the entry's own line, the words cannot begin a heading, a list or a quotation.
    return f"{_entry(file.path, headline(revision), revision.line).rstrip()}<br>{words}\n"


def _entry(path: str, message: str, line: int | None = None) -> str:
    place = f"{_text(path)}:{line}" if line else _text(path)
    return f"- <b>{place}</b> {_text(message)}\n"


def _by_baseline(files: Iterable[FileReview]) -> dict[str, list[str]]:
    paths = defaultdict(list)
    for file in files:
        paths[since(file.baseline)].append(file.path)
    return paths


def _fitting(entries: list[str], room: int) -> list[str]:
    for count, entry in enumerate(entries):
        room -= len(entry)
        if room < 0:
            return entries[:count]
    return entries[:]


def _text(text: str) -> str:
    escaped = _MARKUP.sub(r"\\\g<0>", escape(printable(text), quote=False))
    return _LINK_STARTS.sub(r"\g<0>&NoBreak;", escaped)

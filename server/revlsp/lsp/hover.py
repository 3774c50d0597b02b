"""A revision's hover: its verdict, word diff and origin."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from lsprotocol import types

from revlsp.lsp import phrases
from revlsp.lsp.analysis import Finding
from revlsp.printable import printable
from revlsp.prose.words import word_diff
from revlsp.revisions.revision import Revision

_LONGEST_PART = 600
_SURE = 0.65
_ACTIVE = re.compile(r"[\\`*_\[\]<>&~|$@]|:(?=//)|(?<=www)\.|^[#+=-]")
"""What Markdown, or an editor's additions to it, would act on. Escaping more shows in Neovim."""
_LIST_NUMBER = re.compile(r"^(\d+)(?=[.)])")


class _Style(NamedTuple):
    kind: types.MarkupKind
    escape: Callable[[str], str]
    templates: Mapping[str, str]


_MARKDOWN = _Style(
    types.MarkupKind.Markdown,
    lambda text: _LIST_NUMBER.sub(r"\1\\", _ACTIVE.sub(r"\\\g<0>", text)),
    {"title": "**{}**", "same": "{}", "removed": "~~{}~~", "added": "**{}**"},
)
_PLAIN = _Style(
    types.MarkupKind.PlainText,
    str,
    {"title": "{}", "same": "{}", "removed": "[-{}-]", "added": "{{+{}+}}"},
)


def hover(findings: Sequence[Finding], *, markdown: bool) -> types.MarkupContent:
    style = _MARKDOWN if markdown else _PLAIN
    sections = ("\n\n".join(_paragraphs(finding, style)) for finding in findings)
    return types.MarkupContent(style.kind, "\n\n---\n\n".join(sections))


def _paragraphs(finding: Finding, style: _Style) -> list[str]:
    revision = finding.revision
    title = _styled((revision.verdict.type or "not judged").capitalize(), style, "title")
    return [
        f"{title}: {_styled(_verdict(revision), style)}",
        _difference(revision, style),
        _styled(_origin(finding), style),
    ]


def _difference(revision: Revision, style: _Style) -> str:
    shown, last = "", " "
    for role, text in word_diff(*revision.quoted):
        # Markdown's emphasis needs a space outside it, unless a word ends it and a mark follows.
        is_joined = role == "same" and last.isalnum() and text[0] in ".,;:!?)"
        if part := _styled(text, style, role):
            shown += part if is_joined else f" {part}"
        last = text[-1]
    return shown.lstrip()


def _styled(text: str, style: _Style, role: str = "same") -> str:
    line = printable(text).strip()
    if len(line) > _LONGEST_PART:
        line = f"{line[: _LONGEST_PART // 2]} … {line[-_LONGEST_PART // 2 :]}"
    return style.templates[role].format(style.escape(line)) if line else ""


def _verdict(revision: Revision) -> str:
    verdict = revision.verdict
    details = [str(revision.intent)] if revision.intent else []
    if verdict.confidence is not None and verdict.confidence < _SURE:
        details.append("a close call")
    return f"{verdict.reason} ({', '.join(details)})" if details else verdict.reason


def _origin(finding: Finding) -> str:
    credit = finding.revision.credit
    if credit.commit:
        return f"From {phrases.commit_label(credit)}: “{credit.subject}”"
    baseline = phrases.commit_label(finding.review.baseline.credit)
    return f"From {credit.author or 'you'}, not yet committed. Compared with {baseline}."

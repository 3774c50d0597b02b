"""The reverse check: a message that claims only typos, formatting or wording, over a macro edit."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from revlsp.errors import RevlspError
from revlsp.history.commits import merge_base, resolve
from revlsp.inference.models import Models
from revlsp.messages.changes import Change, changes, read_words, written
from revlsp.messages.draft import is_trailer
from revlsp.messages.edit import Edit
from revlsp.messages.wording import quotation
from revlsp.printable import printable
from revlsp.prose.document import TokenKind
from revlsp.review.reviewer import Reviewer
from revlsp.revisions.revision import Credit, Operation, Report, Revision
from revlsp.revisions.verdict import RevisionType

_MINOR = re.compile(
    r"typos?|typographical|(?:mis)?spell\w*|gramm[ae]\w*|punctuation|commas?|hyphen\w*|apostrophes?"
    r"|capitali[sz]\w*|(?:re)?format\w*|white-?spaces?|spac(?:e|es|ing)|indent\w*|(?:re-?)?wrap\w*"
    r"|reflow\w*|wording|re-?word\w*|rephras\w*|phrasing|word-?smith\w*|copy-?edit\w*|proof-?read\w*"
    r"|style|stylistic|cosmetics?|nits?|markup|lint\w*"
)
_FILLER = re.compile(
    r"fix\w*|correct\w*|improv\w*|tweak\w*|clean\w*|tid(?:y|ied)|adjust\w*|polish\w*|chang\w*"
    r"|edit\w*|remov\w*|add(?:s|ed)?|updat\w*|resolv\w*|made?|make|up|errors?|mistakes?|issues?"
    r"|minor|small|tiny|little|slight\w*|trivial|simple|quick|silly|obvious|better|missing|extra"
    r"|stray|trailing|a|an|the|some|few|couple|of|several|various|misc\w*|more|another|other|one|two"
    r"|three|\d+|and|also|only|just|no|content|meaning|lines?|long|text|sentences?|paragraphs?|docs?"
    r"|documentation|readme|intro\w*|chapter|section|pass|etc|again|oops"
)
_PREFIX = re.compile(r"^(?:\[[^\]]*\] *|([\w./#-]+)(?:\([^()]*\))?!?: +)")
_PLACE = re.compile(r"\b(?:in|on|at|throughout|across|from)\b.*?(?=\band\b|[,;&+]|\. |$)")
_ASIDE = re.compile(r"\((?:gh-|#)\d+\)|\S+\.[a-z]{2,}\b|\b(?:fixes|closes) #\d+")
_ADMITS_MORE = re.compile(
    r"\b(?:also|add|remov|delet|drop|updat|rewr|clarif|explain|mention|say|chang|rais|lower|revers)"
)
_DECISIVE = re.compile(
    r"[<>≤≥≠]|!=|\\(?:[lgn]eq?|neg|not|forall|exists)(?![a-z])|(?<![\w{])-?\d+\.?\d+|[=<>] *-?\d\b"
)
_SLIP_CHARACTERS = {TokenKind.MATH: 8, TokenKind.CODE: 3}
_QUOTED_CHARACTERS = 400


class Misdescribed(NamedTuple):
    credit: Credit
    path: str
    revision: Revision

    @property
    def warning(self) -> str:
        revision = self.revision
        old, new = (
            quotation(read_words(side), _QUOTED_CHARACTERS) for side in (revision.old, revision.new)
        )
        if revision.old and revision.new:
            change = f"It now reads {new}; before, {old}."
        else:
            change = f"It adds {new}." if revision.new else f"It removes {old}."
        return printable(
            "This message claims only a small fix, but the commit changes the meaning of "
            f"{self.path}:{revision.line} ({revision.verdict.reason}). {change}"
        )


def misdescribed_commits(
    reviewer: Reviewer, base: str, head: str | None, models: Models
) -> list[Misdescribed]:
    """Check each commit from `base` to `head` by itself, oldest first."""
    git = reviewer.git
    tip = resolve(git, head or "HEAD")
    options = ("-z", "--reverse", "--min-parents=1", "--max-parents=1", "--format=%H%x00%B")
    fields = git.fields("log", *options, f"{merge_base(git, base, [tip])}..{tip}", "--")
    found: list[Misdescribed] = []
    for commit, message in zip(fields[::2], fields[1::2], strict=True):
        if claims_little(message):
            report = reviewer.since(f"{commit}^", (), models, head=commit)
            _require_verdicts(report, commit)
            found += understated(message, report)
    return found


def claims_little(message: str) -> bool:
    """Whether it speaks of typos, formatting or wording, and of nothing else."""
    subject, *body = (line for line in message.lower().strip().split("\n") if not is_trailer(line))
    prefix = _PREFIX.match(subject)
    words = _claim(subject[prefix.end() :] if prefix else subject)
    # In "typo: teh to the", what follows the colon only gives the particulars.
    is_labelled = bool(prefix and prefix[1] and _MINOR.fullmatch(prefix[1]))
    if not (is_labelled or _is_little(words)):
        return False
    return not any(_ADMITS_MORE.search(line) and not _is_little(_claim(line)) for line in body)


def understated(message: str, report: Report) -> Iterator[Misdescribed]:
    """Yield the macro revisions that the message does not cover."""
    for file in report.files:
        for revision in file.revisions:
            if revision.verdict.type is RevisionType.MACRO and not _is_owned_up(revision, message):
                yield Misdescribed(revision.credit, file.path, revision)


def _claim(line: str) -> list[str]:
    line = _PLACE.sub(" ", _ASIDE.sub(" ", line.replace("copy edit", "copyedit")))
    return re.findall(r"\w+(?:-\w+)*", line.partition(": ")[0])


def _is_little(words: list[str]) -> bool:
    others = [word for word in words if not _MINOR.fullmatch(word)]
    return len(others) < len(words) and all(map(_FILLER.fullmatch, others))


def _is_owned_up(revision: Revision, message: str) -> bool:
    if revision.operation is not Operation.EDIT:
        return False
    edit = Edit(revision.old, revision.new, revision.verdict.type)
    return _is_named(edit, message) or _is_slip_in_a_literal(edit)


def _is_named(edit: Edit, message: str) -> bool:
    """A message such as "Fix typo: 50 should be 500" hides nothing."""
    sides = [
        written(side).strip("`$")
        for one in edit.changes
        for side in (one.removed, one.added)
        if side
    ]
    return all(re.search(rf"(?<![\w-]){re.escape(side)}(?![\w-])", message) for side in sides)


def _is_slip_in_a_literal(edit: Edit) -> bool:
    """A wrong letter in a formula or in code is what its author means by a typo."""
    sites = [one for one in changes(*edit.words, bridge=0) if one.size]
    return bool(sites) and all(map(_is_slip, sites))


def _is_slip(change: Change) -> bool:
    if not len(change.removed) == len(change.added) == 1:
        return False
    [old], [new] = change.removed, change.added
    # A changed amount or relation is never passed over.
    if _DECISIVE.findall(old.written) != _DECISIVE.findall(new.written):
        return False
    return Levenshtein.distance(old.key, new.key) <= _SLIP_CHARACTERS.get(new.kind, 0)


def _require_verdicts(report: Report, commit: str) -> None:
    verdicts = (revision.verdict for file in report.files for revision in file.revisions)
    reasons = [f"{one.path}: {one.reason}" for one in report.skipped]
    reasons += (verdict.reason for verdict in verdicts if verdict.type is None)
    if reasons:
        raise RevlspError(f"Cannot check the message of commit {commit[:7]}. {reasons[0]}")

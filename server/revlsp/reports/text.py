"""The report for a terminal: the revisions, most significant first, and then each baseline."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from click import style

from revlsp.printable import printable
from revlsp.reports.excerpt import excerpt
from revlsp.reports.wording import (
    by_significance,
    conclusion,
    counted,
    since,
    tally,
    type_name,
    who,
)
from revlsp.revisions.revision import FileReview, Operation, Report, Revision
from revlsp.revisions.verdict import RevisionType

_COLOURS = {"macro": "red", "micro": "yellow", "unjudged": "magenta"}
_MOST_QUIET_LINES = 5
_FEWEST_REPEATS = 4

_Found = tuple[FileReview, Revision]


def render(report: Report, least: RevisionType = RevisionType.MICRO) -> str:
    """Show the revisions that reach `least`, and count all. `click.echo` drops the colours."""
    blocks = [_block(alike) for alike in _repeats(report.reaching(least))]
    complaints = (f"{one.path}:{one.line}: {one.message}" for one in report.misdescribed)
    closing = [*_baselines(report.files), conclusion(report), *complaints, *report.notes]
    return "\n".join([*blocks, *map(printable, closing)]) + "\n"


def _repeats(report: Report) -> list[list[_Found]]:
    """Gather the edits in which one person made the same replacement."""
    groups: dict[object, list[_Found]] = defaultdict(list)
    for file, revision in by_significance(report):
        changed = tuple(piece for piece in excerpt(revision) if piece[0] != "same")
        is_replacement = len(changed) > 1 and revision.operation is Operation.EDIT
        key = (revision.verdict.type, revision.credit.author, changed)
        groups[key if is_replacement else id(revision)].append((file, revision))
    return [
        part
        for group in groups.values()
        for part in ([group] if len(group) >= _FEWEST_REPEATS else ([one] for one in group))
    ]


def _block(alike: list[_Found]) -> str:
    (file, revision), *others = alike
    block = f"{_headline(file, revision)}\n    {_words(revision)}\n"
    if not others:
        return block
    places = ", ".join(f"{file.path}:{revision.line}" for file, revision in others)
    return f"{block}    {style(f'The same at {printable(places)}', dim=True)}\n"


def _headline(file: FileReview, revision: Revision) -> str:
    kind = type_name(revision)
    details = [one for one in (who(revision.credit), revision.intent) if one]
    if revision.moved_from and revision.operation is Operation.EDIT:
        details.append(f"moved from {revision.moved_from}")
    if revision.moved_to:
        details.append(f"moved to {revision.moved_to}")
    parts = (
        style(printable(f"{file.path}:{revision.line}:"), bold=True),
        style(kind, fg=_COLOURS.get(kind), bold=True),
        # Why a pair went unjudged is said once, among the errors.
        printable(revision.verdict.reason) if revision.verdict.type else "",
        style(printable(f"({'; '.join(details)})"), dim=True) if details else "",
    )
    return " ".join(filter(None, parts))


def _words(revision: Revision) -> str:
    return "".join(_marked(kind, text) for kind, text in excerpt(revision))


def _marked(kind: str, text: str) -> str:
    """Keep git's brackets beside the colours, for logs and for readers who cannot tell them."""
    if kind == "same":
        return text
    return style(f"{{+{text}+}}", fg="green") if kind == "added" else style(f"[-{text}-]", fg="red")


def _baselines(files: list[FileReview]) -> Iterator[str]:
    """Give each baseline once. Those of many files without revisions go by their reason."""
    groups: dict[str, list[FileReview]] = defaultdict(list)
    for file in files:
        groups[since(file.baseline)].append(file)
    quiet = {name: group for name, group in groups.items() if not any(map(_has_news, group))}
    if len(quiet) <= _MOST_QUIET_LINES:
        quiet = {}
    for name, group in groups.items():
        if name not in quiet:
            yield from _group(name, group)
    reasons = Counter(file.baseline.reason for group in quiet.values() for file in group)
    for reason, count in reasons.items():
        yield f"{counted(count, 'file')}: no revisions ({reason})"


def _group(baseline: str, files: list[FileReview]) -> Iterator[str]:
    if len(files) == 1:
        yield f"{files[0].path}: {_news(files[0])} {baseline}"
        return
    # A sweep touches many files, and a line for each would bury the rest.
    listed = [file for file in files if file.notice or _is_marked(file)]
    yield from (f"{file.path}: {_news(file)}" for file in listed)
    total = tally(revision for file in files for revision in file.revisions)
    yield f"{counted(len(files), 'file')}: {total} {baseline}"


def _has_news(file: FileReview) -> bool:
    return bool(file.revisions or file.notice)


def _is_marked(file: FileReview) -> bool:
    return any(one.verdict.reaches(RevisionType.MICRO) for one in file.revisions)


def _news(file: FileReview) -> str:
    notice = "deleted" if file.is_deleted else file.notice
    if notice and not file.revisions:
        return notice
    return f"{notice}; {tally(file.revisions)}" if notice else tally(file.revisions)

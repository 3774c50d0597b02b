"""The report as annotations: GitHub Actions' workflow commands, one a line."""

from revlsp.printable import printable
from revlsp.reports.excerpt import remark
from revlsp.reports.wording import by_significance, conclusion, type_name
from revlsp.revisions.revision import FileReview, Report, Revision

_LEVELS = {"unjudged": "error", "macro": "warning"}
_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def render(report: Report) -> str:
    """GitHub shows only the first ten of each level, so the most significant come first."""
    commands = [
        *(
            _command("error", printable(one.message), "misdescribed", one.path, line=one.line)
            for one in report.misdescribed
        ),
        *(_command("error", printable(one.reason), "skipped", one.path) for one in report.skipped),
        *(_annotation(file, revision) for file, revision in by_significance(report)),
        *(
            _command("notice", printable(file.notice), "file", file.path)
            for file in report.files
            if file.notice
        ),
        *(_command("notice", printable(note), "note") for note in report.notes),
    ]
    return "\n".join([*commands, conclusion(report)]) + "\n"


def _annotation(file: FileReview, revision: Revision) -> str:
    kind = type_name(revision)
    level, title = _LEVELS.get(kind, "notice"), f"{kind} {revision.operation}"
    lines = {"line": revision.line, "endLine": revision.end_line}
    return _command(level, remark(revision), title, file.path, **lines)


def _command(level: str, message: str, title: str, path: str | None = None, **lines: int) -> str:
    # A path keeps its spaces, or GitHub would not find the file.
    file = path and "".join(one if one.isprintable() else printable(one) for one in path)
    properties = {"file": file, **lines, "title": f"revlsp: {title}"}
    listed = ",".join(
        f"{name}={str(value).translate(_IN_PROPERTY)}"
        for name, value in properties.items()
        if value
    )
    return f"::{level} {listed}::{message.translate(_IN_MESSAGE)}"

"""The report as one self-contained page, for a co-author who has no editor."""

from base64 import b64encode
from collections import Counter
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined

from revlsp.printable import printable
from revlsp.reports import wording
from revlsp.reports.layout import lay_out
from revlsp.revisions.revision import Report
from revlsp.revisions.verdict import RevisionType

_TYPES = ("unjudged", *reversed(RevisionType))


def render(report: Report) -> str:
    revisions = [revision for file in report.files for revision in file.revisions]
    types = Counter(map(wording.type_name, revisions))
    marked = {
        wording.type_name(one) for one in revisions if one.verdict.reaches(RevisionType.MICRO)
    }
    template = _environment().get_template("page.html")
    return template.render(
        report=report,
        changed=[file for file in report.files if file.revisions or file.notice],
        types={name: types[name] for name in _TYPES if types[name]},
        checked_types=marked or set(types),
        authors=Counter(revision.credit.author or "" for revision in revisions).most_common(),
        style=_inline("page.css"),
        script=_inline("page.js"),
    )


def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("revlsp.reports", "page"),
        autoescape=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.globals |= {"wording": wording, "lay_out": lay_out}
    return environment


def _inline(name: str) -> dict[str, str]:
    """The page's policy allows these two texts by their hashes, and no other style or script."""
    text = (files("revlsp.reports") / "page" / name).read_text(encoding="utf-8")
    return {
        "text": text,
        "hash": b64encode(sha256(text.encode()).digest()).decode(),
    }

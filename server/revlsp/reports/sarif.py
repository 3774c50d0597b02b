"""The report in SARIF 2.1.0, for code scanning."""

import json
import os
from collections import Counter
from collections.abc import Iterator
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.parse import quote

from revlsp.printable import printable
from revlsp.prose.lines import LineIndex
from revlsp.reports.excerpt import remark
from revlsp.reports.wording import type_name
from revlsp.revisions.revision import Complaint, FileReview, Report, Revision

_Object = dict[str, Any]

_RULES = {
    "misdescribed": ("error", "A commit's message plays down a change of meaning"),
    "unjudged": ("error", "A revision could not be judged"),
    "macro": ("warning", "The text now claims something else"),
    "micro": ("note", "A detail of the meaning changed"),
    "meaning-preserving": ("none", "The same thing is said in other words"),
    "formal": ("none", "Only spelling, punctuation, markup or place changed"),
}


def render(report: Report) -> str:
    results = [*map(_complaint, report.misdescribed)]
    results += [result for file in report.files for result in _revisions(file)]
    is_complete = not report.skipped and all(one["ruleId"] != "unjudged" for one in results)
    notifications = [
        *(_notification("error", one.reason, one.path) for one in report.skipped),
        *(_notification("note", file.notice, file.path) for file in report.files if file.notice),
        *(_notification("note", note) for note in report.notes),
    ]
    run = {
        "tool": {"driver": {"name": "revlsp", "version": version("revlsp"), "rules": _rules()}},
        "invocations": [
            {"executionSuccessful": is_complete, "toolExecutionNotifications": notifications}
        ],
        "columnKind": "utf16CodeUnits",
        "results": results,
    }
    schema = "https://json.schemastore.org/sarif-2.1.0.json"
    return json.dumps({"$schema": schema, "version": "2.1.0", "runs": [run]}, indent=2) + "\n"


def _rules() -> list[_Object]:
    return [
        {"id": name, "shortDescription": {"text": text}, "defaultConfiguration": {"level": level}}
        for name, (level, text) in _RULES.items()
    ]


def _complaint(complaint: Complaint) -> _Object:
    location = _location(complaint.path, {"startLine": complaint.line})
    identity = _digest(complaint.path, complaint.message)
    return _result("misdescribed", printable(complaint.message), location, identity)


def _revisions(file: FileReview) -> Iterator[_Object]:
    lines = LineIndex(file.document.source)
    seen: Counter[str] = Counter()
    for revision in file.revisions:
        # Neither its line, its wrapping, its commit nor its verdict makes it another revision.
        sides = ([one.wording.key for one in side] for side in (revision.old, revision.new))
        digest = _digest(file.path, *sides)
        seen[digest] += 1
        location = _location(file.path, _region(revision, lines))
        identity = f"{digest}:{seen[digest]}"
        result = _result(type_name(revision), remark(revision), location, identity)
        yield result | {"properties": _properties(revision)}


def _result(rule: str, message: str, location: _Object, identity: str) -> _Object:
    return {
        "ruleId": rule,
        "ruleIndex": list(_RULES).index(rule),
        "level": _RULES[rule][0],
        "message": _message(message),
        "locations": [location],
        "partialFingerprints": {"revlspRevision/v1": identity},
    }


def _notification(level: str, message: str, path: str | None = None) -> _Object:
    locations = [_location(path)] if path else []
    return {"level": level, "message": _message(printable(message)), "locations": locations}


def _properties(revision: Revision) -> _Object:
    return {
        "operation": revision.operation,
        "confidence": revision.verdict.confidence,
        "intent": revision.intent,
        "author": revision.credit.author,
        "commit": revision.credit.commit,
    }


def _region(revision: Revision, lines: LineIndex) -> _Object:
    start_line, start_column = lines.position(revision.start, "utf-16")
    end_line, end_column = lines.position(revision.end, "utf-16")
    return {
        "startLine": start_line + 1,
        "startColumn": start_column + 1,
        "endLine": end_line + 1,
        "endColumn": end_column + 1,
    }


def _location(path: str, region: _Object | None = None) -> _Object:
    uri = Path(path).as_uri() if Path(path).is_absolute() else quote(os.fsencode(path))
    place = {"artifactLocation": {"uri": uri}}
    return {"physicalLocation": place | {"region": region} if region else place}


def _message(text: str) -> _Object:
    # Even plain text has syntax in SARIF: `{0}` is a placeholder and `[a](b)` a link.
    return {"text": text.replace("{", "{{").replace("}", "}}").replace("](", "] (")}


def _digest(*parts: object) -> str:
    return sha256(json.dumps(parts).encode()).hexdigest()[:32]

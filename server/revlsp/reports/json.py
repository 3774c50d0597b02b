"""The report for programs. docs/commands.md describes its fields."""

import json
from dataclasses import asdict
from typing import Any

from revlsp.revisions.revision import FileReview, Report, Revision


def render(report: Report) -> str:
    content = {
        "version": 1,
        "files": [_file(file) for file in report.files],
        "skipped": [asdict(one) for one in report.skipped],
        "misdescribed": [asdict(one) for one in report.misdescribed],
        "notes": report.notes,
    }
    return json.dumps(content, indent=2) + "\n"


def _file(file: FileReview) -> dict[str, Any]:
    credit = file.baseline.credit
    return {
        "path": file.path,
        "view": file.view,
        "baseline": {
            "commit": credit.commit,
            "author": credit.author,
            "reason": file.baseline.reason,
        },
        "notice": file.notice,
        "revisions": [_revision(revision) for revision in file.revisions],
    }


def _revision(revision: Revision) -> dict[str, Any]:
    verdict = revision.verdict
    return {
        "operation": revision.operation,
        "type": verdict.type,
        "reason": verdict.reason,
        "confidence": verdict.confidence and round(verdict.confidence, 3),
        "intent": revision.intent,
        "old": revision.old_source,
        "new": revision.new_source,
        "line": revision.line,
        "end_line": revision.end_line,
        "author": revision.credit.author,
        "commit": revision.credit.commit,
        "moved_from": revision.moved_from,
        "moved_to": revision.moved_to,
    }

"""From an analysis to what goes over the wire: diagnostics, lenses and revlsp's own records."""

from collections.abc import Iterator

from lsprotocol import types

from revlsp.inference.models import Json
from revlsp.lsp import phrases
from revlsp.lsp.analysis import Analysis, Finding
from revlsp.lsp.buffer import Buffer
from revlsp.lsp.feature import Annotation
from revlsp.lsp.restore import restoration
from revlsp.revisions.revision import Credit, Revision

_INFORMATION = types.DiagnosticSeverity.Information
_SEVERITIES = {severity.name.lower(): severity for severity in types.DiagnosticSeverity}


def annotations(analysis: Analysis) -> Iterator[Annotation]:
    first_line = len(analysis.buffer.text[:40].partition("\n")[0].rstrip())
    if analysis.skipped:
        yield Annotation(0, first_line, f"Not checked: {analysis.skipped}", _INFORMATION, "skipped")
    if new := next((review for review in analysis.reviews if review.is_new), None):
        yield Annotation(
            0, first_line, phrases.notice(new), types.DiagnosticSeverity.Hint, "notice"
        )
    if unjudged := analysis.unjudged:
        message = phrases.unjudged(unjudged)
        yield Annotation(*unjudged[0].mark, message, _INFORMATION, "unjudged", _data(unjudged[0]))
    for finding in analysis.findings:
        kind = finding.revision.verdict.type
        if kind and (severity := _SEVERITIES.get(finding.severity(analysis.settings))):
            message = phrases.message(finding)
            yield Annotation(*finding.mark, message, severity, kind.value, _data(finding))


def diagnostic(annotation: Annotation, buffer: Buffer) -> types.Diagnostic:
    return types.Diagnostic(
        range=buffer.range(annotation.start, annotation.end),
        message=annotation.message,
        severity=annotation.severity,
        code=annotation.code,
        source="revlsp",
        data=annotation.data,
    )


def lenses(analysis: Analysis) -> list[types.CodeLens]:
    buffer = analysis.buffer
    return [
        types.CodeLens(
            buffer.range(0, 0),
            types.Command(line, "revlsp.explain", arguments=[{"uri": buffer.uri}]),
        )
        for line in (phrases.summaries(analysis) if analysis.is_covered else ())
    ]


def status(analysis: Analysis) -> Json:
    if not analysis.is_covered:
        state = "off"
    elif analysis.failure or analysis.skipped:
        state = "skipped"
    else:
        state = "ready" if analysis.is_complete else "working"
    return {
        "uri": analysis.buffer.uri,
        "version": analysis.buffer.version,
        "state": state,
        "summary": " · ".join(phrases.summaries(analysis)),
        "baselines": _baselines(analysis),
        "counts": phrases.counts(analysis.findings),
    }


def file(analysis: Analysis, root: str) -> Json:
    first = analysis.reviews[0]
    ranked = sorted(analysis.findings, key=lambda finding: -finding.revision.verdict.rank)
    return {
        "uri": analysis.buffer.uri,
        "root": root,
        "path": first.path,
        "baselines": _baselines(analysis),
        "notice": next((review.notice for review in analysis.reviews if review.notice), None),
        "deleted": first.is_deleted,
        "revisions": [_revision(finding, analysis.buffer) for finding in ranked],
    }


def change(revision: Revision) -> Json:
    return credit(revision.credit) | {
        "operation": revision.operation,
        "type": revision.verdict.type,
        "reason": revision.verdict.reason,
        "confidence": revision.verdict.confidence,
        "intent": revision.intent,
        "old": revision.old_source,
        "new": revision.new_source,
    }


def credit(given: Credit) -> Json:
    time = given.time.isoformat() if given.time else None
    return {"author": given.author, "commit": given.commit, "time": time, "subject": given.subject}


def _revision(finding: Finding, buffer: Buffer) -> Json:
    revision = finding.revision
    return {
        **change(revision),
        **_data(finding),
        "range": buffer.range(revision.start, revision.end),
        "message": phrases.message(finding),
        "restorable": restoration(revision, finding.review) is not None,
    }


def _baselines(analysis: Analysis) -> list[Json]:
    return [
        credit(review.baseline.credit) | {"view": review.view, "reason": review.baseline.reason}
        for review in analysis.reviews
    ]


def _data(finding: Finding) -> Json:
    return {"id": finding.id, "view": finding.review.view}

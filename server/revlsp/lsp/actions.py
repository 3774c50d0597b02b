"""The code actions on a revision."""

from collections.abc import Iterator, Sequence

from lsprotocol import types

from revlsp.lsp.analysis import Analysis, Finding
from revlsp.lsp.buffer import Buffer, Edit
from revlsp.lsp.restore import restoration
from revlsp.revisions.revision import Operation, View

_MOST_REVISIONS = 3
"""A selection may cover hundreds, and a menu cannot."""
_RESTORE = {
    Operation.EDIT: "Restore the earlier text",
    Operation.ADD: "Restore the earlier text: remove this passage",
    Operation.DELETE: "Restore the deleted text",
}


def code_actions(
    analysis: Analysis, buffer: Buffer, params: types.CodeActionParams
) -> Iterator[types.CodeAction]:
    """Work from the last analysis, although the writer may have typed since."""
    offered = params.context.diagnostics
    findings = analysis.under_cursor(buffer, buffer.span(params.range))[:_MOST_REVISIONS]
    for finding in findings:
        which = f" ({finding.revision.verdict.reason})" if len(findings) > 1 else ""
        fixes = [
            one
            for one in offered
            if isinstance(one.data, dict) and one.data.get("id") == finding.id
        ]
        if not analysis.compared:
            yield _command(
                f"Mark as read{which}", "revlsp.markRead", buffer, fixes, ids=[finding.id]
            )
        if edit := _restoration(finding, analysis, buffer):
            yield types.CodeAction(
                _RESTORE[finding.revision.operation] + which,
                kind=types.CodeActionKind.QuickFix,
                diagnostics=fixes,
                edit=buffer.workspace_edit([edit]),
            )
    is_invoked = params.context.trigger_kind is types.CodeActionTriggerKind.Invoked
    is_news = any(review.is_new and review.view is View.INCOMING for review in analysis.reviews)
    on_notice = is_news and any(one.code == "notice" for one in offered)
    if not analysis.compared and (findings or on_notice or (is_invoked and analysis.findings)):
        if minor := sum(finding.grade == "minor" for finding in analysis.findings):
            title = f"Mark all minor revisions read ({minor})"
            yield _command(title, "revlsp.markRead", buffer, minor=True)
        yield _command("Mark the file read", "revlsp.markRead", buffer)
    if findings or (is_invoked and analysis.reviews):
        yield _command(
            "Show this sentence's history",
            "revlsp.history",
            buffer,
            position=params.range.start,
            show=True,
        )


def _restoration(finding: Finding, analysis: Analysis, buffer: Buffer) -> Edit | None:
    edit = restoration(finding.revision, finding.review)
    span = edit and buffer.shift_from(analysis.buffer).follow(edit.start, edit.end)
    return Edit(*span, edit.text) if edit and span else None


def _command(
    title: str,
    name: str,
    buffer: Buffer,
    fixes: Sequence[types.Diagnostic] = (),
    **argument: object,
) -> types.CodeAction:
    command = types.Command(title, name, arguments=[{"uri": buffer.uri, **argument}])
    return types.CodeAction(title, types.CodeActionKind.QuickFix, fixes, command=command)

"""The commit buffer: whole messages on offer, and a warning when the author's says too little."""

from collections.abc import Callable, Mapping, Sequence

from lsprotocol import types

from revlsp.inference.models import Json
from revlsp.lsp.buffer import Edit, Span
from revlsp.lsp.commands import File
from revlsp.lsp.feature import Annotation, Command, Feature, Snapshot
from revlsp.lsp.repository import Repository
from revlsp.messages.changeset import Changeset
from revlsp.messages.draft import Draft, comment_start
from revlsp.messages.message import Message, write_messages
from revlsp.messages.misdescribed import claims_little, understated

_MOST_WARNINGS = 5


class CommitMessages(Feature):
    def commands(self) -> Mapping[str, Command]:
        return {"revlsp.commitMessage": self._commit_message}

    async def annotate(
        self, snapshot: Snapshot, show: Callable[[Sequence[Annotation]], None]
    ) -> None:
        if not (snapshot.buffer.is_commit_message and snapshot.repository):
            return
        draft = await _draft(snapshot, snapshot.repository)
        if not claims_little(draft.message):
            show([])
            return
        changeset = await _changeset(snapshot.buffer.uri, snapshot.repository)
        found = list(understated(draft.message, changeset.report))[:_MOST_WARNINGS]
        subject, severity = draft.lines[0], types.DiagnosticSeverity.Warning
        show(
            [
                Annotation(subject.start, subject.stop, one.warning, severity, "misdescribed")
                for one in found
            ]
        )

    async def code_actions(
        self, snapshot: Snapshot, span: Span, is_automatic: bool
    ) -> list[types.CodeAction]:
        if not (snapshot.buffer.is_commit_message and snapshot.repository):
            return []
        # An editor's own box is always open, and a cursor in it is no reason to load a model.
        if is_automatic and not _is_gits(snapshot.buffer.uri):
            return []
        draft = await _draft(snapshot, snapshot.repository)
        messages = await self._write(await _changeset(snapshot.buffer.uri, snapshot.repository))
        if not messages or draft.message.split() == str(messages[0]).split():
            return []
        best = messages[0]
        if draft.lines:
            title = f"Replace the message with: {best.subject}"
            edit = Edit(draft.lines[0].start, draft.lines[-1].stop, str(best))
        else:
            title = f"Write the message: {best.subject}"
            edit = Edit(0, 0, draft.opening(str(best)))
        change = snapshot.buffer.workspace_edit([edit])
        return [types.CodeAction(title, types.CodeActionKind.QuickFix, edit=change)]

    async def completions(self, snapshot: Snapshot, offset: int) -> list[types.CompletionItem]:
        """Offer messages in the first line only, so that they never interrupt the body."""
        typed = snapshot.buffer.text[:offset]
        if not (snapshot.buffer.is_commit_message and snapshot.repository) or "\n" in typed:
            return []
        draft = await _draft(snapshot, snapshot.repository)
        has_body = any(line.start > offset for line in draft.lines)
        end = next((line.stop for line in draft.lines if line.start == 0), offset)
        messages = await self._write(await _changeset(snapshot.buffer.uri, snapshot.repository))
        return [
            types.CompletionItem(
                label=message.subject,
                kind=types.CompletionItemKind.Text,
                detail="revlsp",
                documentation=str(message),
                sort_text=str(rank),
                text_edit=snapshot.buffer.text_edit(
                    Edit(0, end, message.subject if has_body else str(message))
                ),
            )
            for rank, message in enumerate(messages)
        ]

    async def _commit_message(self, file: File) -> Json:
        repository = await self.host.repository(file.uri)
        messages = await self._write(await _changeset(file.uri, repository))
        return {"message": str(messages[0]) if messages else None}

    async def _write(self, changeset: Changeset) -> list[Message]:
        return await self.host.with_models(
            lambda models: write_messages(changeset, models), urgent=True
        )


async def _draft(snapshot: Snapshot, repository: Repository) -> Draft:
    comment = await repository.run(lambda reviewer: comment_start(reviewer.git))
    return Draft.parse(snapshot.buffer.text, comment)


async def _changeset(uri: str, repository: Repository) -> Changeset:
    """Git has staged all by the time it opens an editor. An editor's own box comes earlier."""
    return await repository.consult(Changeset.staged if _is_gits(uri) else Changeset.pending)


def _is_gits(uri: str) -> bool:
    return uri.endswith("/COMMIT_EDITMSG")

"""What the server says to the editor unasked, each thing only if the editor supports it."""

import asyncio
import logging
import uuid
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from revlsp.errors import RevlspError
from revlsp.inference.models import Json
from revlsp.lsp.buffer import Buffer, Edit, Encoding
from revlsp.lsp.tasks import Tasks

_QUIET_SECONDS = 1.0
"""Work that ends sooner shows no progress, which would only flicker."""
_REPORT_SECONDS = 0.25

_log = logging.getLogger(__name__)


@dataclass(slots=True)
class _Work:
    title: str
    owner: asyncio.Task[Any] | None
    """The task to cancel when the user asks, if they may."""
    latest: tuple[str | None, int | None] = (None, None)

    def report(self, message: str, percentage: int | None = None) -> None:
        self.latest = (message, percentage)


class Editor:
    def __init__(self, server: LanguageServer) -> None:
        self._server = server
        self._standing: set[str] = set()
        self.tasks = Tasks(self.report_failure)

    @property
    def encoding(self) -> Encoding:
        return types.PositionEncodingKind(self._server.workspace.position_encoding).value

    @property
    def folders(self) -> list[str]:
        workspace = self._server.workspace
        uris = [folder.uri for folder in workspace.folders.values()]
        return uris or ([workspace.root_uri] if workspace.root_uri else [])

    @property
    def shows_markdown(self) -> bool:
        formats = self._capability("text_document.hover.content_format")
        return types.MarkupKind.Markdown in (formats or ())

    def tell(self, message: str, kind: types.MessageType = types.MessageType.Info) -> None:
        self._server.window_show_message(types.ShowMessageParams(kind, _unlinked(message)))

    def tell_once(self, message: str, kind: types.MessageType) -> None:
        """Say it unless it has been said and not retracted."""
        if message not in self._standing:
            self._standing.add(message)
            self.tell(message, kind)

    def retract(self, message: str) -> None:
        self._standing.discard(message)

    def report_failure(self, error: BaseException) -> None:
        self.tell_once(explain(error), types.MessageType.Error)

    async def offer(self, message: str, *choices: str) -> str | None:
        actions = [types.MessageActionItem(choice) for choice in choices]
        params = types.ShowMessageRequestParams(types.MessageType.Info, _unlinked(message), actions)
        with suppress(JsonRpcException):
            if chosen := await self._server.window_show_message_request_async(params):
                return chosen.title
        return None

    def publish(self, buffer: Buffer, diagnostics: Sequence[types.Diagnostic]) -> None:
        params = types.PublishDiagnosticsParams(buffer.uri, diagnostics, buffer.version)
        self._server.text_document_publish_diagnostics(params)

    def notify(self, method: str, params: Json) -> None:
        """Send a notification of revlsp's own, which other clients would warn about."""
        experimental = self._capability("experimental")
        if isinstance(experimental, dict) and experimental.get("revlsp"):
            self._server.protocol.notify(method, params)

    def refresh_lenses(self) -> None:
        if self._capability("workspace.code_lens.refresh_support"):
            self._server.workspace_code_lens_refresh(None)

    async def apply(self, buffer: Buffer, edit: Edit, label: str) -> bool:
        change = buffer.workspace_edit([edit])
        if self._capability("workspace.workspace_edit.document_changes"):
            # With a version, the editor refuses the edit if the text has changed meanwhile.
            document = types.OptionalVersionedTextDocumentIdentifier(buffer.uri, buffer.version)
            versioned = types.TextDocumentEdit(document, [buffer.text_edit(edit)])
            change = types.WorkspaceEdit(document_changes=[versioned])
        params = types.ApplyWorkspaceEditParams(change, label)
        return (await self._server.workspace_apply_edit_async(params)).applied

    @asynccontextmanager
    async def progress(
        self, title: str, *, cancellable: bool = False
    ) -> AsyncIterator[Callable[..., None]]:
        work = _Work(title, asyncio.current_task() if cancellable else None)
        display = self.tasks.spawn(self._display(work))
        try:
            yield work.report
        finally:
            display.cancel()

    async def _display(self, work: _Work) -> None:
        if not self._capability("window.work_done_progress"):
            return
        await asyncio.sleep(_QUIET_SECONDS)
        bar, token = self._server.work_done_progress, str(uuid.uuid4())
        try:
            await bar.create_async(token)
        except JsonRpcException:
            return
        shown = work.latest
        cancellable = work.owner is not None
        bar.begin(token, types.WorkDoneProgressBegin(work.title, "begin", cancellable, *shown))
        try:
            while not (work.owner and bar.tokens[token].cancelled()):
                await asyncio.sleep(_REPORT_SECONDS)
                if work.latest != shown:
                    shown = work.latest
                    bar.report(token, types.WorkDoneProgressReport("report", cancellable, *shown))
            work.owner.cancel()
        finally:
            bar.end(token, types.WorkDoneProgressEnd())

    def _capability(self, name: str) -> Any:
        """Any part of the dotted name may be missing."""
        found: Any = self._server.client_capabilities
        for part in name.split("."):
            found = getattr(found, part, None)
        return found


def explain(error: BaseException) -> str:
    """Word a failure for the user. One that revlsp did not foresee also goes to the log."""
    if isinstance(error, RevlspError):
        return str(error)
    _log.error("Unexpected failure", exc_info=error)
    return f"revlsp failed with {error!r}. This is a bug; the server's log has the details."


def _unlinked(message: str) -> str:
    """VS Code makes `[label](command:…)` in a message a button, and a co-author could write one."""
    return message.replace("](", "] (")

"""The protocol's methods, each handed on to the workspace."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from importlib.metadata import version
from typing import Any, TypeVar, get_type_hints

from cattrs.errors import BaseValidationError
from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInvalidParams
from pygls.lsp.server import LanguageServer

from revlsp.errors import RevlspError
from revlsp.lsp import convert
from revlsp.lsp.actions import code_actions
from revlsp.lsp.buffer import Buffer
from revlsp.lsp.commands import RevisionCommands
from revlsp.lsp.commit_message import CommitMessages
from revlsp.lsp.editor import Editor
from revlsp.lsp.feature import Feature, Snapshot
from revlsp.lsp.hover import hover
from revlsp.lsp.preferences import Preferences
from revlsp.lsp.suggestions import Suggestions
from revlsp.lsp.workspace import Workspace

T = TypeVar("T")

FEATURES: tuple[type[Feature], ...] = (CommitMessages, Suggestions)

# pygls's own copy of a document breaks lines at a form feed, and these four handlers keep a future
# for every message.
_REPLACED = (
    types.TEXT_DOCUMENT_DID_OPEN,
    types.TEXT_DOCUMENT_DID_CHANGE,
    types.TEXT_DOCUMENT_DID_CLOSE,
    types.WORKSPACE_EXECUTE_COMMAND,
)


def create_server() -> LanguageServer:
    server = LanguageServer("revlsp", version("revlsp"))
    _Methods(server).register()
    return server


class _Methods:
    def __init__(self, server: LanguageServer) -> None:
        self._server = server
        self._editor = Editor(server)
        self._workspace = Workspace(self._editor, FEATURES)
        self._commands = dict(RevisionCommands(self._workspace).commands())
        for feature in self._workspace.features:
            self._commands |= feature.commands()

    def register(self) -> None:
        handlers: dict[str, Callable[[Any], object]] = {
            types.INITIALIZE: self._initialize,
            types.SHUTDOWN: lambda _: self._editor.tasks.cancel(),
            types.WORKSPACE_DID_CHANGE_CONFIGURATION: self._did_change_configuration,
            types.WORKSPACE_EXECUTE_COMMAND: self._execute_command,
            types.TEXT_DOCUMENT_DID_OPEN: self._did_open,
            types.TEXT_DOCUMENT_DID_CHANGE: self._did_change,
            types.TEXT_DOCUMENT_DID_SAVE: self._did_save,
            types.TEXT_DOCUMENT_DID_CLOSE: self._did_close,
            types.TEXT_DOCUMENT_HOVER: self._hover,
            types.TEXT_DOCUMENT_CODE_LENS: self._code_lens,
            types.TEXT_DOCUMENT_CODE_ACTION: self._code_action,
            types.TEXT_DOCUMENT_COMPLETION: self._completion,
        }
        # The decorators set attributes on a handler, which a bound method does not allow.
        manager = self._server.protocol.fm
        manager.features.update(handlers)
        manager.commands.update(self._commands)
        for method in _REPLACED:
            del manager.builtin_features[method]

    def _initialize(self, params: types.InitializeParams) -> None:
        self._configure(params.initialization_options)

    def _did_change_configuration(self, params: types.DidChangeConfigurationParams) -> None:
        self._configure(params.settings)

    def _configure(self, settings: object) -> None:
        if not (isinstance(settings, dict) and "revlsp" in settings):
            return
        try:
            self._workspace.configure(Preferences.parse(settings["revlsp"]))
        except RevlspError as error:
            self._editor.tell(f"{error} The earlier settings stay.", types.MessageType.Error)

    def _did_open(self, params: types.DidOpenTextDocumentParams) -> None:
        item = params.text_document
        self._workspace.open(
            Buffer(item.uri, item.text, self._editor.encoding, item.version, item.language_id)
        )

    def _did_change(self, params: types.DidChangeTextDocumentParams) -> None:
        if document := self._workspace.document(params.text_document.uri):
            document.edit(params.content_changes, params.text_document.version)

    def _did_save(self, params: types.DidSaveTextDocumentParams) -> None:
        if document := self._workspace.document(params.text_document.uri):
            self._workspace.saved(document)

    def _did_close(self, params: types.DidCloseTextDocumentParams) -> None:
        self._workspace.close(params.text_document.uri)

    def _hover(self, params: types.HoverParams) -> types.Hover | None:
        document = self._workspace.document(params.text_document.uri)
        if document is None or document.analysis is None:
            return None
        offset = document.buffer.offset(params.position)
        findings = document.analysis.under_pointer(document.buffer, offset)
        return (
            types.Hover(hover(findings, markdown=self._editor.shows_markdown)) if findings else None
        )

    def _code_lens(self, params: types.CodeLensParams) -> list[types.CodeLens]:
        document = self._workspace.document(params.text_document.uri)
        return convert.lenses(document.analysis) if document and document.analysis else []

    async def _code_action(self, params: types.CodeActionParams) -> list[types.CodeAction]:
        snapshot = await self._snapshot(params.text_document.uri)
        document = self._workspace.document(params.text_document.uri)
        if not (snapshot and document and document.analysis):
            return []
        actions = list(code_actions(document.analysis, snapshot.buffer, params))
        span = snapshot.buffer.span(params.range)
        is_automatic = params.context.trigger_kind is types.CodeActionTriggerKind.Automatic
        actions += await self._collect(
            one.code_actions(snapshot, span, is_automatic) for one in self._workspace.features
        )
        kinds = params.context.only
        return [one for one in actions if not kinds or (one.kind or "").startswith(tuple(kinds))]

    async def _completion(self, params: types.CompletionParams) -> list[types.CompletionItem]:
        if (snapshot := await self._snapshot(params.text_document.uri)) is None:
            return []
        offset = snapshot.buffer.offset(params.position)
        return await self._collect(
            one.completions(snapshot, offset) for one in self._workspace.features
        )

    async def _execute_command(self, params: types.ExecuteCommandParams) -> object:
        if (command := self._commands.get(params.command)) is None:
            raise JsonRpcInvalidParams(f"revlsp has no command {params.command}.")
        shape = next(iter(get_type_hints(command).values()))
        given = params.arguments[0] if params.arguments else {}
        try:
            argument = self._server.protocol.fm.converter.structure(given, shape)
        except (BaseValidationError, TypeError) as error:
            fields = ", ".join(get_type_hints(shape))
            raise JsonRpcInvalidParams(
                f"{params.command} takes one object with {fields}."
            ) from error
        try:
            return await command(argument)
        except RevlspError as error:
            raise JsonRpcException(str(error), types.LSPErrorCodes.RequestFailed) from None

    async def _snapshot(self, uri: str) -> Snapshot | None:
        document = self._workspace.document(uri)
        if document and document.buffer.is_commit_message:
            # An editor may ask for a message the moment it opens, and would not ask again.
            await document.analysed.wait()
        return self._workspace.snapshot(uri)

    async def _collect(self, asked: Iterable[Awaitable[list[T]]]) -> list[T]:
        """One feature's failure is shown, and does not cost the others' answers."""
        collected: list[T] = []
        for answer in await asyncio.gather(*asked, return_exceptions=True):
            if isinstance(answer, list):
                collected += answer
            elif isinstance(answer, Exception):
                self._editor.report_failure(answer)
        return collected

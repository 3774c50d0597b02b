"""The open documents and their repositories. It is the features' `Host`."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from contextlib import AbstractAsyncContextManager
from pathlib import Path
from typing import TypeVar

from lsprotocol import types

from revlsp.inference.models import Models
from revlsp.lsp.buffer import Buffer, document_key, real_path
from revlsp.lsp.document import OpenDocument
from revlsp.lsp.editor import Editor
from revlsp.lsp.feature import Feature, Snapshot
from revlsp.lsp.locations import discover, uri_for
from revlsp.lsp.model_work import ModelWork
from revlsp.lsp.preferences import Preferences
from revlsp.lsp.repository import Repository
from revlsp.review.selection import is_within

T = TypeVar("T")

_NEIGHBOUR_SECONDS = 2.0
_POLL_SECONDS = 1.0
_UNUSED_POLLS = 3
"""A repository without an open document is polled this many times less often."""


class Workspace:
    def __init__(self, editor: Editor, features: Iterable[type[Feature]]) -> None:
        self.editor = editor
        self.models = ModelWork(editor, self._send_statuses)
        self.preferences = Preferences()
        self._documents: dict[str, OpenDocument] = {}
        self._repositories: dict[Path, Repository] = {}
        self.features: Sequence[Feature] = [feature(self) for feature in features]

    @property
    def documents(self) -> Iterable[OpenDocument]:
        return self._documents.values()

    def document(self, uri: str) -> OpenDocument | None:
        return self._documents.get(document_key(uri))

    def open(self, buffer: Buffer) -> None:
        if self.document(buffer.uri):
            self.close(buffer.uri)
        self._documents[document_key(buffer.uri)] = OpenDocument(buffer, self)

    def close(self, uri: str) -> None:
        if (document := self._documents.pop(document_key(uri), None)) is None:
            return
        document.close()
        for feature in self.features:
            feature.closed(document.buffer.uri)
        self.review_neighbours(document)

    def saved(self, document: OpenDocument) -> None:
        if document.repository and not document.buffer.is_commit_message:
            self._announce(document.repository, document.path)
        else:
            document.review()  # It may be in a repository by now.

    def configure(self, preferences: Preferences) -> None:
        if preferences == self.preferences:
            return
        self.preferences = preferences
        for repository in self._repositories.values():
            repository.configure(preferences)
            self._announce(repository, "")
        for document in self.documents:
            document.review()

    def review_neighbours(self, document: OpenDocument) -> None:
        """Text that left one file may be a move in another, and so no longer a deletion there."""
        if document.repository and document.analysis and document.analysis.reviews:
            for neighbour in self._open_in(document.repository):
                if neighbour is not document:
                    neighbour.review(after=_NEIGHBOUR_SECONDS)

    def buffers(self, repository: Repository) -> dict[str, str]:
        return {
            document.path: document.buffer.text
            for document in self._open_in(repository)
            if not document.buffer.is_commit_message
        }

    def uri(self, repository: Repository, path: str) -> str:
        opened = (one.buffer.uri for one in self._open_in(repository) if one.path == path)
        return next(opened, None) or uri_for(repository.git.root / path, self.editor.folders)

    async def repository(self, uri: str) -> Repository:
        if (document := self.document(uri)) and document.repository:
            return document.repository
        git = await asyncio.to_thread(discover, uri)
        if git.root in self._repositories:
            # Whoever asks may have committed a moment ago, and should not see the state before.
            await self._repositories[git.root].refresh()
        if git.root not in self._repositories:
            found = Repository(git, self.preferences, self.editor, self.models, self._changed)
            self._repositories[git.root] = found
            self.spawn(self._watch(found))
        return self._repositories[git.root]

    def snapshot(self, uri: str) -> Snapshot | None:
        document = self.document(uri)
        return document.snapshot() if document else None

    async def with_models(self, work: Callable[[Models], T], *, urgent: bool = False) -> T:
        return await self.models.run(work, urgent=urgent)

    def annotate_again(self, uri: str) -> None:
        if document := self.document(uri):
            document.review()

    def tell(self, message: str, kind: types.MessageType = types.MessageType.Info) -> None:
        self.editor.tell(message, kind)

    async def offer(self, message: str, *choices: str) -> str | None:
        return await self.editor.offer(message, *choices)

    def progress(self, title: str) -> AbstractAsyncContextManager[Callable[..., None]]:
        return self.editor.progress(title, cancellable=True)

    def spawn(self, work: Awaitable[object]) -> None:
        self.editor.tasks.spawn(work)

    async def _watch(self, repository: Repository) -> None:
        """Poll git for as long as the repository has an open document or is in the workspace."""
        root, unused = repository.git.root, 0
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            unused = 0 if any(self._open_in(repository)) else unused + 1
            if unused % _UNUSED_POLLS:
                continue
            folders = filter(None, map(real_path, self.editor.folders))
            if unused and not any(
                one.is_relative_to(root) or root.is_relative_to(one) for one in folders
            ):
                del self._repositories[root]
                return
            await repository.refresh()

    def _changed(self, repository: Repository, path: str) -> None:
        for document in self._open_in(repository):
            if is_within(document.path, [path]):
                document.review()
        self._announce(repository, path)

    def _announce(self, repository: Repository, path: str) -> None:
        file = self.uri(repository, path) if (repository.git.root / path).is_file() else None
        self.editor.notify("revlsp/changed", {"root": self.uri(repository, ""), "uri": file})

    def _open_in(self, repository: Repository) -> Iterator[OpenDocument]:
        return (document for document in self.documents if document.repository is repository)

    def _send_statuses(self) -> None:
        for document in self.documents:
            document.send_status()

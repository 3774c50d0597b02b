"""How a module adds diagnostics, code actions, completions and commands to the server.

Every method is called on the event loop, so slow work goes through `Host.with_models` or a
`Repository`. A `RevlspError` that escapes is shown to the user.
"""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

from lsprotocol import types

from revlsp.inference.models import Json, Models
from revlsp.lsp.buffer import Buffer, Span
from revlsp.lsp.repository import Repository
from revlsp.revisions.revision import FileReview
from revlsp.settings import Settings

T = TypeVar("T")

Command = Callable[[Any], Awaitable[object]]
"""Its one parameter is annotated with a dataclass, which is filled from the client's argument."""


@dataclass(frozen=True, slots=True)
class Snapshot:
    """A prose document or a commit message at one moment. Nothing in it changes later."""

    buffer: Buffer
    repository: Repository | None
    path: str
    """From the repository's root, with forward slashes; outside one, the file's name."""
    settings: Settings
    reviews: tuple[FileReview, ...] = ()
    """One for each view that is shown. After an edit they are empty until the text is reviewed."""
    last_edit: int | None = None
    """Where the writer last typed, if they have since opening the document."""


@dataclass(frozen=True, slots=True)
class Annotation:
    """A diagnostic by offsets. It follows its text through edits, and goes when that changes."""

    start: int
    end: int
    message: str
    severity: types.DiagnosticSeverity
    code: str
    data: Json | None = None


class Host(Protocol):
    """What the server does for a feature."""

    def snapshot(self, uri: str) -> Snapshot | None:
        """The open document as it is now."""

    async def repository(self, uri: str) -> Repository:
        """The repository around a file or folder. Raises `RevlspError` if there is none."""

    async def with_models(self, work: Callable[[Models], T], *, urgent: bool = False) -> T:
        """Run `work` on a thread of its own, showing downloads. Cancelling ends its next `ask`."""

    def annotate_again(self, uri: str) -> None:
        """Have the document reviewed, and so annotated, although its text is as before."""

    def tell(self, message: str, kind: types.MessageType = types.MessageType.Info) -> None: ...

    async def offer(self, message: str, *choices: str) -> str | None:
        """Ask the user, and return their choice."""

    def progress(self, title: str) -> AbstractAsyncContextManager[Callable[..., None]]:
        """Yield `report(message, percentage=None)`, which any thread may call.

        If the user cancels, so is the task that entered the context.
        """

    def spawn(self, work: Awaitable[object]) -> None:
        """Run `work` in the background until it ends or the server does."""


class Feature:
    """Override what applies. A feature is offered prose and commit messages alike."""

    def __init__(self, host: Host) -> None:
        self.host = host

    def commands(self) -> Mapping[str, Command]:
        return {}

    async def annotate(
        self, snapshot: Snapshot, show: Callable[[Sequence[Annotation]], None]
    ) -> None:
        """Runs after each review, until the next edit cancels it.

        Each call of `show` replaces this feature's diagnostics in the document.
        """

    async def code_actions(
        self, snapshot: Snapshot, span: Span, is_automatic: bool
    ) -> list[types.CodeAction]:
        """A request is automatic when the editor makes it because the cursor moved."""
        return []

    async def completions(self, snapshot: Snapshot, offset: int) -> list[types.CompletionItem]:
        return []

    def closed(self, uri: str) -> None:
        """Forget whatever is kept for this document."""

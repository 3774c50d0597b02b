"""Suggestions in the editor: hints, code actions, and training."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from lsprotocol import types

from revlsp.errors import UnreadableError
from revlsp.inference.models import Json, Models
from revlsp.lsp.buffer import Buffer, Edit, Span
from revlsp.lsp.feature import Annotation, Command, Feature, Host, Snapshot
from revlsp.lsp.tasks import on_own_thread
from revlsp.printable import printable
from revlsp.prose.document import Document, Sentence
from revlsp.prose.formats import parse
from revlsp.suggestions.edits import FEWEST_EDITS
from revlsp.suggestions.predictions import suggest_predictions
from revlsp.suggestions.suggestion import Source, Suggestion, selected
from revlsp.suggestions.training import DEFAULT_MINUTES, Training
from revlsp.suggestions.writer import Writer

_MOST_HINTS = 5
_WAIT_SECONDS = 0.4
_STUDY_SECONDS = 2
_SENTENCES_A_STEP = 16


@dataclass(frozen=True, slots=True)
class Dismissal:
    uri: str
    id: str
    """Of one suggestion, or the kind of them all."""


@dataclass(frozen=True, slots=True)
class TrainingRequest:
    uri: str
    minutes: float = DEFAULT_MINUTES


@dataclass
class _Findings:
    """What has been found so far in one version of a document."""

    buffer: Buffer
    suggestions: list[Suggestion] = field(default_factory=list)
    waiting: list[Sentence] | None = None
    """The sentences that the model has yet to read; None until the repeats are in."""
    grew: asyncio.Event = field(default_factory=asyncio.Event)

    def covers(self, span: Span) -> bool:
        return self.waiting is not None and not any(_at(span, one) for one in self.waiting)


class Suggestions(Feature):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._writers: dict[Path, Writer] = {}
        self._findings: dict[str, _Findings] = {}
        self._cursors: dict[str, int] = {}
        """Only for documents that were edited or asked about: reading alone loads no model."""
        self._training: set[Path] = set()

    def commands(self) -> Mapping[str, Command]:
        return {"revlsp.train": self._train, "revlsp.dismissSuggestion": self._dismiss}

    async def annotate(
        self, snapshot: Snapshot, show: Callable[[Sequence[Annotation]], None]
    ) -> None:
        uri, writer = snapshot.buffer.uri, self._writer(snapshot)
        earlier = self._findings.get(uri)
        if snapshot.last_edit is not None and not (earlier and earlier.buffer is snapshot.buffer):
            self._cursors[uri] = snapshot.last_edit
        if not writer or uri not in self._cursors:
            show([])
            return
        findings = self._findings_of(snapshot.buffer)
        with suppress(UnreadableError):
            await self._search(snapshot, writer, findings, show)
        if writer.habits.edits >= FEWEST_EDITS and not writer.style().personal:
            self.host.spawn(self._offer_training(uri, writer))

    async def code_actions(
        self, snapshot: Snapshot, span: Span, is_automatic: bool
    ) -> list[types.CodeAction]:
        buffer = snapshot.buffer
        if not self._writer(snapshot) or (is_automatic and buffer.uri not in self._cursors):
            return []
        if buffer.uri not in self._cursors:
            self.host.annotate_again(buffer.uri)
        self._cursors[buffer.uri] = span.start
        findings = self._findings_of(buffer)
        with suppress(TimeoutError):
            async with asyncio.timeout(_WAIT_SECONDS):
                while not findings.covers(span):
                    findings.grew.clear()
                    await findings.grew.wait()
        here = [one for one in findings.suggestions if _at(span, one.sentence)]
        here.sort(key=lambda one: abs(one.replacement.start - span.start))
        return [action for one in here for action in _actions(one, findings)]

    def closed(self, uri: str) -> None:
        self._findings.pop(uri, None)
        self._cursors.pop(uri, None)

    async def _search(
        self,
        snapshot: Snapshot,
        writer: Writer,
        findings: _Findings,
        show: Callable[[Sequence[Annotation]], None],
    ) -> None:
        """Repeats first, then the model's suggestions, from the cursor outwards."""

        def begin(models: Models) -> tuple[Document, list[Suggestion], set[str]]:
            document = parse(snapshot.buffer.text, snapshot.path, snapshot.settings)
            writer.study(_STUDY_SECONDS)
            return document, writer.repeats(snapshot.path, document, models), writer.dismissed()

        def predict(models: Models) -> list[Suggestion]:
            return suggest_predictions(document, step, style, models)

        document, found, dismissed = await self.host.with_models(begin)
        style, waiting = writer.style(), list(document.sentences)
        while True:
            findings.suggestions, findings.waiting = selected(found, dismissed), waiting
            findings.grew.set()
            show(_hints(findings.suggestions))
            if not waiting:
                return
            cursor = self._cursors[snapshot.buffer.uri]
            waiting.sort(key=lambda one: max(one.start - cursor, cursor - one.end))
            # A request may be waiting for the sentence under the cursor, so that goes alone.
            size = 1 if waiting[0].start <= cursor <= waiting[0].end else _SENTENCES_A_STEP
            step, waiting = waiting[:size], waiting[size:]
            found += await self.host.with_models(predict)

    def _findings_of(self, buffer: Buffer) -> _Findings:
        if buffer.uri not in self._findings or self._findings[buffer.uri].buffer is not buffer:
            self._findings[buffer.uri] = _Findings(buffer)
        return self._findings[buffer.uri]

    def _writer(self, snapshot: Snapshot) -> Writer | None:
        repository, settings = snapshot.repository, snapshot.settings
        if not (repository and settings.suggestions) or snapshot.buffer.is_commit_message:
            return None
        writer = self._writers.get(repository.git.root)
        if not writer or writer.settings != settings:
            writer = self._writers[repository.git.root] = Writer(repository.git, settings)
        return writer

    async def _dismiss(self, dismissal: Dismissal) -> None:
        repository = await self.host.repository(dismissal.uri)
        await repository.run(
            lambda reviewer: Writer(reviewer.git, reviewer.settings).dismiss([dismissal.id])
        )
        if findings := self._findings.get(dismissal.uri):
            findings.suggestions = selected(findings.suggestions, {dismissal.id})
        self._search_again()

    async def _offer_training(self, uri: str, writer: Writer) -> None:
        if not await on_own_thread(writer.claim_training_offer):
            return
        question = (
            f"revlsp can learn your way of editing from your commits here. It takes about "
            f"{DEFAULT_MINUTES:.0f} minutes, on this machine. `revlsp train` does it at any time."
        )
        if await self.host.offer(question, "Train now", "No") == "Train now":
            self.host.tell((await self._train(TrainingRequest(uri)))["message"])

    async def _train(self, request: TrainingRequest) -> Json:
        root = (await self.host.repository(request.uri)).git.root
        if root in self._training:
            return {"message": "Training is already under way in this repository."}
        training = Training(root, request.minutes)
        self._training.add(root)
        try:
            async with self.host.progress("revlsp: training") as report:
                message = await on_own_thread(
                    lambda: training.follow(lambda stage, done: report(stage, round(100 * done)))
                )
        finally:
            training.stop()
            self._training.remove(root)
        self._search_again()
        return {"message": message}

    def _search_again(self) -> None:
        for uri in self._cursors:
            self.host.annotate_again(uri)


def _hints(suggestions: Sequence[Suggestion]) -> list[Annotation]:
    surest = sorted(suggestions, key=lambda one: -one.confidence)[:_MOST_HINTS]
    hints = []
    for one in surest:
        start, end, _ = one.replacement
        # An editor draws nothing under an empty range.
        start, end = (start, end) if start < end else (start - 1, end)
        hint = types.DiagnosticSeverity.Hint
        hints.append(Annotation(start, end, _title(one), hint, "suggestion", {"id": one.id}))
    return hints


def _actions(suggestion: Suggestion, findings: _Findings) -> list[types.CodeAction]:
    buffer, change = findings.buffer, printable(suggestion.title)

    def apply(title: str, chosen: Sequence[Suggestion]) -> types.CodeAction:
        edit = buffer.workspace_edit(Edit(*one.replacement) for one in chosen)
        return types.CodeAction(title, types.CodeActionKind.QuickFix, edit=edit)

    def dismiss(title: str, name: str) -> types.CodeAction:
        argument = {"uri": buffer.uri, "id": name}
        command = types.Command(title, "revlsp.dismissSuggestion", arguments=[argument])
        return types.CodeAction(title, types.CodeActionKind.QuickFix, command=command)

    actions = [apply(_title(suggestion), [suggestion])]
    is_repeat = suggestion.source is Source.REPEAT
    alike = [one for one in findings.suggestions if one.kind == suggestion.kind]
    alike = [one for one in alike if is_repeat and one.source is Source.REPEAT]
    if len(alike) > 1:
        actions.append(apply(f"{change} in all {len(alike)} places", alike))
    actions.append(dismiss(f"Dismiss {change}", suggestion.id))
    if is_repeat:
        actions.append(dismiss(f"Never suggest {change}", suggestion.kind))
    return actions


def _title(suggestion: Suggestion) -> str:
    return printable(f"{suggestion.title}: {suggestion.reason}")


def _at(span: Span, sentence: Sentence) -> bool:
    return span.touches(Span(sentence.start, sentence.end))

"""What the editor shows for one document: the review's diagnostics joined with the features'."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from revlsp.lsp import convert, phrases
from revlsp.lsp.analysis import Analysis
from revlsp.lsp.buffer import Buffer
from revlsp.lsp.editor import Editor
from revlsp.lsp.feature import Annotation, Feature


class Display:
    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._own: list[Annotation] = []
        self._contributed: dict[Feature, tuple[Buffer, Sequence[Annotation]]] = {}
        self._published: list[Annotation] = []
        self._version: int | None = None
        self._summaries: list[str] = []

    def show(self, analysis: Analysis) -> None:
        self._own = list(convert.annotations(analysis))
        # An empty list says "clean", which only a finished review of prose can know.
        self._publish(analysis.buffer, is_verdict=analysis.is_complete and analysis.is_covered)
        if (summaries := phrases.summaries(analysis)) != self._summaries:
            self._summaries = summaries
            self._editor.refresh_lenses()

    def annotate(self, feature: Feature, buffer: Buffer, annotations: Sequence[Annotation]) -> None:
        self._contributed[feature] = (buffer, annotations)
        self._publish(buffer, is_verdict=buffer.is_commit_message)

    def clear(self, buffer: Buffer) -> None:
        self._editor.publish(buffer, [])

    def _publish(self, buffer: Buffer, *, is_verdict: bool) -> None:
        annotations = [*self._own, *self._followed(buffer)]
        is_news = buffer.version != self._version and (is_verdict or bool(annotations))
        if is_news or annotations != self._published:
            self._published, self._version = annotations, buffer.version
            self._editor.publish(buffer, [convert.diagnostic(one, buffer) for one in annotations])

    def _followed(self, buffer: Buffer) -> Iterator[Annotation]:
        for earlier, annotations in self._contributed.values():
            shift = buffer.shift_from(earlier)
            for annotation in annotations:
                if span := shift.follow(annotation.start, annotation.end):
                    yield replace(annotation, start=span.start, end=span.end)

"""What changed between the sentences: code blocks, front matter, comments and other markup."""

from collections.abc import Iterator
from typing import NamedTuple

from rapidfuzz.distance import Indel

from revlsp.messages.changes import Change, changes, source_words
from revlsp.messages.wording import Place
from revlsp.prose.document import Document
from revlsp.revisions.revision import FileReview


class OutsideEdit(NamedTuple):
    place: Place
    changes: list[Change]


class _Line(NamedTuple):
    text: str
    section: str


def outside_edits(file: FileReview) -> list[OutsideEdit]:
    """Return one edit for each run of changed lines."""
    old, new = list(_lines(file.before)), list(_lines(file.document))
    runs: list[tuple[list[_Line], list[_Line]]] = [([], [])]
    for site in Indel.opcodes([line.text for line in old], [line.text for line in new]):
        if site.tag == "equal":
            runs.append(([], []))
        else:
            runs[-1][0].extend(old[site.src_start : site.src_end])
            runs[-1][1].extend(new[site.dest_start : site.dest_end])
    edits = []
    for lost, gained in runs:
        sides = (source_words(" ".join(line.text for line in side)) for side in (lost, gained))
        if found := changes(*sides):
            edits.append(OutsideEdit(Place(file.path, (gained or lost)[0].section), found))
    return edits


def _lines(document: Document) -> Iterator[_Line]:
    """A line of marks alone, such as a bullet or an underline, only dresses a sentence."""
    for gap, section in _gaps(document):
        for line in gap.splitlines():
            if any(map(str.isalnum, line)) and not line.strip().rstrip(".)").isdigit():
                yield _Line(" ".join(line.split()), section)


def _gaps(document: Document) -> Iterator[tuple[str, str]]:
    end, section = 0, ""
    for sentence in document.sentences:
        yield document.source[end : sentence.start], section
        end, section = max(end, sentence.end), sentence.section
    yield document.source[end:], section
    # Revisions are not reported where revlsp is switched off, but the text may have changed.
    for muted in document.muted:
        yield document.source[muted.start : muted.stop], ""

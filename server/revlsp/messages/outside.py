"""What changed between the sentences: code blocks, front matter, comments and other markup."""

from collections.abc import Iterator, Set
from typing import NamedTuple

from rapidfuzz.distance import Indel

from revlsp.messages.changes import Change, changes, source_words
from revlsp.messages.wording import Place
from revlsp.prose.document import Document, Wording
from revlsp.revisions.revision import FileReview


class OutsideEdit(NamedTuple):
    place: Place
    changes: list[Change]


class _Stretch(NamedTuple):
    text: str
    section: str
    beside: tuple[Wording, ...]


def outside_edits(file: FileReview, carried: Set[Wording]) -> list[OutsideEdit]:
    """Return one edit a run of changed lines, but for those that went with `carried` sentences."""
    old, new = list(_lines(file.before)), list(_lines(file.document))
    runs: list[tuple[list[_Stretch], list[_Stretch]]] = [([], [])]
    for site in Indel.opcodes([line.text for line in old], [line.text for line in new]):
        if site.tag == "equal":
            runs.append(([], []))
        else:
            runs[-1][0].extend(old[site.src_start : site.src_end])
            runs[-1][1].extend(new[site.dest_start : site.dest_end])
    edits = []
    for lost, gained in runs:
        if not any(carried.isdisjoint(line.beside) for line in (*lost, *gained)):
            continue
        sides = (source_words(" ".join(line.text for line in side)) for side in (lost, gained))
        if found := changes(*sides):
            edits.append(OutsideEdit(Place(file.path, (gained or lost)[0].section), found))
    return edits


def _lines(document: Document) -> Iterator[_Stretch]:
    """A line of marks alone, such as a bullet or an underline, only dresses a sentence."""
    for gap in _gaps(document):
        for line in gap.text.splitlines():
            if any(map(str.isalnum, line)) and not line.strip().rstrip(".)").isdigit():
                yield gap._replace(text=" ".join(line.split()))


def _gaps(document: Document) -> Iterator[_Stretch]:
    end, section = 0, ""
    previous: tuple[Wording, ...] = ()
    for sentence in document.sentences:
        yield _Stretch(
            document.source[end : sentence.start], section, (*previous, sentence.wording)
        )
        end, section, previous = max(end, sentence.end), sentence.section, (sentence.wording,)
    yield _Stretch(document.source[end:], section, previous)
    # Revisions are not reported where revlsp is switched off, but the text may have changed.
    for muted in document.muted:
        yield _Stretch(document.source[muted.start : muted.stop], "", ())

"""Replay real commits edit by edit, and count the repeats on offer that the commit went on to make.

python -m benchmarks.repeats --histories FOLDER
"""

import random
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import click

from benchmarks.bootstrap import with_interval
from revlsp.errors import UnreadableError
from revlsp.history.documents import Documents
from revlsp.history.git import Git
from revlsp.history.trees import Trees
from revlsp.inference.client import ModelClient
from revlsp.inference.models import Models
from revlsp.prose.document import Document
from revlsp.revisions.alignment import align
from revlsp.settings import Settings
from revlsp.suggestions.edits import EditedSentence
from revlsp.suggestions.patterns import (
    Anchor,
    Concordance,
    Pattern,
    Place,
    Precedent,
    instances,
)
from revlsp.suggestions.placing import place
from revlsp.suggestions.repeats import LEAST_CONFIDENCE, Session, recent_repeats, safe_repeats
from revlsp.suggestions.safety import touches_number
from revlsp.suggestions.words import Change, row_of
from revlsp_models.datasets import histories


class Offer(NamedTuple):
    is_made: bool
    is_firm: bool
    """False for what was offered only because one deliberate change should be."""


File = tuple[Document, dict[int, EditedSentence]]
"""The version before a commit, and the commit's edits by sentence."""

_LATEST = 0.25
_SWEEP = 50


@click.command(help=__doc__)
@click.option("--histories", "folder", type=Path, required=True)
@click.option("--only", multiple=True, help="A history's name; all by default.")
@click.option("--commits", default=60, show_default=True, help="From each one's latest quarter.")
def main(folder: Path, only: Sequence[str], commits: int) -> None:
    models = ModelClient().session()
    print("| | Commits | Offered | Made later | Firm | Made later | Edits that repeat | Covered |")
    print("|---" * 8 + "|")
    everything: list[Counter[str]] = []
    for name, root in histories(folder, only or None):
        counts = [_replay(files, models) for files in _commits(Git(root), commits)]
        _print_row(name, counts)
        everything += counts
    _print_row("All", everything)
    _print_row(f"Under {_SWEEP} edits", [one for one in everything if one["edits"] < _SWEEP])
    _print_row(f"{_SWEEP} edits or more", [one for one in everything if one["edits"] >= _SWEEP])


class _Unchanged(Concordance):
    """The places that are left, once the edits up to a sentence have been made."""

    def __init__(self, document: Document, edits: Mapping[int, EditedSentence]) -> None:
        super().__init__([row_of(sentence.wording) for sentence in document.sentences])
        self.edits, self.reached = edits, -1

    def places(self, pattern: Pattern, anchors: Collection[Anchor]) -> list[Place]:
        return [
            one
            for one in super().places(pattern, anchors)
            if one.sentence > self.reached or not self.is_changed(one)
        ]

    def is_changed(self, where: Place) -> bool:
        changes = self.edits[where.sentence].changes if where.sentence in self.edits else ()
        return any(start <= where.change.start < max(end, start + 1) for start, end, _ in changes)


def _replay(files: Sequence[File], models: Models) -> Counter[str]:
    counts: Counter[str] = Counter()
    precedents: dict[Pattern, Precedent] = {}
    for document, edits in files:
        places, session = _Unchanged(document, edits), Session(precedents, [], Counter())
        offers: dict[tuple[int, Change], Offer] = {}
        _offer(offers, document, places, session, models)
        for index, edit in edits.items():
            made = [one.pattern for one in instances(edit) if not touches_number(*one)]
            counts["repeating"] += sum(pattern in precedents for pattern in made)
            session.add(edit, index)
            places.reached = index
            # Only the changes just made have gained support, so only they can bring new offers.
            renewed = {pattern: precedents[pattern] for pattern in made}
            _offer(offers, document, places, session._replace(precedents=renewed), models)
        counts.update(edits=len(edits), offered=len(offers))
        for is_made, is_firm in offers.values():
            counts.update(made=is_made, firm=is_firm, firm_made=is_made and is_firm)
    return counts


def _offer(
    offers: dict[tuple[int, Change], Offer],
    document: Document,
    places: _Unchanged,
    session: Session,
    models: Models,
) -> None:
    """Note each place once, at its first offer, with whether the commit goes on to make it."""
    new = [
        one
        for one in recent_repeats(places, session)
        if one.confidence >= LEAST_CONFIDENCE and one.place[:2] not in offers
    ]
    for (index, change, *_), _, confidence in safe_repeats(new, document.language, models):
        if place(document, document.sentences[index], change):
            is_ahead = index > places.reached and index in places.edits
            is_made = is_ahead and places.edits[index].made(change)
            offers[index, change] = Offer(is_made, confidence > LEAST_CONFIDENCE)


def _commits(git: Git, most: int) -> Iterator[list[File]]:
    trees, documents = Trees(git), Documents(git, Settings())
    listed = git.text("rev-list", "--parents", "--min-parents=1", "--max-parents=1", "HEAD")
    lines = listed.split("\n")[: round(_LATEST * listed.count("\n"))]
    for commit, parent in map(str.split, random.Random(0).sample(lines, min(most, len(lines)))):
        files = []
        for path, (old, new) in trees.between(parent, commit).items():
            with suppress(UnreadableError):
                if old and new and documents.covers(path):
                    files.append(_edits(documents.get(path, old), documents.get(path, new)))
        if edited := [(document, edits) for document, edits in files if edits]:
            yield edited


def _edits(old: Document, new: Document) -> File:
    edits = {
        link.old.start: EditedSentence.between(
            [old.sentences[link.old.start]], new.sentences[link.new.start : link.new.stop]
        )
        for link in align(old.sentences, new.sentences).links
        if len(link.old) == 1 and link.new
    }
    return old, {index: edits[index] for index in sorted(edits) if edits[index].changes}


def _print_row(name: str, commits: Sequence[Counter[str]]) -> None:
    def ratio(part: str, whole: str) -> str:
        def share(some: Sequence[Counter[str]]) -> float:
            return sum(one[part] for one in some) / max(1, sum(one[whole] for one in some))

        return f"{sum(one[whole] for one in commits)} | {with_interval(commits, share, '.0%')}"

    cells = (ratio("made", "offered"), ratio("firm_made", "firm"), ratio("made", "repeating"))
    print(f"| {name} | {len(commits)} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()

"""The public edits that the general model is built from and measured on."""

import random
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from revlsp.suggestions.edits import FEWEST_EDITS, Shares, label_counts, shares
from revlsp_models import corpus
from revlsp_models.datasets import OPEN_HISTORIES, rows
from revlsp_models.next_edit.splits import Record, cut, from_history, from_rows, without

HISTORIES = tuple(name for name in OPEN_HISTORIES if name != "typst-tutorial-zh")
"""Those in English."""
_SETS = ("argrewrite", "iterater", "wikiins")
_TESTED, _CALIBRATING = 0.12, 0.1


@dataclass(frozen=True, slots=True)
class Material:
    """Three parts with no sentence in common, each by source. An author is `source/name`."""

    training: dict[str, list[Record]]
    calibration: dict[str, list[Record]]
    test: dict[str, list[Record]]

    @classmethod
    def read(cls, data: Path, mined: Path, histories: Sequence[str] = HISTORIES) -> "Material":
        training, calibration, test = {}, {}, {}
        for name in histories:
            records = _credited(name, from_history(corpus.read(mined, name, edits_only=True)))
            earlier, test[name] = cut(records, _TESTED)
            training[name], calibration[name] = cut(earlier, _CALIBRATING)
        tetra, test["tetra"] = (
            _credited("tetra", from_rows(rows(data, "tetra", split))) for split in ("train", "dev")
        )
        training["tetra"], calibration["tetra"] = cut(tetra, 2 * _CALIBRATING)
        training |= {name: from_rows(rows(data, name, "train")) for name in _SETS}
        # Projects share text too, such as licences and codes of conduct.
        return cls(
            _without(training, pooled(calibration) + pooled(test)),
            _without(calibration, pooled(test)),
            test,
        )

    def shares(self) -> dict[str, Shares]:
        """How each author with enough edits to tell edits, going by the training part alone."""
        edits = defaultdict(list)
        for name in self.test:
            for record in self.training[name]:
                edits[record.author].append(record.edit)
        busy = {name: own for name, own in edits.items() if len(own) >= FEWEST_EDITS}
        return {name: shares(label_counts(own)) or [] for name, own in busy.items()}


def pooled(sources: dict[str, list[Record]], each: int | None = None) -> list[Record]:
    """All the sources' records, or a fixed sample of at most `each` of every source."""
    return [
        record
        for records in sources.values()
        for record in random.Random(0).sample(records, min(len(records), each or len(records)))
    ]


def _credited(source: str, records: Iterable[Record]) -> list[Record]:
    return [record._replace(author=f"{source}/{record.author}") for record in records]


def _without(sources: dict[str, list[Record]], held_out: list[Record]) -> dict[str, list[Record]]:
    return {name: without(records, held_out) for name, records in sources.items()}

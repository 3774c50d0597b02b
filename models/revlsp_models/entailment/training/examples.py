"""The labelled edits that the adapter and the decision learn from. All are openly licensed."""

import hashlib
import random
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from revlsp.prose.formats import parse_fragment
from revlsp.revisions.edits import Edit
from revlsp.revisions.verdict import Pair, RevisionType
from revlsp_models import corpus
from revlsp_models.datasets import OPEN_HISTORIES, rows
from revlsp_models.entailment.training.generation import generate

_HERE = Path(__file__).parent
_GENERATED_SCALE = 80
_TETRA_EDITS = 500
_HELD_OUT = 0.2


class Example(NamedTuple):
    source: str
    edit: Edit
    changed: bool
    macro: bool | None
    """None where the label does not tell micro from macro."""

    @property
    def is_real(self) -> bool:
        return self.source not in ("written", "generated")


class _Labelled(NamedTuple):
    source: str
    pair: Pair
    type: RevisionType


def load_examples(data: Path, mined: Path) -> tuple[list[Example], list[Example]]:
    """Those for the adapter, and those held out for the decision. Each needs the model."""
    rng = random.Random(0)
    labelled = [*_public(data, rng), *_own(data, mined, rng)]
    rng.shuffle(labelled)
    learnt: list[Example] = []
    held_out: list[Example] = []
    for source, pair, type in labelled:
        edit = Edit(pair)
        if len(edit.questions) != 1 or edit.questions[0].language != "en":
            continue
        changed = type.rank >= RevisionType.MICRO.rank
        # ArgRewrite's labels name the kind of sentence, and not the size of the change.
        macro = None if changed and source == "argrewrite" else type is RevisionType.MACRO
        # By the new text, so that an edit and its variants fall on one side.
        share = int(fingerprint("", pair.new[0].wording.text), 16) % 100 / 100
        (held_out if share < _HELD_OUT else learnt).append(Example(source, edit, changed, macro))
    return learnt, held_out


def fingerprint(old: str, new: str) -> str:
    """Names a pair in `labels.tsv` without quoting it."""
    letters = re.sub(r"[^a-z0-9|]", "", f"{old}|{new}".lower())
    return hashlib.sha256(letters.encode()).hexdigest()[:10]


def _public(data: Path, rng: random.Random) -> Iterator[_Labelled]:
    for row in rows(data, "argrewrite", "train"):
        if row["old"] and row["new"] and (type := row["extra"].get("fw_proxy")):
            yield _Labelled("argrewrite", _pair(row["old"], row["new"]), RevisionType(type))
    edited = [row for row in rows(data, "tetra", "train") if row["extra"]["op"] == "modify"]
    for row in rng.sample(edited, _TETRA_EDITS):
        yield _Labelled("tetra", _pair(row["old"], row["new"]), RevisionType.MEANING_PRESERVING)


def _own(data: Path, mined: Path, rng: random.Random) -> Iterator[_Labelled]:
    """Real pairs that are model-labelled, pairs written for the purpose, and generated ones."""
    labels = {key: RevisionType(type) for key, type in _table("labels.tsv")}
    sentences = [row["new"] for row in rows(data, "wikiins", "train")]
    for row in rows(data, "iterater", "train"):
        if type := labels.pop(fingerprint(row["old"], row["new"]), None):
            yield _Labelled("iterater", _pair(row["old"], row["new"]), type)
    for name in sorted(set(OPEN_HISTORIES) & set(corpus.names(mined))):
        examples = corpus.read(mined, name, edits_only=True)
        sentences += [example.after for example in examples[:3000]]
        for example in examples:
            if type := labels.pop(fingerprint(example.before, example.after), None):
                yield _Labelled("histories", Pair(example.old, example.new), type)
    for name, old, new in _table("written.tsv"):
        yield _Labelled("written", _pair(old, new), RevisionType(name))
    plain = sorted({text for text in sentences if re.fullmatch(r"[A-Z][\w ,'()-]{30,150}\.", text)})
    for old, new, type in generate(plain, _GENERATED_SCALE, rng):
        yield _Labelled("generated", _pair(old, new), type)


def _pair(old: str, new: str) -> Pair:
    return Pair(parse_fragment(old), parse_fragment(new))


def _table(name: str) -> list[list[str]]:
    lines = (_HERE / name).read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]

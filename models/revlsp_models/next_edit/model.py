"""The whole next-edit model, and the one file that holds it."""

import json
import math
import os
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple, Self

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save

from revlsp.errors import RevlspError
from revlsp.suggestions.edits import EditedSentence
from revlsp.suggestions.safety import changes_content
from revlsp.suggestions.words import Change, changed, split
from revlsp_models.base_models import T5_BASE, T5_SMALL
from revlsp_models.fitting import batched_by_size
from revlsp_models.host import Host
from revlsp_models.next_edit import spelling
from revlsp_models.next_edit.annotator import LABELS, SUGGESTED, Annotator, Label
from revlsp_models.next_edit.backbone import (
    END,
    SENTINELS,
    Backbone,
    Voice,
    merge_adapters,
    trained_weights,
)
from revlsp_models.next_edit.generator import Encoded, Generator, Site, encode, gapped, likelihoods
from revlsp_models.next_edit.ranker import Candidate, Ranker
from revlsp_models.next_edit.users import Clusters

BASES = {"t5-small": T5_SMALL, "t5-base": T5_BASE}
_VERSION = 1
_BATCH_WORDS = 1000


class Search(NamedTuple):
    """How many of a sentence's spans reach the generator, and how likely they must be."""

    spans: int
    least: float


QUICK = Search(spans=2, least=0.04)
THOROUGH = Search(spans=4, least=1e-6)


class Prediction(NamedTuple):
    change: Change
    confidence: float


@dataclass
class NextEditModel:
    base: str
    backbone: Backbone
    parts: torch.nn.ModuleDict
    ranker: Ranker = field(default_factory=lambda: Ranker({}))
    clusters: Clusters = field(default_factory=Clusters)
    tag: str = ""
    """Of the one person whom a personal model speaks for."""
    is_trained: bool = False

    @classmethod
    def untrained(cls, base: str, host: Host) -> Self:
        backbone = Backbone(host.fetch(BASES[base]), host.device, host.dtype)
        parts = {"annotator": Annotator(backbone), "generator": Generator(backbone)}
        return cls(base, backbone, torch.nn.ModuleDict(parts))

    @classmethod
    def load(cls, path: Path, host: Host) -> Self:
        cure = "Run `revlsp train` to replace it, or delete it."
        try:
            with safe_open(path, framework="pt") as file:
                about = json.loads(file.metadata()["about"])
                weights = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
        except (OSError, SafetensorError, LookupError, TypeError, ValueError) as error:
            raise RevlspError(f"Cannot read the model {path} ({error}). {cure}") from error
        if about["version"] != _VERSION:
            raise RevlspError(f"The model {path} is from another version of revlsp. {cure}")
        model = cls.untrained(about["base"], host)
        model.parts.load_state_dict(weights, strict=False)
        model.ranker, model.clusters = Ranker(about["ranker"]), Clusters(**about["clusters"])
        model.tag, model.is_trained = about["tag"], True
        return model

    def save(self, path: Path) -> None:
        """Replace the file in one step, so that an interruption leaves the old one whole."""
        about = {
            "version": _VERSION,
            "base": self.base,
            "ranker": self.ranker.weights,
            "clusters": asdict(self.clusters),
            "tag": self.tag,
        }
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_suffix(f".{os.getpid()}.partial")
        try:
            with draft.open("wb") as file:
                file.write(save(trained_weights(self.parts), {"about": json.dumps(about)}))
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)

    @property
    def annotator(self) -> Annotator:
        return self.parts["annotator"]  # type: ignore[return-value]

    @property
    def generator(self) -> Generator:
        return self.parts["generator"]  # type: ignore[return-value]

    def restarted(self, base: str, host: Host) -> Self:
        """The same ranker and clusters, over another T5 with adapters yet to train."""
        return replace(self.untrained(base, host), ranker=self.ranker, clusters=self.clusters)

    def frozen(self) -> Self:
        """Make the model faster. It can no longer be trained or saved."""
        merge_adapters(self.parts)
        return self

    def voice(self, shares: Sequence[float] | None) -> Voice:
        return Voice(self.tag, self.clusters.nearest(shares))

    def predict(
        self, sentences: Sequence[Sequence[str]], voice: Voice, search: Search = QUICK
    ) -> list[list[Prediction]]:
        """Each sentence's likely changes, the likeliest first."""
        confidence = partial(self.ranker.confidence, is_personal=bool(self.tag))
        return [
            sorted(
                (Prediction(one.change, confidence(one)) for one in candidates),
                key=lambda prediction: -prediction.confidence,
            )
            for candidates in self.candidates(sentences, voice, search)
        ]

    def candidates(
        self, sentences: Sequence[Sequence[str]], voice: Voice, search: Search = QUICK
    ) -> list[list[Candidate]]:
        distinct = list(dict.fromkeys(map(tuple, sentences)))
        found: dict[Sequence[str], list[Candidate]] = {words: [] for words in distinct}
        with torch.inference_mode(), self.backbone.autocast():
            for batch in batched_by_size(distinct, len, _BATCH_WORDS):
                for candidate in self._with_fluency(self._proposed(batch, voice, search)):
                    found[candidate.words].append(candidate)
        return [found[tuple(words)] for words in sentences]

    def _proposed(
        self, sentences: Sequence[Sequence[str]], voice: Voice, search: Search
    ) -> list[Candidate]:
        ready: list[Candidate] = []
        unfilled: list[Candidate] = []
        for words, labels in zip(sentences, self.annotator.annotate(sentences, voice), strict=True):
            ready += _respelt(words, labels)
            for label, candidate in _likeliest_spans(words, labels, search):
                (ready if label.operation == "delete" else unfilled).append(candidate)
        sites = [Site(candidate.words, candidate.change, voice) for candidate in unfilled]
        fills = self.generator.fill(sites) if sites else []
        for candidate, (text, written) in zip(unfilled, fills, strict=True):
            change = candidate.change._replace(text=text)
            if text and written > -math.inf and _is_edit(candidate.words, change):
                ready.append(candidate._replace(change=change, written=written))
        # These would never be offered, so scoring them is wasted time.
        return [one for one in ready if not changes_content(one.words, one.change)]

    def _with_fluency(self, candidates: Sequence[Candidate]) -> list[Candidate]:
        """Ask the pretrained T5, which has read far more text, which version reads better."""
        if not candidates:
            return []
        backbone, prompts, fills = self.backbone, [], []
        for words, change, *_ in candidates:
            # With a neighbour on each side, neither version of the gap is empty.
            start, end, new = max(0, change.start - 1), change.end + 1, changed(words, change)
            prompts.append([*gapped(backbone, words, start, end), END])
            for text in (words[start:end], new[start : end + len(new) - len(words)]):
                fills.append([*backbone.pieces(text), SENTINELS[1]])
        encoded = encode(backbone.t5, backbone.padded(prompts))
        twice = Encoded(*(part.repeat_interleave(2, 0) for part in encoded))
        scores = likelihoods(backbone.t5, twice, backbone.padded(fills)).view(-1, 2).tolist()
        return [
            candidate._replace(fluency_before=before, fluency_after=after)
            for candidate, (before, after) in zip(candidates, scores, strict=True)
        ]


def general_path(host: Host) -> Path:
    return host.weights("next_edit") / "general.safetensors"


def _likeliest_spans(
    words: Sequence[str], labels: torch.Tensor, search: Search
) -> list[tuple[Label, Candidate]]:
    scores, places = labels[:, : len(SUGGESTED)].flatten().sort(descending=True)
    spans: list[tuple[Label, Candidate]] = []
    for located, place in zip(scores.tolist(), places.tolist(), strict=True):
        if len(spans) == search.spans or located < math.log(search.least):
            break
        start, label = place // len(SUGGESTED), SUGGESTED[place % len(SUGGESTED)]
        change = Change(start, start + label.length, "")
        is_spelt = not any(spelling.is_unknown(word.lstrip()) for word in words[start : change.end])
        if change.end <= len(words) and is_spelt and EditedSentence(tuple(words)).is_small(change):
            spans.append((label, Candidate(words, change, located)))
    return spans


def _respelt(words: Sequence[str], labels: torch.Tensor) -> list[Candidate]:
    located = labels[:, LABELS.index(Label("replace", 1))].tolist()
    return [
        Candidate(words, Change(index, index + 1, text), located[index], is_spelling=True)
        for index, word in enumerate(words)
        if word.startswith(" ")
        for text in spelling.corrections(word.lstrip())
    ]


def _is_edit(words: Sequence[str], change: Change) -> bool:
    old = [word.lstrip() for word in words[change.start : change.end]]
    new = [word.lstrip() for word in split(change.text)]
    return old != new and EditedSentence(tuple(words)).is_small(change)

"""The annotator: T5's encoder labels every word with what the writer will do there."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import torch
from torch import nn

from revlsp.suggestions.edits import LONGEST_CHANGE, EditedSentence
from revlsp.suggestions.words import Change
from revlsp_models.next_edit.backbone import PAD, Backbone, Batch, Voice

_RANK = 32
_HIDDEN = 256
_SKIP_PRIOR = 4.5
_IGNORED = -100


class Label(NamedTuple):
    """A Levenshtein label for the span that starts at a word."""

    operation: str
    length: int


# A label carries its span's length, so that its probability is that of one exact span.
SKIP = Label("skip", 1)
REWRITE = Label("rewrite", 1)
SUGGESTED = (
    Label("insert", 0),
    *(Label(name, n + 1) for name in ("delete", "replace") for n in range(LONGEST_CHANGE)),
)
LABELS = (*SUGGESTED, SKIP, REWRITE)


class Annotator(nn.Module):
    def __init__(self, backbone: Backbone) -> None:
        super().__init__()
        self.backbone = backbone
        self.encoder = backbone.adapted(backbone.t5.encoder, _RANK)
        width = backbone.t5.config.d_model
        self.norm = nn.LayerNorm(width, elementwise_affine=False)
        output = nn.Linear(_HIDDEN, len(LABELS))
        output.bias.data[LABELS.index(SKIP)] = _SKIP_PRIOR
        self.head = nn.Sequential(nn.Linear(3 * width, _HIDDEN), nn.GELU(), output)
        self.head.to(backbone.device)

    def forward(self, batch: Batch) -> torch.Tensor:
        """The loss."""
        logits = self._logits(batch).flatten(end_dim=1)
        return nn.functional.cross_entropy(logits, batch["labels"].flatten())

    def annotate(self, sentences: Sequence[Sequence[str]], voice: Voice) -> list[torch.Tensor]:
        """Log probabilities of `LABELS`: a row for each word, and one for the sentence's end."""
        batch = self.batch([(EditedSentence(tuple(words)), voice) for words in sentences])
        rows = self._logits(batch).log_softmax(-1).cpu()
        return [row[: len(words) + 1] for row, words in zip(rows, sentences, strict=True)]

    def size(self, item: tuple[EditedSentence, Voice]) -> int:
        return len(self.backbone.voiced(self.backbone.pieces(item[0].words), item[1])[0])

    def batch(self, edits: Sequence[tuple[EditedSentence, Voice]]) -> Batch:
        inputs, starts, ends = [], [], []
        for edit, voice in edits:
            pieces, offset = self.backbone.voiced(self.backbone.pieces(edit.words), voice)
            sizes = [len(self.backbone.word_pieces(word)) for word in edit.words]
            bounds = list(accumulate([*sizes, 1], initial=offset))
            inputs.append(pieces)
            starts.append(bounds[:-1])
            ends.append(bounds[1:])
        padded = self.backbone.padded
        return {
            "inputs": padded(inputs),
            "starts": padded(starts),
            "ends": padded(ends),
            "labels": padded([_labels(edit) for edit, _ in edits], _IGNORED),
        }

    def _logits(self, batch: Batch) -> torch.Tensor:
        inputs = batch["inputs"]
        with self.backbone.autocast():
            states = self.encoder(input_ids=inputs, attention_mask=inputs != PAD).last_hidden_state
            # A word is seen through the piece before it, its first piece and its last.
            places = torch.stack([batch["starts"] - 1, batch["starts"], batch["ends"] - 1], -1)
            rows = torch.arange(len(inputs), device=inputs.device)[:, None, None]
            logits: torch.Tensor = self.head(self.norm(states)[rows, places.clamp(0)].flatten(2))
        return logits.float()


def label_of(change: Change) -> Label:
    length = change.end - change.start
    return Label("insert" if not length else "replace" if change.text else "delete", length)


def _labels(edit: EditedSentence) -> list[int]:
    labels = [SKIP] * (len(edit.words) + 1)
    for change in edit.changes:
        for index in range(change.start, change.end):
            labels[index] = REWRITE
        labels[change.start] = label_of(change) if edit.is_small(change) else REWRITE
    return [LABELS.index(label) for label in labels]

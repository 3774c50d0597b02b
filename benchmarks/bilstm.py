"""The description model of Rajagopal et al., "One Document, Many Revisions", in its three forms.

python -m benchmarks.bilstm --data FOLDER --mined FOLDER

It learns from the shipped generator's examples, and is scored on wikiins dev.
"""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import click
import torch
from safetensors import safe_open
from sentencepiece import SentencePieceProcessor
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence, pad_sequence

from revlsp.messages.changes import source_words
from revlsp.messages.edit import Edit
from revlsp.revisions.intent_model import INTENTS
from revlsp.revisions.revision import Intent
from revlsp_models.base_models import T5_SMALL
from revlsp_models.description.examples import Example, training_examples, wikiins_edits
from revlsp_models.description.rouge import rouge_l
from revlsp_models.host import Host

_SPECIAL = ("<pad>", "<unknown>", "<start>", "<end>")
_PAD, _UNKNOWN, _START, _END = range(len(_SPECIAL))
_VECTOR, _HIDDEN, _INTENT = 300, 128, 32
_WINDOW, _LONGEST_SIDE, _LONGEST_LINE = 4, 30, 20
_BATCH, _RATE = 16, 4e-4


class Form(NamedTuple):
    intent: bool
    """PI: the decoder sees an embedding of the predicted intent."""
    difference: bool
    """GA: it sees the summed comparisons of each word with what it aligns to on the other side."""


FORMS = {"LA": Form(False, False), "LA + PI": Form(True, False), "LA + PI + GA": Form(True, True)}


class Vocabulary:
    def __init__(self, words: Iterable[str]) -> None:
        self.words = [*_SPECIAL, *dict.fromkeys(words)]
        self._ids = {word: at for at, word in enumerate(self.words)}

    def encode(self, rows: Iterable[Sequence[str]]) -> Tensor:
        ids = ([*(self._ids.get(word, _UNKNOWN) for word in row), _END] for row in rows)
        return pad_sequence([torch.tensor(row) for row in ids], batch_first=True)

    def decode(self, ids: list[int]) -> str:
        line = ids[: ids.index(_END)] if _END in ids else ids
        return " ".join(self.words[one] for one in line if one >= len(_SPECIAL))


class Memory(NamedTuple):
    states: Tensor
    keys: Tensor
    padding: Tensor
    summary: Tensor
    """What the form adds to each step of the decoder."""


class Describer(nn.Module):
    def __init__(self, form: Form, source: Vocabulary, target: Vocabulary, vectors: Tensor) -> None:
        super().__init__()
        self.form, self.source, self.target = form, source, target
        width = 2 * _HIDDEN
        summary = _INTENT * form.intent + width * form.difference
        self.words = nn.Embedding.from_pretrained(vectors)
        self.encoder = nn.LSTM(_VECTOR, _HIDDEN, batch_first=True, bidirectional=True)
        self.intents = nn.Embedding(len(INTENTS), _INTENT)
        self.attend = nn.Sequential(nn.Linear(width, _HIDDEN), nn.ReLU())
        self.compare = nn.Sequential(nn.Linear(2 * width, _HIDDEN), nn.ReLU())
        self.keys = nn.Linear(width, _HIDDEN)
        self.query = nn.Linear(width, _HIDDEN, bias=False)
        self.energy = nn.Linear(_HIDDEN, 1, bias=False)
        self.written = nn.Embedding(len(target.words), _HIDDEN)
        self.decoder = nn.LSTMCell(_HIDDEN + width + summary, width)
        self.output = nn.Linear(2 * width, len(target.words))

    def loss(self, examples: Sequence[Example]) -> Tensor:
        memory = self._encode([example.edit for example in examples])
        wanted = self.target.encode(_line_words(example) for example in examples)
        previous, state, steps = torch.full((len(examples),), _START), None, []
        for column in wanted.T:
            step, state = self._step(previous, state, memory)
            steps.append(step)
            previous = column
        is_word = wanted != _PAD
        logits = self.output(torch.stack(steps, 1)[is_word])
        return nn.functional.cross_entropy(logits, wanted[is_word])

    @torch.inference_mode()
    def describe(self, edits: Sequence[Edit]) -> list[str]:
        memory = self._encode(edits)
        previous, state, columns = torch.full((len(edits),), _START), None, []
        for _ in range(_LONGEST_LINE):
            step, state = self._step(previous, state, memory)
            columns.append(previous := self.output(step).argmax(-1))
        return [self.target.decode(row) for row in torch.stack(columns, 1).tolist()]

    def _encode(self, edits: Sequence[Edit]) -> Memory:
        old_words, new_words = zip(*map(_windows, edits), strict=True)
        ids = self.source.encode([*old_words, *new_words])
        lengths = (ids != _PAD).sum(1)
        packed = pack_padded_sequence(self.words(ids), lengths, True, enforce_sorted=False)
        states, _ = pad_packed_sequence(self.encoder(packed)[0], batch_first=True)
        (old, new), (old_padding, new_padding) = states.chunk(2), (ids == _PAD).chunk(2)
        parts = [torch.empty(len(edits), 0)]
        if self.form.intent:
            intents = [INTENTS.index(edit.intent or Intent.OTHER) for edit in edits]
            parts.append(self.intents(torch.tensor(intents)))
        if self.form.difference:
            parts.append(self._difference(old, old_padding, new, new_padding))
            parts.append(self._difference(new, new_padding, old, old_padding))
        both = torch.cat([old, new], 1)
        padding = torch.cat([old_padding, new_padding], 1)
        return Memory(both, self.keys(both), padding, torch.cat(parts, 1))

    def _difference(self, side: Tensor, padding: Tensor, other: Tensor, hidden: Tensor) -> Tensor:
        """Decomposable attention (Parikh et al., 2016): attend, compare, and sum."""
        scores = self.attend(side) @ self.attend(other).mT
        aligned = scores.masked_fill(hidden[:, None], -torch.inf).softmax(-1) @ other
        compared: Tensor = self.compare(torch.cat([side, aligned], -1))
        return compared.masked_fill(padding[..., None], 0).sum(1)

    def _step(
        self, previous: Tensor, state: tuple[Tensor, Tensor] | None, memory: Memory
    ) -> tuple[Tensor, tuple[Tensor, Tensor]]:
        """One word, with Bahdanau attention over both sides."""
        query = self.query(state[0])[:, None] if state else 0
        energies = self.energy(torch.tanh(memory.keys + query)).squeeze(-1)
        weights = energies.masked_fill(memory.padding, -torch.inf).softmax(-1)
        context = (weights[:, None] @ memory.states).squeeze(1)
        after = self.decoder(torch.cat([self.written(previous), context, memory.summary], 1), state)
        return torch.cat([after[0], context], 1), after


@click.command(help=__doc__)
@click.option("--data", type=Path, required=True, help="The folder of revision data.")
@click.option("--mined", type=Path, required=True, help="What `revlsp_models.corpus` wrote.")
@click.option("--epochs", default=8, show_default=True)
def main(data: Path, mined: Path, epochs: int) -> None:
    examples, dev = training_examples(data, mined), wikiins_edits(data, "dev")
    edits = [one.edit for one in examples] + [one.edit for one in dev]
    # The word vectors stay frozen, so a word that only dev has is still read.
    source = Vocabulary(word for edit in edits for side in _windows(edit) for word in side)
    counts = Counter(word for example in examples for word in _line_words(example))
    target = Vocabulary(word for word, count in counts.items() if count > 1)
    vectors = _word_vectors(source.words)
    for name, form in FORMS.items():
        torch.manual_seed(0)
        model = Describer(form, source, target, vectors)
        _train(model, examples, epochs)
        lines = model.describe([one.edit for one in dev])
        score = fmean(map(rouge_l, lines, (one.comment for one in dev)))
        click.echo(f"{name}: ROUGE-L {100 * score:.1f}")


def _train(model: Describer, examples: Sequence[Example], epochs: int) -> None:
    optimizer = torch.optim.Adam(model.parameters(), _RATE, fused=True)
    chance = random.Random(0)
    for _ in range(epochs):
        # Lines of like length share a batch, since the decoder steps until the longest ends.
        ordered = sorted(examples, key=lambda one: len(_line_words(one)) + 3 * chance.random())
        batches = [ordered[at : at + _BATCH] for at in range(0, len(ordered), _BATCH)]
        for batch in chance.sample(batches, len(batches)):
            model.loss(batch).backward()
            nn.utils.clip_grad_norm_(model.parameters(), 5)
            optimizer.step()
            optimizer.zero_grad()


def _windows(edit: Edit) -> tuple[list[str], list[str]]:
    """Each side's changed words, with a few words around them."""
    old: list[str] = []
    new: list[str] = []
    for change in edit.changes:
        window = change.in_context(_WINDOW)
        old += (word.key.lower() for word in window.removed)
        new += (word.key.lower() for word in window.added)
    return old[:_LONGEST_SIDE], new[:_LONGEST_SIDE]


def _line_words(example: Example) -> list[str]:
    return [word.key.lower() for word in source_words(example.target.line) if not word.is_mark]


def _word_vectors(words: Sequence[str]) -> Tensor:
    """T5's embeddings, averaged over each word's pieces and cut to their principal components."""
    folder = Host().fetch(T5_SMALL)
    pieces = SentencePieceProcessor(model_file=str(folder / "spiece.model"))
    with safe_open(folder / "model.safetensors", "pt") as weights:
        table = weights.get_tensor("shared.weight")
    vectors = torch.stack([table[pieces.encode(word) or [_PAD]].mean(0) for word in words])
    vectors -= vectors.mean(0)
    reduced: Tensor = vectors @ torch.linalg.svd(vectors, full_matrices=False).Vh[:_VECTOR].T
    return reduced / reduced.std()


if __name__ == "__main__":
    main()

"""Reads pairs of texts in both directions with an entailment checkpoint."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import torch
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import Tensor

from revlsp_models.entailment.deberta import MAX_TOKENS, Config, Deberta

LABELS = ("entailment", "neutral", "contradiction")

# A pair is padded by its own length alone, so its answer does not depend on its batch.
_PADDING_STEP = 8
_CPU_BATCH_TOKENS = 1024
_GPU_BATCH_TOKENS = 32768


class Reader:
    def __init__(self, folder: Path, adapter: Path | None = None) -> None:
        tensors = load_file(folder / "model.safetensors")
        if adapter:
            tensors |= _adapted(tensors, load_file(adapter))
        self.network = Deberta(Config.read(folder), tensors)
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MAX_TOKENS)
        self._columns = [self.network.config.labels.index(label) for label in LABELS]

    @torch.inference_mode()
    def read(self, pairs: Sequence[tuple[str, str]]) -> Tensor:
        """Probabilities by pair, direction (old to new first) and label."""
        on_cpu = self.network.classifier.weight.is_cpu
        probabilities = torch.empty(len(pairs), 2, len(LABELS))
        for indices, ids in self.batches(pairs, _CPU_BATCH_TOKENS if on_cpu else _GPU_BATCH_TOKENS):
            probabilities[indices] = self.logits(ids).softmax(-1).cpu()
        return probabilities

    def batches(
        self, pairs: Sequence[tuple[str, str]], tokens: int
    ) -> Iterator[tuple[list[int], Tensor]]:
        """Yield the indices of equally long pairs, and their ids by pair, direction and token."""
        encoded = [self._encode(old, new) for old, new in pairs]
        by_length = defaultdict(list)
        for index, (forward, _) in enumerate(encoded):
            by_length[len(forward)].append(index)
        for length, indices in by_length.items():
            size = max(1, tokens // (2 * length))
            for start in range(0, len(indices), size):
                batch = indices[start : start + size]
                yield batch, torch.tensor([encoded[index] for index in batch])

    def logits(self, ids: Tensor) -> Tensor:
        logits: Tensor = self.network(ids.flatten(0, 1))
        return logits.view(len(ids), 2, -1)[..., self._columns]

    def _encode(self, old: str, new: str) -> tuple[list[int], list[int]]:
        forward, backward = (
            self._tokenizer.encode(*texts).ids for texts in ((old, new), (new, old))
        )
        padding = [self.network.config.padding] * (-len(forward) % _PADDING_STEP)
        return forward + padding, backward + padding


def _adapted(tensors: dict[str, Tensor], factors: dict[str, Tensor]) -> dict[str, Tensor]:
    """Merge each low-rank update into its matrix, so that it costs nothing later."""
    return {
        f"{name}.weight": tensors[f"{name}.weight"]
        + factors[f"{name}.up"].float() @ factors[f"{name}.down"].float()
        for name in {key.rpartition(".")[0] for key in factors}
    }

"""DeBERTa-v3's forward pass for sequence classification, straight from its safetensors.

It computes what transformers does with less work: relative positions are projected once instead
of at every call, the last layer attends from the first token alone, and the embeddings, which are
most of the checkpoint, stay mapped on disk.
"""

import json
import math
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Self, TypeVar

import torch
from torch import Tensor, nn
from torch.nn import functional

MAX_TOKENS = 512

_Module = TypeVar("_Module", bound=nn.Module)


@dataclass(frozen=True, slots=True)
class Config:
    layers: int
    heads: int
    buckets: int
    epsilon: float
    labels: tuple[str, ...]
    padding: int

    @classmethod
    def read(cls, folder: Path) -> Self:
        config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
        names = config["id2label"]
        return cls(
            layers=config["num_hidden_layers"],
            heads=config["num_attention_heads"],
            buckets=config["position_buckets"],
            epsilon=config["layer_norm_eps"],
            labels=tuple(names[str(index)].lower() for index in range(len(names))),
            padding=config["pad_token_id"],
        )


class Deberta(nn.Module):
    """Maps padded token ids to one logit a label."""

    def __init__(self, config: Config, tensors: Mapping[str, Tensor]) -> None:
        super().__init__()
        self.config = config
        # Not a parameter, so that `to` neither copies nor moves it.
        self.embeddings = tensors["deberta.embeddings.word_embeddings.weight"]
        self.norm = _norm(tensors, "deberta.embeddings.LayerNorm", config)
        positions = _norm(tensors, "deberta.encoder.LayerNorm", config)(
            tensors["deberta.encoder.rel_embeddings.weight"].float()
        )
        self.layers = nn.ModuleList(
            Layer(config, tensors, f"deberta.encoder.layer.{index}", positions)
            for index in range(config.layers)
        )
        self.pooler = _linear(tensors, "pooler.dense")
        self.classifier = _linear(tensors, "classifier")

    def place(self, device: torch.device, dtype: torch.dtype) -> Self:
        """Only the large matrix products take `dtype`; rounding the rest would flip verdicts."""
        self.to(device)
        for layer in self.layers:
            for name, module in layer.named_children():
                if not name.endswith("norm"):
                    module.to(dtype)
        return self

    def forward(self, ids: Tensor) -> Tensor:
        device = self.classifier.weight.device
        hidden = self.norm(self.embeddings[ids].to(device, torch.float32))
        padded = (ids == self.config.padding).to(device)[:, None, None, :]
        for layer in self.layers:
            hidden = layer(hidden, padded, 1 if layer is self.layers[-1] else ids.shape[1])
        logits: Tensor = self.classifier(functional.gelu(self.pooler(hidden[:, 0])))
        return logits


class Layer(nn.Module):
    def __init__(
        self, config: Config, tensors: Mapping[str, Tensor], name: str, positions: Tensor
    ) -> None:
        super().__init__()
        self.attention = _Attention(config, tensors, f"{name}.attention.self", positions)
        self.mix: nn.Module = _linear(tensors, f"{name}.attention.output.dense")
        self.attention_norm = _norm(tensors, f"{name}.attention.output.LayerNorm", config)
        self.widen: nn.Module = _linear(tensors, f"{name}.intermediate.dense")
        self.narrow: nn.Module = _linear(tensors, f"{name}.output.dense")
        self.output_norm = _norm(tensors, f"{name}.output.LayerNorm", config)

    def forward(self, hidden: Tensor, padded: Tensor, wanted: int) -> Tensor:
        """Return the states of the first `wanted` tokens."""
        dtype = self.attention.key.weight.dtype
        attended = self.mix(self.attention(hidden.to(dtype), padded, wanted))
        hidden = self.attention_norm(hidden[:, :wanted] + attended)
        output: Tensor = self.output_norm(
            hidden + self.narrow(functional.gelu(self.widen(hidden.to(dtype))))
        )
        return output


class _Attention(nn.Module):
    """Disentangled attention: content to content, content to position, position to content."""

    position_keys: Tensor
    position_queries: Tensor

    def __init__(
        self, config: Config, tensors: Mapping[str, Tensor], name: str, positions: Tensor
    ) -> None:
        super().__init__()
        self.heads = config.heads
        self.query = _linear(tensors, f"{name}.query_proj")
        self.key = _linear(tensors, f"{name}.key_proj")
        self.value: nn.Module = _linear(tensors, f"{name}.value_proj")
        rows = _bucket_rows(config.buckets)
        self.register_buffer("position_keys", self._split(self.key(positions)[rows.flip(0)]))
        self.register_buffer("position_queries", self._split(self.query(positions)[rows]))

    def forward(self, hidden: Tensor, padded: Tensor, wanted: int) -> Tensor:
        query = self._split(self.query(hidden[:, :wanted]))
        key, value = self._split(self.key(hidden)), self._split(self.value(hidden))
        length = hidden.shape[1]
        scale = 1 / math.sqrt(3 * key.shape[-1])
        bias = _by_distance(query, self.position_keys, length)
        bias = bias + _by_distance(key, self.position_queries, wanted).mT
        bias = bias.mul_(scale).masked_fill_(padded, -math.inf)
        mixed = functional.scaled_dot_product_attention(query, key, value, bias, scale=scale)
        return mixed.transpose(1, 2).flatten(2)

    def _split(self, states: Tensor) -> Tensor:
        """(..., tokens, width) to (..., heads, tokens, width of a head)."""
        return torch.unflatten(states, -1, (self.heads, -1)).transpose(-2, -3)


def _by_distance(states: Tensor, table: Tensor, columns: int) -> Tensor:
    """Score the state of each token i against the table's row for the distance j - i."""
    batch, heads, rows, width = states.shape
    span = rows + columns
    nearby = table[:, MAX_TOKENS - rows : MAX_TOKENS + columns]
    scores = states.transpose(0, 1).reshape(heads, batch * rows, width) @ nearby.mT
    # Cutting the rows one shorter shifts each by one against the last, without a gather.
    shifted = torch.unflatten(scores.view(heads, batch, -1)[..., rows:], -1, (rows, span - 1))
    return shifted[..., :columns].transpose(0, 1)


def _bucket_rows(buckets: int) -> Tensor:
    """The embedding row for each distance from -MAX_TOKENS on: exact nearby, logarithmic afar."""
    distance = torch.arange(-MAX_TOKENS, MAX_TOKENS + 1)
    near = buckets // 2
    growth = torch.log(distance.abs() / near) / math.log((MAX_TOKENS - 1) / near)
    far = (torch.ceil(growth * (near - 1)) + near) * distance.sign()
    bucket = torch.where(distance.abs() <= near, distance, far).long()
    return (bucket + buckets).clamp(0, 2 * buckets - 1)


def _linear(tensors: Mapping[str, Tensor], name: str) -> nn.Linear:
    outputs, inputs = tensors[f"{name}.weight"].shape
    return _filled(nn.Linear(inputs, outputs, device="meta"), tensors, name)


def _norm(tensors: Mapping[str, Tensor], name: str, config: Config) -> nn.LayerNorm:
    width = len(tensors[f"{name}.weight"])
    return _filled(nn.LayerNorm(width, config.epsilon, device="meta"), tensors, name)


def _filled(module: _Module, tensors: Mapping[str, Tensor], name: str) -> _Module:
    state = {part: tensors[f"{name}.{part}"].float() for part in ("weight", "bias")}
    module.load_state_dict(state, assign=True)
    return module.requires_grad_(False)

"""The pretrained T5 under every model here, and the adapters that are laid over it."""

import copy
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import torch
from peft import LoraConfig, inject_adapter_in_model
from peft.tuners.lora import LoraLayer
from tokenizers import Tokenizer
from transformers import T5ForConditionalGeneration

from revlsp_models.fitting import rounded

PAD, END = 0, 1
SENTINELS = (32099, 32098, 32097)
"""T5 was pretrained to fill the gap at the first of these, and to close it with the second."""

# T5 has no pieces for most markup, so a literal is read as a word that could stand in its place.
_STAND_INS = {
    "<math>": "X",
    "<code>": "Y",
    "<citation>": "[1]",
    "<reference>": "3",
    "<link>": "URL",
    "<macro>": "Z",
}
# LoRA's scale for each adapted layer, in proportion to the size of T5's own weights there.
_SCALES = {"q": 4, "v": 64, "wi": 64, "wo": 64}

Weights = dict[str, torch.Tensor]
Batch = dict[str, torch.Tensor]


@dataclass(frozen=True, slots=True)
class Voice:
    """Whose edits to predict: a tag to put before the text, and a cluster to name after it."""

    tag: str = ""
    cluster: str = ""


class Backbone:
    def __init__(self, folder: Path, device: torch.device, dtype: torch.dtype) -> None:
        self.device = device
        # T5's activations overflow in half precision.
        self.dtype = torch.float32 if dtype == torch.float16 else dtype
        # On a CPU, dropout and fused attention each slow training down by a quarter.
        self.t5 = T5ForConditionalGeneration.from_pretrained(
            folder,
            dtype=self.dtype,
            dropout_rate=0.0,
            attn_implementation="eager",
            use_safetensors=True,
        )
        self.t5.to(device).requires_grad_(False)
        self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self.word_pieces = lru_cache(maxsize=50_000)(self._encode)

    def pieces(self, words: Sequence[str]) -> list[int]:
        return [piece for word in words for piece in self.word_pieces(word)]

    def voiced(self, pieces: Sequence[int], voice: Voice) -> tuple[list[int], int]:
        """Make an encoder's input of `pieces`, and say where in it they start."""
        tag, cluster = (self.word_pieces(f" {x}") if x else [] for x in (voice.tag, voice.cluster))
        return [*tag, *pieces, END, *cluster], len(tag)

    def text(self, pieces: Sequence[int]) -> str:
        return str(self.tokenizer.decode(list(pieces))).strip()

    def padded(self, rows: Sequence[Sequence[int]], filler: int = PAD) -> torch.Tensor:
        width = rounded(max(map(len, rows)))
        return torch.tensor(
            [[*row, *[filler] * (width - len(row))] for row in rows], device=self.device
        )

    def adapted(self, module: torch.nn.Module, rank: int) -> Any:
        """Copy a part of T5, with LoRA weights to train. The frozen weights stay shared."""
        shared = {id(weight): weight for weight in module.parameters()}
        module = copy.deepcopy(module, shared)
        alphas = {layer: scale * rank for layer, scale in _SCALES.items()}
        lora = LoraConfig(r=rank, target_modules=list(alphas), alpha_pattern=alphas)
        inject_adapter_in_model(lora, module)
        for layer in module.modules():
            if isinstance(layer, LoraLayer):
                layer.lora_A.float()
                layer.lora_B.float()
                layer.cast_input_dtype_enabled = False
        return module

    def autocast(self) -> torch.autocast:
        return torch.autocast(self.device.type, self.dtype, enabled=self.dtype != torch.float32)

    def _encode(self, word: str) -> list[int]:
        bare = word.lstrip()
        text = word.replace(bare, _STAND_INS.get(bare, bare)).replace(" ", "▁")
        return [piece.id for piece in self.tokenizer.model.tokenize(text)]


def trained_weights(model: torch.nn.Module) -> Weights:
    return {
        name: weight.detach().to("cpu", torch.float16)
        for name, weight in model.named_parameters()
        if weight.requires_grad
    }


def merge_adapters(model: torch.nn.Module) -> None:
    """Fold the LoRA weights into layers of the model's own, which then runs as fast as T5."""
    for name, layer in list(model.named_modules()):
        if isinstance(layer, LoraLayer):
            linear = layer.get_base_layer()
            merged = linear.weight + layer.get_delta_weight("default")
            linear.weight = torch.nn.Parameter(merged.to(linear.weight.dtype), requires_grad=False)
            model.set_submodule(name, linear)

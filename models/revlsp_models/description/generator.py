"""T5 with a low-rank adapter: from a marked difference to the lines that might describe it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file
from sentencepiece import SentencePieceProcessor
from transformers import T5ForConditionalGeneration

from revlsp_models.base_models import T5_SMALL
from revlsp_models.host import Host

ADAPTER_FILE = "adapter.safetensors"
SCALES = {"q": 2, "v": 16, "o": 16, "wi": 16, "wo": 16}
"""The adapted layers, and how much each update counts: T5's own weights differ widely in size."""

_PAD, _END = 0, 1
_MOST_PIECES = 128
_LONGEST_LINE = 32
_BEAMS = 3


class Generator:
    def __init__(self, host: Host) -> None:
        folder = host.fetch(T5_SMALL)
        self.device = host.device
        # T5's activations overflow in half precision.
        self.dtype = torch.float32 if host.dtype == torch.float16 else host.dtype
        self.t5: Any = T5ForConditionalGeneration.from_pretrained(
            folder,
            dtype=self.dtype,
            dropout_rate=0.0,
            attn_implementation="eager",
            use_safetensors=True,
        )
        self.t5.to(self.device).requires_grad_(False)
        self._vocabulary = SentencePieceProcessor(model_file=str(folder / "spiece.model"))

    def merge(self, adapter: Path) -> None:
        """Fold the adapter into T5's own weights, so that it costs no time."""
        weights = load_file(adapter)
        for name, down in weights.items():
            layer, is_down, _ = name.partition(".lora_A.")
            if is_down:
                up = weights[name.replace(".lora_A.", ".lora_B.")]
                update = SCALES[layer.rpartition(".")[2]] * (up.float() @ down.float())
                weight = self.t5.get_submodule(layer).weight
                weight.data = (weight + update.to(self.device)).to(weight.dtype)

    @torch.inference_mode()
    def lines(self, prompts: Sequence[str]) -> list[list[str]]:
        """Give a few lines for each prompt, the likeliest first. Unfinished ones are left out."""
        inputs = self.encode(prompts)
        beams = self.t5.generate(
            input_ids=inputs,
            attention_mask=inputs != _PAD,
            max_new_tokens=_LONGEST_LINE,
            num_beams=_BEAMS,
            num_return_sequences=_BEAMS,
            early_stopping=True,
        )
        return [
            [self._decode(beam) for beam in group if _END in beam]
            for group in beams.view(len(prompts), _BEAMS, -1).tolist()
        ]

    def encode(self, texts: Sequence[str], filler: int = _PAD) -> torch.Tensor:
        rows = list(map(self.pieces, texts))
        # A CPU compiles a kernel for each new shape, so there should be few.
        width = -(-max(map(len, rows)) // 8) * 8
        return torch.tensor([row + [filler] * (width - len(row)) for row in rows]).to(self.device)

    def pieces(self, text: str) -> list[int]:
        return [*self._vocabulary.encode(text)[:_MOST_PIECES], _END]

    def _decode(self, pieces: list[int]) -> str:
        known = [one for one in pieces[: pieces.index(_END)] if one < len(self._vocabulary)]
        return str(self._vocabulary.decode(known))

"""The obvious script, against which speed is measured."""

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from revlsp_models.base_models import ENGLISH
from revlsp_models.hub import fetch


class PlainTransformers:
    """The English checkpoint in float32, one pair at a time, in both directions."""

    def __init__(self) -> None:
        folder = fetch(ENGLISH)
        self._tokenizer = AutoTokenizer.from_pretrained(folder)
        self._model = AutoModelForSequenceClassification.from_pretrained(
            folder, dtype=torch.float32, use_safetensors=True
        ).eval()

    @torch.inference_mode()
    def __call__(self, old: str, new: str) -> list[list[float]]:
        """The probabilities of the checkpoint's labels, from old to new and from new to old."""
        inputs = self._tokenizer([old, new], [new, old], truncation=True, return_tensors="pt")
        probabilities: list[list[float]] = self._model(**inputs).logits.softmax(-1).tolist()
        return probabilities

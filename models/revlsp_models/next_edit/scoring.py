"""How well a model foresees the edits that were really made."""

from collections.abc import Sequence
from typing import NamedTuple

import torch

from revlsp.suggestions.edits import EditedSentence
from revlsp_models.fitting import batched_by_size
from revlsp_models.next_edit.backbone import Voice
from revlsp_models.next_edit.model import NextEditModel

_SUREST = 0.1
_BATCH_PIECES = 1000


class Score(NamedTuple):
    """Of two scores on the same sentences, the greater is the better."""

    right: int
    """How many of the surest suggestions were made."""
    likelihood: float
    """The annotator's mean log probability of the real labels. It settles a tie."""
    surest: int


def score(model: NextEditModel, edits: Sequence[EditedSentence], voice: Voice) -> Score:
    predictions = model.predict([edit.words for edit in edits], voice)
    best = [(found[0], edit) for found, edit in zip(predictions, edits, strict=True) if found]
    best.sort(key=lambda one: -one[0].confidence)
    surest = max(3, round(_SUREST * len(edits)))
    right = sum(edit.made(prediction.change) for prediction, edit in best[:surest])
    annotator, lessons = model.annotator, [(edit, voice) for edit in edits]
    with torch.inference_mode():
        batches = batched_by_size(lessons, annotator.size, _BATCH_PIECES)
        loss = sum(len(batch) * annotator(annotator.batch(batch)).item() for batch in batches)
    return Score(right, -loss / len(edits), surest)

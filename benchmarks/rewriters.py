"""The two designs of the paper on personalised edits, in which T5 writes the whole text anew."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from accelerate import Accelerator

from revlsp.suggestions.edits import EditedSentence, label_counts
from revlsp.suggestions.words import split
from revlsp_models.fitting import Course, batched_by_size, fit
from revlsp_models.next_edit.backbone import END, PAD, Backbone, Batch, Voice, merge_adapters
from revlsp_models.next_edit.generator import decode, encode

_RANK = 16
_IGNORED = -100


class Task(NamedTuple):
    words: Sequence[str]
    voice: Voice
    target: Sequence[str] = ()


class Rewriter(torch.nn.Module):
    """One T5 from text to text."""

    def __init__(self, backbone: Backbone) -> None:
        super().__init__()
        self.backbone = backbone
        self.t5 = backbone.adapted(backbone.t5, _RANK)

    @classmethod
    def trained(cls, backbone: Backbone, tasks: Sequence[Task]) -> "Rewriter":
        torch.manual_seed(0)
        model = cls(backbone)
        course = Course(lambda chance: list(tasks), float("inf"), 1, rate=1e-3, batch_pieces=256)
        fit(model, course, Accelerator(cpu=backbone.device.type == "cpu"))
        merge_adapters(model)
        return model

    def forward(self, batch: Batch) -> torch.Tensor:
        inputs = batch["inputs"]
        with self.backbone.autocast():
            output = self.t5(
                input_ids=inputs, attention_mask=inputs != PAD, labels=batch["targets"]
            )
        loss: torch.Tensor = output.loss
        return loss

    def size(self, task: Task) -> int:
        return len(self._prompt(task))

    def batch(self, tasks: Sequence[Task]) -> Batch:
        targets = [[*self.backbone.pieces(task.target), END] for task in tasks]
        return {
            "inputs": self.backbone.padded([self._prompt(task) for task in tasks]),
            "targets": self.backbone.padded(targets, _IGNORED),
        }

    def write(self, tasks: Sequence[Task]) -> list[list[str]]:
        written: dict[int, tuple[list[int], float]] = {}
        with torch.inference_mode(), self.backbone.autocast():
            for batch in batched_by_size(range(len(tasks)), lambda i: self.size(tasks[i]), 1200):
                inputs = self.backbone.padded([self._prompt(tasks[index]) for index in batch])
                texts = decode(self.t5, encode(self.t5, inputs), [PAD], END, inputs.shape[1] + 8)
                written.update(zip(batch, texts, strict=True))
        return [split(self.backbone.text(written[index][0])) for index in range(len(tasks))]

    def _prompt(self, task: Task) -> list[int]:
        return self.backbone.voiced(self.backbone.pieces(task.words), task.voice)[0]


def end_to_end(backbone: Backbone, training: Sequence[tuple[EditedSentence, Voice]]) -> Rewriter:
    tasks = [Task(edit.words, voice, edit.edited) for edit, voice in training]
    return Rewriter.trained(backbone, tasks)


def annotate_then_generate(
    backbone: Backbone, training: Sequence[tuple[EditedSentence, Voice]], test: Sequence[Task]
) -> list[list[str]]:
    """Each of the two models gets half of `training`, so that the budget equals E2E's."""
    annotating = [Task(edit.words, voice, _labels(edit)) for edit, voice in training[::2]]
    generating = [
        Task([*edit.words, *_labels(edit)], voice, edit.edited) for edit, voice in training[1::2]
    ]
    labels = Rewriter.trained(backbone, annotating).write(test)
    labelled = [
        task._replace(words=[*task.words, *found[:8]])
        for task, found in zip(test, labels, strict=True)
    ]
    return Rewriter.trained(backbone, generating).write(labelled)


def _labels(edit: EditedSentence) -> list[str]:
    """The Levenshtein labels of one change site. As in the paper, the SKIPs are dropped."""
    _, inserted, deleted, replaced = label_counts([edit])
    return [" replace"] * replaced + [" insert"] * inserted + [" delete"] * deleted

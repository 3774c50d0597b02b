"""Rebuild the shipped description generator.

python -m revlsp_models.description.train --data FOLDER --mined FOLDER
"""

from collections.abc import Sequence
from pathlib import Path

import click
import torch
from accelerate import Accelerator
from peft import LoraConfig, inject_adapter_in_model
from safetensors.torch import save_file

from revlsp_models.description.examples import Example, training_examples
from revlsp_models.description.generator import ADAPTER_FILE, SCALES, Generator
from revlsp_models.fitting import Course, fit
from revlsp_models.host import Host

_RANK = 16
_IGNORED = -100


@click.command(help=__doc__)
@click.option("--data", type=Path, required=True, help="The folder of revision data.")
@click.option("--mined", type=Path, required=True, help="What `revlsp_models.corpus` wrote.")
@click.option("--minutes", default=8.0, show_default=True)
@click.option("--out", type=Path, default=Host().weights("description"))
def main(data: Path, mined: Path, minutes: float, out: Path) -> None:
    lessons = training_examples(data, mined)
    click.echo(f"{len(lessons)} examples, {sum(one.target.is_authors for one in lessons)} authors'")
    train(lessons, minutes, out)


def train(lessons: Sequence[Example], minutes: float, out: Path) -> None:
    torch.manual_seed(0)
    host = Host()
    learner = _Learner(Generator(host))
    course = Course(lambda chance: list(lessons), 60 * minutes, epochs=4, batch_pieces=800)
    seen = fit(learner, course, Accelerator(cpu=host.device.type == "cpu"))
    click.echo(f"{seen / len(lessons):.1f} epochs")
    adapter = {
        name: weight.detach().to("cpu", torch.float16)
        for name, weight in learner.t5.named_parameters()
        if weight.requires_grad
    }
    out.mkdir(parents=True, exist_ok=True)
    save_file(adapter, out / ADAPTER_FILE)


class _Learner(torch.nn.Module):
    def __init__(self, generator: Generator) -> None:
        super().__init__()
        self._generator = generator
        alphas = {layer: scale * _RANK for layer, scale in SCALES.items()}
        config = LoraConfig(r=_RANK, target_modules=list(SCALES), alpha_pattern=alphas)
        self.t5 = inject_adapter_in_model(config, generator.t5)
        for weight in self.t5.parameters():
            if weight.requires_grad:
                weight.data = weight.data.float()

    def size(self, lesson: Example) -> int:
        return len(self._generator.pieces(f"{lesson.prompt} {lesson.target.line}"))

    def batch(self, lessons: Sequence[Example]) -> dict[str, torch.Tensor]:
        inputs = self._generator.encode([lesson.prompt for lesson in lessons])
        labels = self._generator.encode([lesson.target.line for lesson in lessons], _IGNORED)
        return {"input_ids": inputs, "attention_mask": inputs != 0, "labels": labels}

    def forward(self, batch: dict[str, torch.Tensor]) -> torch.Tensor:
        device, dtype = self._generator.device.type, self._generator.dtype
        with torch.autocast(device, dtype, enabled=dtype != torch.float32):
            loss: torch.Tensor = self.t5(**batch, use_cache=False).loss
        return loss


if __name__ == "__main__":
    main()

"""Builds the general model that ships in the package.

python -m revlsp_models.next_edit.general --data FOLDER --mined FOLDER --work FOLDER
"""

import random
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
import torch
from accelerate import Accelerator

from revlsp_models.fitting import Course, fit
from revlsp_models.host import Host
from revlsp_models.next_edit.backbone import Voice
from revlsp_models.next_edit.courses import Lesson, is_instructive, lessons, sites
from revlsp_models.next_edit.material import Material, pooled
from revlsp_models.next_edit.model import BASES, NextEditModel, Search, general_path
from revlsp_models.next_edit.ranker import Ranker
from revlsp_models.next_edit.slips import with_slips
from revlsp_models.next_edit.splits import Record, edits, without_sweeps
from revlsp_models.next_edit.users import Clusters

_MOST_A_SOURCE = 5000
_MOST_A_SET = 1000
_CALIBRATING_A_SOURCE = 700


@click.command()
@click.option("--data", type=Path, required=True, help="The folder of revision data.")
@click.option("--mined", type=Path, required=True, help="What revlsp_models.corpus wrote.")
@click.option("--work", type=Path, required=True, help="Keeps each stage, so a run can resume.")
@click.option("--base", type=click.Choice(list(BASES)), default="t5-small", show_default=True)
@click.option("--minutes", default=14.0, show_default=True, help="Of training, in all.")
@click.option("--stages", default=4, show_default=True, help="Stop after this many.")
@click.option("--out", type=Path, help="[default: the package's own file]")
def main(
    data: Path, mined: Path, work: Path, base: str, minutes: float, stages: int, out: Path | None
) -> None:
    """Train the annotator on slips and then on real edits, then the generator, then the ranker."""
    torch.manual_seed(0)
    host = Host()
    build = _Build(Material.read(data, mined), host, 60 * minutes)
    model = NextEditModel.untrained(base, host)
    model.clusters = Clusters.fit(list(build.shares.values()))
    for stage in (build.slips, build.edits, build.fills, build.ranker)[:stages]:
        checkpoint = work / f"{stage.__name__}.safetensors"
        if checkpoint.exists():
            model = NextEditModel.load(checkpoint, host)
            continue
        stage(model)
        if build.accelerator.is_main_process:
            model.save(checkpoint)
    if model.ranker.weights and build.accelerator.is_main_process:
        shutil.copyfile(checkpoint, out or general_path(host))


class _Build:
    def __init__(self, material: Material, host: Host, seconds: float) -> None:
        self.material = material
        self.shares = material.shares()
        self.seconds = seconds
        self.accelerator = Accelerator(cpu=host.device.type == "cpu")

    def slips(self, model: NextEditModel) -> None:
        records = pooled(self.material.training, _MOST_A_SOURCE)
        sound = sorted({tuple(edit.edited) for edit in edits(records) if len(edit.words) <= 45})

        def draw(chance: random.Random) -> list[Lesson]:
            return [(with_slips(words, chance), Voice()) for words in sound]

        self._fit(model.annotator, draw, share=0.33)

    def edits(self, model: NextEditModel) -> None:
        def draw(chance: random.Random) -> list[Lesson]:
            return lessons(self._voiced(model, chance), chance, untouched=0.35, slips=0.25)

        self._fit(model.annotator, draw, share=0.4)

    def fills(self, model: NextEditModel) -> None:
        def draw(chance: random.Random) -> list[Any]:
            return sites(lessons(self._voiced(model, chance), chance, untouched=0, slips=0.6))

        self._fit(model.generator, draw, share=0.27)

    def ranker(self, model: NextEditModel) -> None:
        held_out = edits(pooled(self.material.calibration, _CALIBRATING_A_SOURCE))
        search = Search(spans=2, least=0.02)
        found = model.candidates([edit.words for edit in held_out], Voice(), search)
        pairs = [(edit, one) for edit, some in zip(held_out, found, strict=True) for one in some]
        were_made = [edit.made(candidate.change) for edit, candidate in pairs]
        model.ranker = Ranker.fit([candidate for _, candidate in pairs], were_made)
        click.echo(f"ranker: {len(pairs)} candidates, of which {sum(were_made)} were made")

    def _voiced(self, model: NextEditModel, chance: random.Random) -> list[tuple[Record, Voice]]:
        """One epoch's edits. Half name their author's cluster; none has a tag, so that the
        shipped model can speak for nobody in particular."""
        records = []
        for name, source in self.material.training.items():
            kept = [record for record in without_sweeps(source) if is_instructive(record)]
            most = _MOST_A_SOURCE if name in self.material.test else _MOST_A_SET
            # Professional copy-edits are scarce, and the most like what we want to suggest.
            records += chance.sample(kept, min(most, len(kept))) * (2 if name == "tetra" else 1)
        return [
            (one, model.voice(self.shares.get(one.author) if chance.random() < 0.5 else None))
            for one in records
        ]

    def _fit(self, part: Any, draw: Callable[[random.Random], list[Any]], share: float) -> None:
        losses: list[list[float]] = [[] for _ in range(10)]
        course = Course(draw, share * self.seconds, rate=1e-3)
        seen = fit(part, course, self.accelerator, lambda at, x: losses[int(10 * at)].append(x))
        means = " ".join(f"{sum(tenth) / len(tenth):.3f}" for tenth in losses if tenth)
        click.echo(f"{type(part).__name__}: {seen} items, with losses of {means}")


if __name__ == "__main__":
    main()

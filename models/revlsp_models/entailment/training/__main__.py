import json
from pathlib import Path

import click
from safetensors.torch import save_file

from revlsp.revisions.decision import FITTED
from revlsp.revisions.entailment import Direction, Entailment
from revlsp_models.base_models import ENGLISH
from revlsp_models.entailment.reader import Reader
from revlsp_models.entailment.training.adapter import train_adapter
from revlsp_models.entailment.training.examples import load_examples
from revlsp_models.entailment.training.regression import fit_decision
from revlsp_models.entailment.worker import adapter_file, load_reader
from revlsp_models.host import Host


@click.command()
@click.option("--data", type=Path, required=True, help="The folder of revision data.")
@click.option("--mined", type=Path, required=True, help="The output of revlsp_models.corpus.")
@click.option("--keep-adapter", is_flag=True, help="Only fit the decision again.")
def main(data: Path, mined: Path, keep_adapter: bool) -> None:
    """Train the entailment adapter and fit the decision, replacing the shipped files."""
    host = Host()
    learnt, held_out = load_examples(data, mined)
    click.echo(f"{len(learnt)} examples for the adapter, {len(held_out)} for the decision")
    if not keep_adapter:
        base = Reader(host.fetch(ENGLISH))
        base.network.place(host.device, host.dtype)
        save_file(train_adapter(base, learnt), adapter_file(host))
    pairs = [example.edit.questions[0][:2] for example in held_out]
    answers = [
        Entailment(Direction(*forward), Direction(*backward))
        for forward, backward in load_reader(host, ENGLISH).read(pairs).tolist()
    ]
    FITTED.write_text(
        json.dumps(fit_decision(held_out, answers), indent=2) + "\n", encoding="utf-8"
    )


if __name__ == "__main__":
    main()

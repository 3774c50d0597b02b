"""How many of the model's surest suggestions the author really made, after every safety check.

python -m benchmarks.suggestions --data FOLDER --mined FOLDER [--personal WORK_FOLDER]
"""

import random
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import click

from benchmarks.bootstrap import with_interval
from revlsp.inference.client import ModelClient
from revlsp.printable import printable
from revlsp.prose.document import Document
from revlsp.suggestions.edits import FEWEST_EDITS, label_counts, shares
from revlsp.suggestions.predictions import LEAST_CONFIDENCE, Style, suggest_predictions
from revlsp_models.next_edit.material import HISTORIES, Material
from revlsp_models.next_edit.splits import Record, edits, without

_UNSEEN_HISTORY = "hott-book"
_SUREST = 0.05
# The surest 5% lie above this. Should they not, a sentence with no suggestion counts as wrong.
_LISTED = 0.05
_EDITS_A_HISTORY = 250
_EDITS_AN_AUTHOR = range(20, 61)


class Outcome(NamedTuple):
    """Of one sentence."""

    confidence: float
    is_right: bool
    is_edited: bool
    shown: str = ""


@click.command(help=__doc__)
@click.option("--data", type=Path, required=True, help="The folder of revision data.")
@click.option("--mined", type=Path, required=True, help="What revlsp_models.corpus wrote.")
@click.option("--personal", type=Path, help="Compare personal models instead, and keep them here.")
@click.option("--seconds", default=12, show_default=True, help="Of training for each author.")
@click.option("--show", is_flag=True, help="Also print what is offered, for reading.")
def main(data: Path, mined: Path, personal: Path | None, seconds: float, show: bool) -> None:
    material = Material.read(data, mined, (*HISTORIES, _UNSEEN_HISTORY))
    if personal:
        _compare_personal(material, personal, seconds)
        return
    outcomes = {}
    for name, records in material.test.items():
        paired = [record for record in records if record.untouched]
        chosen = random.Random(0).sample(paired, min(len(paired), _EDITS_A_HISTORY))
        outcomes[name] = _outcomes(chosen, Style())
    histories = [one for name in outcomes if name != "tetra" for one in outcomes[name]]
    print("| | Sentences | Right among the surest 5% | Offered | Right | Per 1,000 untouched |")
    print("|---" * 6 + "|")
    for name, found in {"All histories": histories, **outcomes}.items():
        offered = [one for one in found if one.confidence >= LEAST_CONFIDENCE]
        untouched = [one for one in found if not one.is_edited]
        surest = with_interval(found, _right_among_surest, ".0%")
        counts = f"{len(offered)} | {sum(one.is_right for one in offered)}"
        noise = with_interval(untouched, _offered_per_thousand, ".0f")
        print(f"| {name} | {len(found)} | {surest} | {counts} | {noise} |")
    for one in (one for found in outcomes.values() for one in found if show):
        if one.confidence >= LEAST_CONFIDENCE:
            print(one.shown)


def _compare_personal(material: Material, work: Path, seconds: float) -> None:
    """An author is scored on their latest edits among those that no adapter was trained on."""
    del material.test["tetra"]
    trained_on = {id(record) for name in HISTORIES for record in material.training[name]}
    parts = (material.training, material.calibration, material.test)
    records = [one for name in material.test for part in parts for one in part[name]]
    print("| Author | Edits learnt | Sentences | Surest 5% | General: right | Personal: right |")
    print("|---" * 6 + "|")
    everyone: list[list[Outcome]] = []
    for author, _ in Counter(record.author for record in records).most_common():
        own = [record for record in records if record.author == author]
        latest = own[-max(len(own) // 5, 2 * _EDITS_AN_AUTHOR.start) :]
        test = [one for one in latest if one.untouched and id(one) not in trained_on]
        test = test[-_EDITS_AN_AUTHOR[-1] :]
        if len(everyone) == 20 or len(test) not in _EDITS_AN_AUTHOR:
            continue
        earlier = without(own[: own.index(test[0])], test)
        if len(earlier) < FEWEST_EDITS:
            continue
        path = work / f"{author.replace('/', ' ')}.safetensors"
        style = Style(shares(label_counts(record.edit for record in earlier)))
        if not path.exists():
            _train(earlier, author, style, seconds, path)
        personal = Style(style.shares, {"path": str(path.resolve()), "stamp": f"{seconds}"})
        everyone += [_outcomes(test, style), _outcomes(test, personal)]
        surest = round(_SUREST * 2 * len(test))
        rights = " | ".join(f"{surest * _right_among_surest(one):.0f}" for one in everyone[-2:])
        print(f"| {author} | {len(earlier)} | {2 * len(test)} | {surest} | {rights} |", flush=True)
    general, own_models = ([one for some in everyone[n::2] for one in some] for n in (0, 1))
    both = " | ".join(
        with_interval(one, _right_among_surest, ".0%") for one in (general, own_models)
    )
    print(f"| Pooled | | {len(general)} | {round(_SUREST * len(general))} | {both} |")


def _train(
    records: Sequence[Record], author: str, style: Style, seconds: float, path: Path
) -> None:
    # Importing torch takes seconds, and the general figures need none of it in this process.
    from accelerate import Accelerator

    from revlsp_models.host import Host
    from revlsp_models.next_edit.model import NextEditModel, general_path
    from revlsp_models.next_edit.personal import personalise

    host = Host()
    model = NextEditModel.load(general_path(host), host)
    accelerator = Accelerator(cpu=host.device.type == "cpu")
    personalise(model, records, author, model.voice(style.shares), seconds, accelerator)
    model.save(path)


def _outcomes(records: Sequence[Record], style: Style) -> list[Outcome]:
    """Each sentence is a paragraph of one document, which takes the product's own way."""
    sentences, source = [], ""
    for index, one in enumerate(one for record in records for one in record.sentences):
        end = len(source) + len(one.wording.source)
        sentences.append(one._replace(start=len(source), end=end, paragraph=index))
        source += f"{one.wording.source}\n\n"
    document, models = Document(source, tuple(sentences)), ModelClient().session()
    found = suggest_predictions(document, sentences, style, models, _LISTED)
    real = edits(records)
    outcomes = [Outcome(0, False, bool(edit.changes)) for edit in real]
    for suggestion in found:
        (start, end, text), sentence = suggestion.replacement, suggestion.sentence
        shown = f"{source[sentence.start : start]}[{source[start:end]} → {text}]"
        index = sentence.paragraph
        outcomes[index] = outcomes[index]._replace(
            confidence=suggestion.confidence,
            is_right=real[index].made(suggestion.change),
            shown=printable(shown + source[end : sentence.end]),
        )
    return outcomes


def _right_among_surest(outcomes: Sequence[Outcome]) -> float:
    surest = sorted(outcomes, key=lambda one: -one.confidence)[: round(_SUREST * len(outcomes))]
    return sum(one.is_right for one in surest) / len(surest)


def _offered_per_thousand(outcomes: Sequence[Outcome]) -> float:
    return 1000 * sum(one.confidence >= LEAST_CONFIDENCE for one in outcomes) / len(outcomes)


if __name__ == "__main__":
    main()

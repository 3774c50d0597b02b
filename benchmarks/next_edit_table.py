"""The paper's table of eight systems at a small size, beside the shipped model.

python -m benchmarks.next_edit_table --data FOLDER --mined FOLDER --work FOLDER
"""

import json
import math
import random
import statistics
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import click
from rapidfuzz.distance import Indel

from benchmarks.bootstrap import with_interval
from benchmarks.rewriters import Task, annotate_then_generate, end_to_end
from revlsp.suggestions.edits import EditedSentence
from revlsp.suggestions.words import Change, changed, split
from revlsp_models.host import Host
from revlsp_models.next_edit.backbone import Backbone, Voice
from revlsp_models.next_edit.material import HISTORIES, Material, pooled
from revlsp_models.next_edit.model import THOROUGH, NextEditModel, general_path
from revlsp_models.next_edit.splits import Record
from revlsp_models.next_edit.users import Clusters, tag_of

Site = tuple[EditedSentence, str]
"""One change with the words around it, and its author."""

_SYSTEMS = [design + user for design in ("E2E", "AG") for user in ("", "-c", "-t", "-ct")]
_CONTEXT = 6
_LONGEST_CHANGE = 6
_RECORDS_A_HISTORY = 1500


@click.command(help=__doc__)
@click.option("--data", type=Path, required=True, help="The folder of revision data.")
@click.option("--mined", type=Path, required=True, help="What revlsp_models.corpus wrote.")
@click.option("--work", type=Path, required=True, help="Keeps each system's output, to resume.")
@click.option("--examples", default=4000, show_default=True, help="That each system learns from.")
@click.option("--tested", default=250, show_default=True)
def main(data: Path, mined: Path, work: Path, examples: int, tested: int) -> None:
    material, host = Material.read(data, mined), Host()
    shipped = NextEditModel.load(general_path(host), host).frozen()
    backbone, shares = shipped.backbone, material.shares()
    shares = {author: own for author, own in shares.items() if not author.startswith("tetra")}
    clusters = Clusters.fit(list(shares.values()))
    voices = {one: Voice(tag_of(one, backbone), clusters.nearest(shares[one])) for one in shares}

    def sample(part: dict[str, list[Record]], size: int) -> list[Site]:
        records = pooled({name: part[name] for name in HISTORIES}, _RECORDS_A_HISTORY)
        sites = [site for one in records if one.author in voices for site in _sites(one, backbone)]
        return random.Random(0).sample(sites, size)

    training, test = sample(material.training, examples), sample(material.test, tested)
    print(f"{len(voices)} users\n\n| | Bleu1 | Recall+ | Recall− | Exact |\n" + "|---" * 5 + "|")
    _print_row("Do nothing", test, [edit.words for edit, _ in test])
    work.mkdir(parents=True, exist_ok=True)
    for system in _SYSTEMS:
        if not (kept := work / f"{system}.json").exists():
            kept.write_text(json.dumps(_run(system, backbone, training, test, voices)))
        _print_row(system, test, json.loads(kept.read_text()))
    found = shipped.predict([edit.words for edit, _ in test], Voice(), THOROUGH)
    attempts = [
        changed(edit.words, some[0].change) if some else edit.words
        for (edit, _), some in zip(test, found, strict=True)
    ]
    _print_row("Shipped", test, attempts)


def _run(
    system: str,
    backbone: Backbone,
    training: Sequence[Site],
    test: Sequence[Site],
    voices: dict[str, Voice],
) -> list[list[str]]:
    design, _, user = system.partition("-")

    def voice(author: str) -> Voice:
        return Voice(voices[author].tag * ("t" in user), voices[author].cluster * ("c" in user))

    lessons = [(edit, voice(author)) for edit, author in training]
    tasks = [Task(edit.words, voice(author)) for edit, author in test]
    if design == "AG":
        return annotate_then_generate(backbone, lessons, tasks)
    return end_to_end(backbone, lessons).write(tasks)


def _sites(record: Record, backbone: Backbone) -> Iterator[Site]:
    """Leave out text that T5 cannot spell, which would count against rewriting it whole."""
    for start, end, text in record.edit.changes:
        cut = max(0, start - _CONTEXT)
        words = split("".join(record.edit.words[cut : end + _CONTEXT]).lstrip())
        site = EditedSentence(tuple(words), (Change(start - cut, end - cut, text),))
        is_short = max(end - start, len(split(text))) <= _LONGEST_CHANGE
        spelt = (split(backbone.text(backbone.pieces(side))) for side in (words, site.edited))
        if is_short and list(map(_bare, spelt)) == [_bare(words), _bare(site.edited)]:
            yield site, record.author


def _print_row(name: str, test: Sequence[Site], written: Sequence[Sequence[str]]) -> None:
    attempts = [(edit, words) for (edit, _), words in zip(test, written, strict=True)]
    columns = (
        [_bleu1(*one) for one in attempts],
        [len(words) > len(edit.words) for edit, words in attempts if _growth(edit) > 0],
        [len(words) < len(edit.words) for edit, words in attempts if _growth(edit) < 0],
        [_bare(words) == _bare(edit.edited) for edit, words in attempts],
    )
    cells = (with_interval(column, statistics.fmean, ".3f") for column in columns)
    print(f"| {name} | {' | '.join(cells)} |", flush=True)


def _bleu1(edit: EditedSentence, written: Sequence[str]) -> float:
    """Over the changed words only, which for a replacement are those of both sides."""
    wanted, found = _changed_words(edit.words, edit.edited), _changed_words(edit.words, written)
    if not found:
        return 0.0
    brevity = min(1.0, math.exp(1 - wanted.total() / found.total()))
    return brevity * (wanted & found).total() / found.total()


def _changed_words(before: Sequence[str], after: Sequence[str]) -> Counter[str]:
    old, new = _bare(before), _bare(after)
    steps = Indel.editops(old, new)
    return Counter(old[one.src_pos] if one.tag == "delete" else new[one.dest_pos] for one in steps)


def _growth(edit: EditedSentence) -> int:
    return len(edit.edited) - len(edit.words)


def _bare(words: Sequence[str]) -> list[str]:
    return [word.lstrip() for word in words]


if __name__ == "__main__":
    main()

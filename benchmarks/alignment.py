"""How well sentence alignment agrees with people's, and how its cost grows.

python -m benchmarks.alignment --data FOLDER
"""

import gc
import random
import string
import time
import tracemalloc
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from difflib import SequenceMatcher
from pathlib import Path

import click

from revlsp.prose.document import Role, Sentence, Wording
from revlsp.prose.formats import parse_fragment
from revlsp.revisions.alignment import align
from revlsp_models.datasets import Row, rows

Edge = tuple[tuple[int, ...], tuple[int, ...]]
Aligner = Callable[[Sequence[Sentence], Sequence[Sentence]], list[Edge]]
Texts = tuple[list[str], list[str]]

SOURCES = ("align-argrewrite", "align-re3")


@click.command()
@click.option("--data", type=Path, help="The folder of revision data. Without it, only the cost.")
@click.option("--split", default="dev", show_default=True)
@click.option("--sentences", default=2000, show_default=True, help="Of the larger document.")
def main(data: Path | None, split: str, sentences: int) -> None:
    if data:
        _print_agreement(data, split)
    _print_cost(sentences)


def _print_agreement(data: Path, split: str) -> None:
    print("| Data | Aligner | Links | Precision | Recall | F1 | F1 by sentence pair |")
    print("|---|---|---|---|---|---|---|")
    for source in SOURCES:
        documents = rows(data, source, split)
        for name, aligner in (("revlsp", _revlsp), ("difflib", _difflib)):
            print(f"| {source} | {name} | {_agreement(documents, aligner)} |")
    print()


def _print_cost(count: int) -> None:
    print(f"| Change | ms for {count:,} sentences | Time against {count // 10:,} | Memory |")
    print("|---|---|---|---|")
    for change in (_one_edit, _scattered, _every_one, _rewritten, _shuffled, _identical, _numbered):
        (small, small_peak), (large, large_peak) = _cost(change(count // 10)), _cost(change(count))
        ratios = f"{large / small:.1f} × | {large_peak / small_peak:.1f} ×"
        print(f"| {change.__doc__} | {large * 1000:.0f} | {ratios} |")


def _agreement(documents: Iterable[Row], aligner: Aligner) -> str:
    links: Counter[str] = Counter()
    pairs: Counter[str] = Counter()
    for row in documents:
        old = _sentences(row["old_sentences"], row["old_paragraph"])
        new = _sentences(row["new_sentences"], row["new_paragraph"])
        gold = _edited(row, [(tuple(link["old"]), tuple(link["new"])) for link in row["links"]])
        found = _edited(row, aligner(old, new))
        links.update(gold=len(gold), found=len(found), right=len(gold & found))
        gold, found = _sentence_pairs(gold), _sentence_pairs(found)
        pairs.update(gold=len(gold), found=len(found), right=len(gold & found))
    precision, recall = links["right"] / links["found"], links["right"] / links["gold"]
    return f"{links['gold']} | {precision:.3f} | {recall:.3f} | {_f1(links):.3f} | {_f1(pairs):.3f}"


def _f1(counts: Counter[str]) -> float:
    return 2 * counts["right"] / (counts["gold"] + counts["found"])


def _edited(row: Row, edges: Iterable[Edge]) -> set[Edge]:
    """Keep the links whose two sides differ, among the sentences that the data has a link for."""
    return {
        (old, new)
        for old, new in edges
        if old and new
        if set(old).isdisjoint(row.get("unlinked_old", ()))
        if set(new).isdisjoint(row.get("unlinked_new", ()))
        if [row["old_sentences"][i] for i in old] != [row["new_sentences"][i] for i in new]
    }


def _sentence_pairs(edges: Iterable[Edge]) -> set[Edge]:
    return {((old,), (new,)) for olds, news in edges for old in olds for new in news}


def _revlsp(old: Sequence[Sentence], new: Sequence[Sentence]) -> list[Edge]:
    alignment = align(old, new)
    kept: list[Edge] = [((left,), (right,)) for left, right in alignment.kept]
    return kept + [(tuple(link.old), tuple(link.new)) for link in alignment.links]


def _difflib(old: Sequence[Sentence], new: Sequence[Sentence]) -> list[Edge]:
    """The baseline: diff the sentences, and pair those of each changed block in order."""
    olds, news = ([sentence.wording.key for sentence in version] for version in (old, new))
    return [
        ((left,), (right,))
        for _, *ends in SequenceMatcher(None, olds, news, autojunk=False).get_opcodes()
        for left, right in zip(range(*ends[:2]), range(*ends[2:]), strict=False)
    ]


def _sentences(texts: Sequence[str], paragraphs: Iterable[int]) -> list[Sentence]:
    """Keep the given boundaries, so that the score is of alignment and not of splitting."""
    sentences = []
    for source, paragraph in zip(texts, paragraphs, strict=True):
        parts = [sentence.wording for sentence in parse_fragment(source)]
        text, key = " ".join(part.text for part in parts), " ".join(part.key for part in parts)
        sentences.append(_sentence(text, key, paragraph))
    return sentences


def _sentence(text: str, key: str, paragraph: int = 0) -> Sentence:
    return Sentence(Wording(text, text, key, tokenize=tuple), 0, 0, Role.BODY, paragraph, "")


def _cost(texts: Texts) -> tuple[float, int]:
    """Return the least processor time of five runs, and the most memory that one holds."""
    old, new = ([_sentence(text, text) for text in side] for side in texts)
    # Otherwise the collector's passes over the inputs are counted as alignment.
    gc.freeze()
    times = []
    for _ in range(5):
        start = time.process_time()
        align(old, new)
        times.append(time.process_time() - start)
    tracemalloc.start()
    align(old, new)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    gc.unfreeze()
    return min(times), peak


def _prose(count: int, seed: int = 0) -> list[str]:
    """Sentences of made-up words, a few common and most rare, as in a language."""
    letters, choice = random.Random(0), random.Random(seed)
    words = ["".join(letters.choices(string.ascii_lowercase, k=2 + n % 7)) for n in range(5000)]
    return [
        " ".join(words[int(len(words) ** choice.random()) - 1] for _ in range(18)).capitalize()
        + "."
        for _ in range(count)
    ]


def _edit(texts: list[str], every: int) -> list[str]:
    return [f"Now {text}" if n % every == every // 2 else text for n, text in enumerate(texts)]


def _one_edit(count: int) -> Texts:
    """One sentence edited"""
    old = _prose(count)
    return old, _edit(old, count)


def _scattered(count: int) -> Texts:
    """Every seventh edited"""
    old = _prose(count)
    return old, _edit(old, 7)


def _every_one(count: int) -> Texts:
    """All edited"""
    old = _prose(count)
    return old, _edit(old, 1)


def _rewritten(count: int) -> Texts:
    """All replaced"""
    return _prose(count), _prose(count, seed=1)


def _shuffled(count: int) -> Texts:
    """Shuffled, every seventh edited"""
    old = _prose(count)
    return old, _edit(random.Random(0).sample(old, count), 7)


def _identical(count: int) -> Texts:
    """All identical, every seventh edited"""
    old = _prose(1) * count
    return old, _edit(old, 7)


def _numbered(count: int) -> Texts:
    """Alike but for a number, all edited"""
    old = [f"Sample {n} was stored in the cold room overnight." for n in range(count)]
    return old, _edit(old, 1)


if __name__ == "__main__":
    main()

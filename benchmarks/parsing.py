"""Parsing speed on each history's largest file, and how many of its sentences look foreign.

python -m benchmarks.parsing --histories FOLDER
"""

import argparse
import statistics
import time
from pathlib import Path

from revlsp.prose.document import Document
from revlsp.prose.formats import decode, is_prose, parse
from revlsp.prose.language import document_language
from revlsp_models.datasets import histories

_EDITS = 15


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--histories", type=Path, required=True)
    print("| File | Characters | First parse | After an edit | Taken for another language |")
    print("|---|---|---|---|---|")
    for history in histories(parser.parse_args().histories):
        files = [path for path in history.root.rglob("*") if is_prose(path.name) and path.is_file()]
        largest = max(files, key=lambda path: path.stat().st_size)
        source = decode(largest.read_bytes())
        parse("The adapter is imported now.", largest.name)
        document, first = _timed(source, largest.name)
        edited = statistics.median(_timed(text, largest.name)[1] for text in _edits(document))
        print(
            f"| {history.name}, `{largest.name}` | {len(source):,} | {first:.0f} ms "
            f"| {edited:.1f} ms | {_foreign(files)} |"
        )


def _timed(source: str, name: str) -> tuple[Document, float]:
    start = time.process_time()
    document = parse(source, name)
    return document, (time.process_time() - start) * 1000


def _edits(document: Document) -> list[str]:
    sentences = document.sentences[:: len(document.sentences) // _EDITS + 1]
    return [f"{document.source[: s.end]} indeed{document.source[s.end :]}" for s in sentences]


def _foreign(files: list[Path]) -> str:
    """Among the sentences of the English files, each judged alone."""
    documents = (parse(decode(path.read_bytes()), path.name) for path in files)
    sentences = [
        s for document in documents if document.language == "en" for s in document.sentences
    ]
    foreign = sum(document_language([sentence]) != "en" for sentence in sentences)
    return f"{foreign} of {len(sentences):,}"


if __name__ == "__main__":
    main()

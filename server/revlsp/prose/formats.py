"""The way in: which files are prose, and their sentences."""

import re
from bisect import bisect_left
from collections.abc import Iterable
from importlib import import_module
from pathlib import PurePath

from revlsp.errors import UnreadableError
from revlsp.prose import limits
from revlsp.prose.cache import BlockCache
from revlsp.prose.characters import as_typed
from revlsp.prose.document import Document, Role, Sentence
from revlsp.prose.language import document_language
from revlsp.prose.marks import Block
from revlsp.settings import Settings

EXTENSIONS = {
    "markdown": (".md", ".markdown", ".mdown", ".mkd", ".qmd", ".rmd"),
    "mdx": (".mdx",),
    "latex": (".tex", ".ltx", ".latex"),
    "rst": (".rst", ".rest"),
    "asciidoc": (".adoc", ".asciidoc", ".asc"),
    "typst": (".typ",),
    "org": (".org",),
}
"""By the name of the adapter, which is imported when a file first needs it."""

_ADAPTERS = {extension: name for name, group in EXTENSIONS.items() for extension in group}
_CONFLICT = re.compile(r"^<{7} .*\n(?:(?!<{7} |>{7} ).*\n)*+>{7} ", re.MULTILINE)
_DEFAULTS = Settings()
_cache = BlockCache(capacity=700_000)


def is_prose(path: str) -> bool:
    return PurePath(path).suffix.lower() in _ADAPTERS


def decode(data: bytes) -> str:
    try:
        source = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise UnreadableError(
            f"The file is not UTF-8 (line {line}). Save it as UTF-8, or declare its "
            "`working-tree-encoding` in .gitattributes."
        ) from error
    if "\0" in source:
        raise UnreadableError("The file is binary or UTF-16. Save it as UTF-8 text.")
    return source


def parse(source: str, path: str, settings: Settings = _DEFAULTS) -> Document:
    """Read `source` in the format that `path` ends in, or else as plain text."""
    limits.check_size(source)
    adapter = _ADAPTERS.get(PurePath(path).suffix.lower(), "plain")
    text = as_typed(source)
    bom = int(text.startswith("\ufeff"))
    blocks = import_module(f"revlsp.prose.adapters.{adapter}").blocks(text[bom:], settings)
    sentences, muted = _read(source[bom:], blocks, bom)
    _refuse_conflicts(text, sentences)
    return Document(source, sentences, document_language(sentences), muted)


def parse_fragment(text: str) -> tuple[Sentence, ...]:
    """Read a few sentences of unknown format. Nothing is taken for a comment or a code block."""
    from revlsp.prose.adapters.fragment import blocks

    limits.check_size(text)
    return _read(text, blocks(as_typed(text)), 0)[0]


def _read(
    source: str, blocks: Iterable[Block], origin: int
) -> tuple[tuple[Sentence, ...], tuple[range, ...]]:
    sentences = []
    switches: list[tuple[int, bool]] = []
    paragraphs, section = 0, ""
    blocks = list(blocks)
    for block, content in zip(blocks, _cache.read(source, blocks), strict=True):
        at = origin + block.start
        for wording, start, end, role, paragraph in content.sentences:
            if role is Role.HEADING:
                # A heading may be several sentences.
                parts = (one for one in content.sentences if one.paragraph == paragraph)
                section = " ".join(part.wording.text for part in parts)
            sentences.append(
                Sentence(wording, at + start, at + end, role, paragraphs + paragraph, section)
            )
        paragraphs += content.paragraphs
        switches += ((at + offset, on) for offset, on in content.switches)
    # The cells of a table that is drawn in columns interleave.
    sentences.sort(key=lambda sentence: sentence.start)
    return tuple(sentences), _muted(switches, origin + len(source))


def _muted(switches: list[tuple[int, bool]], length: int) -> tuple[range, ...]:
    muted, since = [], None
    for offset, on in (*sorted(switches), (length, True)):
        if on and since is not None:
            muted.append(range(since, offset))
            since = None
        elif not on and since is None:
            since = offset
    return tuple(muted)


def _refuse_conflicts(text: str, sentences: tuple[Sentence, ...]) -> None:
    """Markers in a code block are an example, as in any book about git."""
    if "<<<<<<< " not in text:
        return
    starts = [sentence.start for sentence in sentences]
    for found in _CONFLICT.finditer(text):
        before = bisect_left(starts, text.index("\n", found.start()))
        if before and sentences[before - 1].end > found.start():
            line = text.count("\n", 0, found.start()) + 1
            raise UnreadableError(f"Line {line} starts a merge conflict. Resolve it first.")

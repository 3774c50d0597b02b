"""Mining a MediaWiki XML export for examples of edits, one revision in memory at a time."""

import bz2
import gzip
import re
import zlib
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree import ElementTree

import mwparserfromhell
from mwparserfromhell.nodes import Heading, Node, Tag, Wikilink

from revlsp.errors import RevlspError, UnreadableError
from revlsp.history.examples import Example, Harvest, Origin, Versions
from revlsp.prose.document import Document
from revlsp.prose.formats import parse

_OPENERS: dict[str, Callable[[Path, str], Any]] = {".gz": gzip.open, ".bz2": bz2.open}
_ARTICLES = "0"
_MARKDOWN_SIGNS = re.compile(r"[\\`*_\[\]<>#$|~&@]")
_SECTION_PREFIX = re.compile(r"^/\*.*?\*/\s*")


class _Revision(NamedTuple):
    title: str
    origin: Origin
    text: str | None
    """None if the wiki hides it."""


def mine_export(path: Path) -> Iterator[Example]:
    """Yield the edits to articles in the export's order, from `.xml`, `.xml.gz` or `.xml.bz2`.

    The path of an example is its page's title, and the commit is the revision's number.
    """
    try:
        for _, revisions in groupby(_revisions(path), key=lambda revision: revision.title):
            yield from _page_examples(revisions)
    except (OSError, EOFError, ValueError, zlib.error, ElementTree.ParseError) as error:
        raise RevlspError(
            f"Cannot read {path} as a MediaWiki export: {error}. Download it again from "
            "Special:Export, with the full history."
        ) from error


def _page_examples(revisions: Iterable[_Revision]) -> Iterator[Example]:
    harvest = Harvest()
    before: Document | None = None
    before_that: Document | None = None
    # Held back for one revision: an edit that is undone at once is most often vandalism.
    waiting: list[Example] = []
    for title, origin, text in revisions:
        document = _document(text)
        if document and before_that and document.source == before_that.source:
            before, before_that, waiting = document, None, []
            continue
        yield from waiting
        files = [Versions(title, before, document)] if before and document else []
        waiting = list(harvest.examples(origin, files))
        before, before_that = document, before
    yield from waiting


def _revisions(path: Path) -> Iterator[_Revision]:
    with _OPENERS.get(path.suffix.lower(), open)(path, "rb") as stream:
        events = ElementTree.iterparse(stream, events=("start", "end"))
        _, root = next(events)
        if _name(root) != "mediawiki":
            raise ValueError(f"it begins with <{_name(root)}>")
        page = root
        for event, element in events:
            if _name(element) == "page":
                page = element
                root.clear()
            elif _name(element) == "revision" and event == "end":
                if page.findtext("{*}ns", _ARTICLES) == _ARTICLES:
                    yield _revision(page.findtext("{*}title", ""), element)
                page.remove(element)


def _name(element: ElementTree.Element) -> str:
    return element.tag.rpartition("}")[2]


def _revision(title: str, element: ElementTree.Element) -> _Revision:
    user = element.findtext("{*}contributor/{*}username")
    origin = Origin(
        commit=element.findtext("{*}id", ""),
        author=user or element.findtext("{*}contributor/{*}ip", ""),
        # Wikis have no addresses. This one marks a bot, which a wiki knows by its name's ending.
        address="bot" if user and user.lower().endswith("bot") else "",
        time=datetime.fromisoformat(element.findtext("{*}timestamp", "")),
        comment=_SECTION_PREFIX.sub("", element.findtext("{*}comment", "")),
    )
    is_hidden = element.find("{*}text[@deleted]") is not None
    return _Revision(title, origin, None if is_hidden else element.findtext("{*}text"))


def _document(wikitext: str | None) -> Document | None:
    if wikitext is None:
        return None
    markdown = "".join(map(_as_markdown, mwparserfromhell.parse(wikitext).nodes))
    # Wikitext is not wrapped, so each line is a paragraph or an item.
    try:
        return parse("\n\n".join(line.strip() for line in markdown.split("\n")), "page.md")
    except UnreadableError:
        return None


def _as_markdown(node: Node) -> str:
    """Keep the words, the headings and the place of each reference."""
    if isinstance(node, Heading):
        return f"{'#' * node.level} {_words(node)}"
    if isinstance(node, Tag) and node.tag.matches("ref"):
        return f"[@ref{zlib.crc32(str(node).encode())}]"
    if isinstance(node, Tag) and node.tag.matches("table"):
        return ""
    # Images, categories and links to other languages, which all have a prefix.
    if isinstance(node, Wikilink) and re.match(r"[\w-]+:\S", str(node.title)):
        return ""
    return _words(node)


def _words(node: Node) -> str:
    return _MARKDOWN_SIGNS.sub(r"\\\g<0>", mwparserfromhell.parse(node).strip_code(collapse=False))

"""The edit that undoes one revision, and leaves spacing and markup as a writer would."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from rapidfuzz import fuzz
from rapidfuzz.distance import Postfix, Prefix

from revlsp.lsp.buffer import Edit, with_line_ends_of
from revlsp.lsp.passage import Passage
from revlsp.prose.document import Role, Sentence
from revlsp.revisions.revision import FileReview, Operation, Revision

_ALIKE = 60
"""The least similarity, out of 100, of a neighbour and its edited self."""
_LISTED = (Role.ITEM, Role.CELL)
_PAIRED = re.compile(r"\\begin\b|\\end\b|\\.|[{}]|```")


def restoration(revision: Revision, review: FileReview) -> Edit | None:
    """Return None for a move, in a deleted file, and where the markup could not be kept whole."""
    if revision.operation is Operation.MOVE or review.is_deleted:
        return None
    source = review.document.source
    sound = (
        edit
        for edit in _candidates(revision, review)
        if _left_open(edit.text) == _left_open(source[edit.start : edit.end])
    )
    return next(sound, None)


def _candidates(revision: Revision, review: FileReview) -> Iterator[Edit]:
    """Yield ways to undo the revision, the most faithful first."""
    if revision.operation is Operation.EDIT:
        if not revision.crosses_cells:
            yield Edit(revision.start, revision.end, revision.old_source)
        return
    now = Passage.starting(review.document, revision.start, len(revision.new))
    then = Passage(revision.before, revision.before_at, len(revision.old))
    if now.sentences != revision.new or then.sentences != revision.old:
        return
    if now.is_nested or then.is_nested:
        yield from _with_host(now, then)
        return
    if _alike(now.previous, then.previous) and _alike(now.following, then.following):
        yield from _as_it_was(now, then)
    cells = [one for one in revision.old + revision.new if one.role is Role.CELL]
    if not cells or (now if revision.new else then).lines:
        yield from _removals(now) if revision.new else _insertions(then, now, revision.start)


def _with_host(now: Passage, then: Passage) -> Iterator[Edit]:
    """A note inside a sentence comes and goes with that sentence's source."""
    host, earlier = now.previous, then.previous
    if host and earlier and host.wording.key == earlier.wording.key:
        yield Edit(host.start, host.end, earlier.wording.source)


def _as_it_was(now: Passage, then: Passage) -> Iterator[Edit]:
    """Put back all that lay between the neighbours, if only the passage has changed there."""
    source = now.document.source
    whole, missing = (now, then) if now.length else (then, now)
    lead, trail, gap = (
        with_line_ends_of(source, text) for text in (whole.lead, whole.trail, missing.text)
    )
    if Prefix.similarity(gap, lead) + Postfix.similarity(gap, trail) < len(gap):
        return
    old, new = now.text, with_line_ends_of(source, then.text)
    same_start = Prefix.similarity(old, new)
    same_end = Postfix.similarity(old[same_start:], new[same_start:])
    start, end = now.outer
    if "\r" in source:  # An edit must not end between the halves of a line end.
        same_start = same_end = 0
    yield Edit(start + same_start, end - same_end, new[same_start : len(new) - same_end])


def _removals(passage: Passage) -> Iterator[Edit]:
    source = passage.document.source
    if lines := passage.lines:
        start, end = lines
        spaced = passage.follows_blank_line
        blank = re.compile(r"\r?\n(?:[ \t]*\r?\n)*" if spaced else r"\r?\n").match(source, end)
        yield Edit(start, blank.end() if blank else end, "")
    start, end = passage.with_markup
    if passage.ends_paragraph and not passage.starts_paragraph:
        start = len(source[:start].rstrip())
    elif not passage.ends_paragraph:
        end = len(source) - len(source[end:].lstrip())
    yield Edit(start, end, "")
    # The passage crosses the edge of an environment, so only its sentences can go.
    kept, at = [], passage.inner.start
    for sentence in passage.sentences:
        kept.append(source[at : sentence.start])
        at = max(at, sentence.end)
    yield Edit(*passage.inner, re.sub(r"\n\s*\n", "\n\n", "".join(kept)))


def _insertions(passage: Passage, gap: Passage, offset: int) -> Iterator[Edit]:
    """Find the passage a place although its surroundings have changed."""
    old, source = passage.document.source, gap.document.source
    follows = gap.previous is not None and offset == gap.previous.end
    # Paragraphs of their own must not cut one in two.
    if (lines := passage.lines) and (border := gap.border(after_previous=follows)) is not None:
        is_tight = passage.sentences[0].role in _LISTED and not passage.follows_blank_line
        text, space = old[slice(*lines)], "\n" if is_tight else "\n\n"
        is_line_start = border == 0 or source[border - 1] == "\n"
        yield Edit(border, border, text + space if is_line_start else space + text)
    outermost = [one for one in passage.sentences if one.role is passage.sentences[0].role]
    paragraphs = groupby(outermost, key=lambda sentence: sentence.paragraph)
    bare = "\n\n".join(" ".join(one.wording.source for one in group) for _, group in paragraphs)
    for text in (
        old[slice(*passage.with_markup)],
        *([bare] if len(outermost) == passage.length else []),
    ):
        if follows:
            yield Edit(offset, offset, ("\n\n" if passage.starts_paragraph else " ") + text)
        else:
            yield Edit(offset, offset, text + ("\n\n" if passage.ends_paragraph else " "))


def _alike(one: Sentence | None, other: Sentence | None) -> bool:
    if one is None or other is None:
        return one is other
    return one.role is other.role and fuzz.ratio(one.wording.key, other.wording.key) >= _ALIKE


def _left_open(text: str) -> tuple[int, int, int]:
    """Count the braces, environments and code fences that the text opens and does not close."""
    found = Counter(_PAIRED.findall(text))
    return found["{"] - found["}"], found["\\begin"] - found["\\end"], found["```"] % 2

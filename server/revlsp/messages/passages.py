"""Points about whole passages and files: added, deleted, moved or renamed."""

from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from revlsp.messages.changes import read_words
from revlsp.messages.points import Level, Point
from revlsp.messages.topics import topic
from revlsp.messages.wording import Place, amount, listed, placed, quotation, quoted
from revlsp.prose.document import Document, Role, Sentence
from revlsp.revisions.revision import FileReview, Revision

_NOUNS = {Role.ITEM: "list item", Role.CAPTION: "caption", Role.FOOTNOTE: "footnote"}
_MOST_HEADINGS = 6
_QUOTED_SENTENCES = 10
_SECTION_WEIGHT = 40
# From this many words on, a move is what the commit is about, although the meaning stays.
_LARGE_MOVE, _LARGE_MOVE_WEIGHT = 300, 20


def passage_point(revision: Revision, file: FileReview) -> Point:
    sentences = revision.new or revision.old
    verb, preposition = ("Add", "to") if revision.new else ("Remove", "from")
    place, size = Place(file.path, revision.section), _size(sentences)
    level = max(Level.of(revision.verdict.type), Level.NOTABLE)
    growth = size if revision.new else -size
    words, what = read_words(sentences[:_QUOTED_SENTENCES]), f"{verb} {_extent(sentences)}"
    if headings := _headings(sentences):
        noun = "heading" if len(headings) == len(sentences) else "section"
        subjects = [f"{verb} {named}" for named in _named_sections(noun, headings)]
        line, place = subjects[0], Place(file.path)
        if len(headings) == 1 and (text := [one for one in sentences if one.role is Role.BODY]):
            line += f": {quotation(read_words(text[:_QUOTED_SENTENCES]))}"
        vague = list(placed([f"{verb} a {noun}"], preposition, place.names))
        is_section = noun == "section"
        weight = size + _SECTION_WEIGHT * is_section
        return Point(level, weight, subjects, line, place, vague, growth, is_section=is_section)

    whole = [f"{verb} {quotation(words)}"] if len(sentences) == 1 else []
    elsewhere = (file.before if revision.new else file.document).source
    about = topic(sentences, elsewhere) if file.document.language == "en" else None
    topical = [f"{what} on {about}"] if about else []
    subjects = [*placed(whole, preposition, place.names[:1]), *whole]
    subjects += [*placed(topical, preposition, place.names[:-1] or place.names), *topical]
    vague = list(placed([what], preposition, place.names))
    line = whole[0] if whole else f"{what}: {quotation(words)}"
    return Point(level, size, subjects, line, place, vague, growth)


def file_point(file: FileReview, moved: Sequence[Revision]) -> Point:
    """For a new or deleted file. If most of its text only moved, the move is the news."""
    verb, document = ("Remove", file.before) if file.is_deleted else ("Add", file.document)
    name, size = PurePosixPath(file.path).name, _size(document.sentences)
    own = size - sum(_size(revision.new) for revision in moved)
    level = Level.MACRO if 2 * own >= size else Level.MINOR
    title = next(map(quoted, _headings(document.sentences[:3])), None)
    subjects = [f"{verb} {title} ({name})", f"{verb} {title}"] if title else []
    line = f"{verb} {file.path}, {title}" if title else f"{verb} {file.path}"
    return Point(level, own, [*subjects, f"{verb} {file.path}", f"{verb} {name}"], line)


def rename_points(renames: Sequence[tuple[str, str]]) -> Iterator[Point]:
    """Files that changed folder together are one point."""
    groups: dict[tuple[str, str], list[tuple[str, str]]] = {}
    for old, new in renames:
        before, after = PurePosixPath(old), PurePosixPath(new)
        folders = (f"{before.parent}/", f"{after.parent}/")
        key = folders if before.name == after.name else (old, new)
        groups.setdefault(key, []).append((old, new))
    for (source, target), files in groups.items():
        old, new = files[0]
        if len(files) > 1:
            subjects = [f"Move {amount(len(files), 'file')} from {source} to {target}"]
        else:
            name = PurePosixPath(old).name
            subjects = [f"Rename {old} to {new}", f"Rename {name} to {new}"]
            subjects += [f"Rename {name} to {PurePosixPath(new).name}"] * (source == old)
            subjects += [f"Rename {name}"]
        yield Point(Level.NOTABLE, 10 * len(files), subjects, subjects[0])


def move_points(moves: Sequence[Revision], file: FileReview) -> Iterator[Point]:
    by_origin: dict[str, list[Sentence]] = {}
    for move in moves:
        if move.moved_from:
            by_origin.setdefault(move.moved_from, []).extend(move.new)
        else:
            yield _move(move.new, list(_routes(move, file.document)), Place(file.path))
    for origin, sentences in by_origin.items():
        names = [PurePosixPath(path).name for path in (origin, file.path)]
        routes = [f"from {origin} to {file.path}", "from {} to {}".format(*names), f"to {names[1]}"]
        yield _move(sentences, routes if names[0] != names[1] else [routes[0], f"to {file.path}"])


def _move(
    sentences: Sequence[Sentence], routes: Sequence[str], place: Place | None = None
) -> Point:
    if headings := _headings(sentences):
        things = list(_named_sections("section", headings))
    else:
        things = [quotation(read_words(sentences), room) for room in (60, 30)]
    things.append(_extent(sentences))
    # Where the text went matters more than its exact words.
    subjects = [f"Move {thing} {route}" for route in routes[:2] for thing in things[:-1]]
    subjects += (f"Move {thing} {route}" for route in routes for thing in things)
    size = _size(sentences)
    if size >= _LARGE_MOVE:
        return Point(Level.MACRO, _LARGE_MOVE_WEIGHT, subjects, subjects[0], place)
    return Point(Level.NOTABLE, size / 10, subjects, subjects[0], place)


def _routes(move: Revision, document: Document) -> Iterator[str]:
    """Yield ways to say from where to where, with headings as the landmarks."""
    at = sum(sentence.start < move.start for sentence in document.sentences)
    if move.new[0].role is Role.HEADING:
        before = move.before.sentences[move.before_at - 1].section if move.before_at else ""
        now = document.sentences[at - 1].section if at else ""
        source, target = (f"after {quoted(one)}" if one else "the start" for one in (before, now))
    else:
        before, now = move.old[0].section, move.new[0].section
        source, target = (quoted(one) if one else "the start" for one in (before, now))
    if source != target:
        yield from (f"from {source} to {target}", f"to {target}")
        return
    # Text added or cut above a section shifts all of it, so places count from its start.
    old_rank = sum(one.section == before for one in move.before.sentences[: move.before_at])
    new_rank = sum(one.section == now for one in document.sentences[:at])
    direction = "up" if new_rank < old_rank else "down"
    yield from [f"{direction} within {quoted(now)}"] * bool(now) + [direction]


def _named_sections(noun: str, headings: Sequence[str]) -> Iterator[str]:
    """Name as many of them as there may be room for, the fullest wording first."""
    if len(headings) == 1:
        yield f"the {noun} {quoted(headings[0])}"
        yield quoted(headings[0])
        return
    if len(headings) <= _MOST_HEADINGS:
        yield f"the {noun}s {listed(map(quoted, headings))}"
    yield f"{quoted(headings[0])} and further {noun}s"
    yield f"{quoted(headings[0])} and more"


def _extent(sentences: Sequence[Sentence]) -> str:
    roles = {sentence.role for sentence in sentences}
    paragraphs = len({sentence.paragraph for sentence in sentences})
    if roles == {Role.CELL}:
        return "table cells"
    if len(roles) == 1 and (noun := _NOUNS.get(sentences[0].role)):
        return amount(paragraphs, noun)
    return amount(len(sentences), "sentence") if len(sentences) <= 4 else "a passage"


def _headings(sentences: Sequence[Sentence]) -> list[str]:
    return [sentence.wording.text for sentence in sentences if sentence.role is Role.HEADING]


def _size(sentences: Sequence[Sentence]) -> int:
    return sum(len(sentence.wording.key.split()) for sentence in sentences)

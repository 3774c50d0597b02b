"""Whole files: decoding, switches, conflicts, limits and the cache."""

import pytest

from revlsp.errors import UnreadableError
from revlsp.prose import limits
from revlsp.prose.adapters import plain
from revlsp.prose.cache import BlockCache
from revlsp.prose.formats import decode, is_prose, parse
from revlsp.settings import Settings
from tests.prose.checks import checked, texts

CONFLICT = "<<<<<<< HEAD\nOurs.\n=======\nTheirs.\n>>>>>>> topic\n"


def test_prose_is_chosen_by_extension():
    names = ["a.md", "b/A.TEX", "a.Rmd", "a.txt", "a.py", "md"]
    assert [name for name in names if is_prose(name)] == names[:3]


def test_decoding_drops_only_the_byte_order_mark():
    assert decode("\ufeffné\r\n".encode()) == "né\r\n"


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"a\nn\xe9e", "not UTF-8 .line 2"), (b"a\0b", "binary"), ("a".encode("utf-16"), "UTF-8")],
)
def test_other_bytes_are_refused(data, cause):
    with pytest.raises(UnreadableError, match=cause):
        decode(data)


@pytest.mark.parametrize(
    ("extension", "comment"),
    [
        ("md", "<!-- {} -->"),
        ("mdx", "{{/* {} */}}"),
        ("tex", "% {}"),
        ("rst", ".. {}"),
        ("adoc", "// {}"),
        ("typ", "// {}"),
        ("org", "# {}"),
        ("txt", "{}"),
    ],
)
def test_switches(extension, comment):
    off, on = comment.format("revlsp: off"), comment.format("revlsp: on")
    document = checked(f"One.\n\n{off}\n\nTwo.\n\n{on}\n\nThree.\n\n{off}\n\nFour.", extension)
    muted = [any(s.start in span for span in document.muted) for s in document.sentences]
    assert muted == [False, True, False, True]


def test_a_switch_shown_as_code_does_nothing():
    assert parse("`<!-- revlsp: off -->`\n\n```\n<!-- revlsp: off -->\n```", "a.md").muted == ()


@pytest.mark.parametrize("extension", ["md", "tex", "rst", "adoc", "typ", "org", "txt"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_merge_conflict_is_refused(extension, line_end):
    with pytest.raises(UnreadableError, match="Line 3 starts a merge conflict"):
        parse(f"Intro.\n\n{CONFLICT}".replace("\n", line_end), f"a.{extension}")


def test_conflict_markers_in_a_code_block_are_an_example():
    assert texts(f"Like so:\n\n```\n{CONFLICT}```\n", "md") == ["Like so:"]


@pytest.mark.parametrize(
    ("extension", "piece", "times", "cause"),
    [
        ("md", "word\n", limits.MAX_CHARACTERS // 5 + 1, "The file has"),
        ("md", "word ", 800_000, "Line 1 has 4,000,000"),
        ("txt", "word\n", limits.MAX_SENTENCE // 4, "A sentence has"),
        ("md", "*a*\n", limits.MAX_SIGNS // 2, "punctuation marks and lines"),
        ("md", "> ", 500, "nested"),
        ("tex", "{", 500, "nested"),
        ("tex", "\\begin{verbatim}\n\n", 500, "left open"),
        ("typ", "#f[", 500, "nested"),
        ("rst", "* ", 500, "nested"),
    ],
)
def test_limits(extension, piece, times, cause):
    with pytest.raises(UnreadableError, match=cause):
        parse(piece * times, f"a.{extension}")


@pytest.mark.parametrize("extension", ["md", "tex", "rst", "adoc", "typ", "org", "txt"])
def test_versions_share_the_wordings_of_unchanged_paragraphs(extension):
    old = parse("Owls hunt.\n\nLarks sing.\n", f"a.{extension}")
    new = parse("Owls hunt by night.\n\nLarks sing.\n", f"a.{extension}")
    assert new.sentences[1].wording is old.sentences[1].wording


def test_the_cache_forgets_what_was_used_longest_ago():
    cache = BlockCache(capacity=250)

    def read(text):
        return cache.read(text, list(plain.blocks(text, Settings())))[0]

    first, second = read("One."), read("Two.")
    read("One.")
    read("Three.")
    assert read("One.") is first
    assert read("Two.") is not second
    larger_than_the_cache = "One.\n\nTwo.\n\nThree.\n\nFour."
    assert read(larger_than_the_cache) is read(larger_than_the_cache)

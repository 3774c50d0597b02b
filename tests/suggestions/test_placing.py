"""Applying a suggestion changes its words and nothing else, in every format."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from revlsp.prose.formats import parse
from revlsp.suggestions.placing import place
from revlsp.suggestions.words import Change, changed, row_of, split


def applied(path, source, old, new, after=None):
    """Replace the words `old`, or insert `new` after the word `after`."""
    document = parse(source, path)
    wanted = [word.lstrip() for word in split(after or old)]
    for sentence in document.sentences:
        words = [word.lstrip() for word in row_of(sentence.wording)]
        for start in range(len(words)):
            if words[start : start + len(wanted)] == wanted:
                end = start + len(wanted)
                found = place(document, sentence, Change(end if after else start, end, new))
                return found and source[: found.start] + found.text + source[found.end :]
    raise AssertionError(f"{wanted} is not in the text")


@pytest.mark.parametrize(
    ("path", "source", "old", "new", "expected"),
    [
        ("a.md", "We *utilize* it.", "utilize", "use", "We *use* it."),
        ("a.md", "See [teh guide](http://a.b).", "teh", "the", "See [the guide](http://a.b)."),
        ("a.md", "It is very big.", "very", "", "It is big."),
        ("a.md", "It is very\nbig.", "very", "", "It is\nbig."),
        ("a.md", "It is\nvery\nbig.", "very", "", "It is\nbig."),
        ("a.md", "It is\r\nvery big.\r\n", "very", "", "It is\r\nbig.\r\n"),
        ("a.md", "It is big too.", "too", "", "It is big."),
        ("a.md", "Cats, and dogs.", ",", "", "Cats and dogs."),
        ("a.md", "A well-known cat.", "-", "", "A well known cat."),
        ("a.md", "Cats, dogs sleep.", ",", "and", "Cats and dogs sleep."),
        ("a.md", "Cats and dogs sleep.", "and", ",", "Cats, dogs sleep."),
        ("a.md", "🎉 Its ours, and it’s big.", "Its", "It's", "🎉 It’s ours, and it’s big."),
        ("a.md", "# Teh title\n", "Teh", "The big", "# The big title\n"),
        ("a.tex", r"We \emph{utilize}~\cite{a}.", "utilize", "use", r"We \emph{use}~\cite{a}."),
        ("a.rst", "Teh title\n=========\n", "Teh", "The", "The title\n=========\n"),
        ("a.typ", "我们使用它。", "使用", "采用", "我们采用它。"),
    ],
)
def test_a_change_keeps_the_markup_and_the_line_breaks(path, source, old, new, expected):
    assert applied(path, source, old, new) == expected


@pytest.mark.parametrize(
    ("source", "after", "new", "expected"),
    [
        ("However it works.", "However", ",", "However, it works."),
        ("However\nit works.", "However", ",", "However,\nit works."),
        ("We feed cat.", "feed", "the", "We feed the cat."),
        ("A well known cat.", "well", "-", "A well-known cat."),
        ("It works", "works", ".", "It works."),
        ("We feed *cats* daily.", "feed", "the", None),
    ],
)
def test_an_insertion_gets_its_spaces(source, after, new, expected):
    assert applied("a.md", source, "", new, after) == expected


@pytest.mark.parametrize(
    ("path", "source", "old", "new"),
    [
        ("a.md", 'She said "we utilize it" twice.', "utilize", "use"),
        ("a.md", "She said “Stop. We utilize it.”", "utilize", "use"),
        ("a.md", "The word 'utilize' is long.", "utilize", "use"),
        ("a.tex", "She said ``we utilize it''.", "utilize", "use"),
        ("a.md", "> We utilize it.\n", "utilize", "use"),
        ("a.md", "It is (very) big.", ")", ""),
        ("a.md", "Open utilize.py now.", "utilize", "use"),
        ("a.md", "Pass --utilize to it.", "utilize", "use"),
        ("a.md", "See [utilize] too.\n\n[utilize]: http://a.b\n", "utilize", "use"),
        ("a.rst", "See `the utilize page`_ too.", "utilize", "use"),
        ("a.rst", "We use it\n=========\n", "use", "utilize"),
        ("a.md", "It *is very* big.", "very big", "huge"),
        ("a.md", "It is\nvery + big.", "very", ""),
        ("a.md", "We utilize it.", "utilize", "use *"),
        ("a.tex", "It is half done.", "half", "50%"),
        ("a.md", "<!-- revlsp: off -->\n\nWe utilize it.\n", "utilize", "use"),
    ],
)
def test_quotations_names_and_markup_are_left_alone(path, source, old, new):
    assert applied(path, source, old, new) is None


MARKED_UP = {
    "a.md": "- We *really* feed the\n  [old cat](http://a.b), `now`, and a well-fed\n  dog.\n",
    "a.tex": "We \\emph{really} feed the % a note\nold cat~\\cite{a}, $x$, and a well-fed\ndog.\n",
    "a.rst": "We *really* feed the\n``old`` cat, :ref:`now`, and a well-fed\ndog.\n",
}


@settings(max_examples=300, deadline=None, derandomize=True)
@given(
    path=st.sampled_from(list(MARKED_UP)),
    start=st.integers(1, 14),
    length=st.integers(0, 2),
    text=st.sampled_from(["", ",", "-", "big", ", and"]),
)
def test_the_text_reads_as_the_changed_words(path, start, length, text):
    source = MARKED_UP[path]
    document = parse(source, path)
    [sentence] = document.sentences
    words = row_of(sentence.wording)
    change = Change(start, min(start + length, len(words) - 1), text)
    if not (length or text) or not (found := place(document, sentence, change)):
        return
    [after] = parse(source[: found.start] + found.text + source[found.end :], path).sentences
    assert "".join(row_of(after.wording)) == "".join(changed(words, change))

"""What the next-edit model is trained on. Nothing here needs torch."""

import random

import pytest

from revlsp.prose.formats import parse_fragment
from revlsp.suggestions.edits import EditedSentence, label_counts
from revlsp.suggestions.words import Change, split
from revlsp_models.next_edit.slips import with_slips
from revlsp_models.next_edit.spelling import corrections
from revlsp_models.next_edit.splits import Record, cut


def edit(old, new):
    return EditedSentence.between(parse_fragment(old), parse_fragment(new))


def test_an_edit_is_its_changes_of_words():
    found = edit("So we feed a old `cat` daily.", "So, we feed an old `cat`.")
    assert found.changes == (Change(1, 1, ","), Change(3, 4, "an"), Change(6, 7, ""))
    assert "".join(found.edited) == " So, we feed an old <code>."
    assert label_counts([found]) == [6, 1, 1, 1]


def test_deleting_either_of_a_doubled_word_is_the_same_change():
    found = edit("We feed the the cat.", "We feed the cat.")
    assert [found.made(Change(n, n + 1, "")) for n in (1, 2, 3)] == [False, True, True]


def test_the_changes_of_a_spoilt_sentence_mend_it():
    words = split("However, the well-known mill is grinding wheat for a village that has no baker.")
    spoilt = [with_slips(words, random.Random(seed)) for seed in range(200)]
    assert all(one.edited == words for one in spoilt)
    assert len({one.words for one in spoilt}) > 50


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("recieve", ["receive"]),
        ("occured", ["occurred"]),
        *((sound, []) for sound in ("behaviour", "normalise", "Recieve", "cat", "triager")),
    ],
)
def test_only_slips_get_a_spelling(typed, expected):
    assert corrections(typed)[:1] == expected


def test_no_sentence_is_on_both_sides_of_a_cut():
    pairs = [
        ("We feed a cat.", "We feed the cat."),
        ("Dogs bark loud.", "Dogs bark loudly."),
        ("Owls hunts mice.", "Owls hunt mice."),
        ("We feed the cat.", "We feed our cat."),
    ]
    records = [Record(edit(*pair), None, "Mia", str(n)) for n, pair in enumerate(pairs)]
    assert cut(records, 0.25) == (records[1:3], records[3:])

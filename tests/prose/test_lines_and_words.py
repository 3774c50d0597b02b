import pytest

from revlsp.prose.lines import LineIndex
from revlsp.prose.words import word_diff


@pytest.mark.parametrize(("encoding", "column"), [("utf-8", 7), ("utf-16", 3), ("utf-32", 2)])
def test_columns_count_in_the_encoding(encoding, column):
    index = LineIndex("a\r\n🎉好x")
    assert index.position(5, encoding) == (1, column)
    assert index.offset(1, column, encoding) == 5


def test_only_an_editors_line_ends_count():
    source = "a\u2028b\x0cc\x85d\re\nf"
    assert [LineIndex(source).line(source.index(letter)) for letter in "def"] == [0, 1, 2]


def test_a_position_outside_the_text_is_moved_into_it():
    index = LineIndex("🎉b\r\nc")
    assert [index.offset(*at, "utf-16") for at in ((0, 1), (0, 99), (7, 0))] == [0, 2, 5]


def test_changed_neighbours_read_as_one_phrase_and_wrapping_is_no_change():
    assert word_diff("It is very safe now.", "It isn’t so\nsafe now.") == [
        ("same", "It "),
        ("removed", "is very"),
        ("added", "isn’t so"),
        ("same", "\nsafe now."),
    ]


def test_chinese_is_compared_by_character():
    assert word_diff("很安全", "很不安全") == [("same", "很"), ("added", "不"), ("same", "安全")]


@pytest.mark.parametrize(
    ("old", "new", "shown"),
    [
        ("It is very safe.", "It is safe.", "It is [very] safe."),
        ("It is safe .", "It is safe.", "It is safe ."),
        ("Up to $5,000 now", "Up to $500 now", "Up to [$5,000]{$500} now"),
        ("So $a < b$ holds", "So $a > b$ holds", "So [$a < b$]{$a > b$} holds"),
        ("See http://a.org/x.", "See http://a.org/y.", "See [http://a.org/x]{http://a.org/y}."),
        ("Some cats and dogs", "Some owls and larks", "Some [cats and dogs]{owls and larks}"),
    ],
)
def test_what_is_kept_whole(old, new, shown):
    forms = {"same": "{}", "removed": "[{}]", "added": "{{{}}}"}
    assert "".join(forms[change].format(text) for change, text in word_diff(old, new)) == shown

import pytest

from revlsp.messages.truth import is_true
from revlsp.revisions.verdict import RevisionType
from tests.messages.guide import edit

TYPO = edit("We recieve manure from Oakley.", "We receive manure from Oakley.")
COMMA = edit("In May we sow.", "In May, we sow.")
AMOUNT = edit("Draw 200 litres.", "Draw 20 litres.", RevisionType.MACRO)
NEGATED = edit("In May it is open.", "In May, it is not open.", RevisionType.MACRO)
DATES = edit("Open from 3 May until noon on 9 June.", "Open from 4 May until noon on 8 June.", None)
UNJUDGED = edit("Bring a spade.", "Bring a spare.", None)


@pytest.mark.parametrize(
    ("line", "change"),
    [
        ('Fix typo "recieve"', TYPO),
        ('Change "We recieve" to "We receive"', TYPO),
        ('Add comma after "May"', COMMA),
        ('Replace "200" with "20"', AMOUNT),
        ('Add comma and add "not"', NEGATED),
        ('Change "3" to "4" and "9" to "8"', DATES),
        ('Change "spade" to "spare"', UNJUDGED),
    ],
)
def test_true_lines_pass(line, change):
    assert is_true(line, change)


@pytest.mark.parametrize(
    ("line", "change"),
    [
        ("", TYPO),
        ('Fix typo "Oakham"', TYPO),
        ("Fix typo in Oakham", TYPO),
        ('Remove "Oakley"', TYPO),
        ('Change "receive" to "recieve"', TYPO),
        ('Change "recieve" to "receive', TYPO),
        ('Change "recieve" to', TYPO),
        ("Add comma", TYPO),
        ("Remove comma", COMMA),
        ("Add brackets", edit("So $a+b c$ holds.", "So $(a+b) c$ holds.")),
        ("Fix spelling", COMMA),
        ('Change "200" to "2"', AMOUNT),
        ('Remove "200"', AMOUNT),
        ('Reword "200" to "20"', AMOUNT),
        ('Change "3" to "8" and "9" to "4"', DATES),
        ('Change "3" to "4"', DATES),
        ("Add comma", NEGATED),
        ('Remove "not"', NEGATED),
        ('Add missing "not"', NEGATED),
        ('Fix typo "spade" to "spare"', UNJUDGED),
    ],
)
def test_false_or_misleading_lines_fail(line, change):
    assert not is_true(line, change)

"""The shipped weights, and the examples that the generator learns from."""

import pytest

from revlsp.messages.description import describe_edits
from revlsp.messages.prompt import prompt
from revlsp.messages.truth import is_true
from revlsp.prose.formats import parse_fragment
from revlsp.revisions.intent import intents
from revlsp.revisions.verdict import Pair, RevisionType, Verdict
from revlsp_models.description.targets import target
from tests.messages.guide import edit
from tests.scripted import ScriptedModels


def judged(old, new, type_, language="en"):
    pair = Pair(parse_fragment(old), parse_fragment(new), language=language)
    return [pair], [Verdict(RevisionType(type_), "", 1.0)]


@pytest.mark.parametrize(
    ("old", "new", "type_", "intent"),
    [
        ("", "Bees visit in June.", "macro", "add-information"),
        ("Bees visit in June.", "", "macro", "remove-information"),
        ("Bees visit *often*.", "Bees visit **often**.", "formal", "other"),
        ("We recieve manure in March.", "We receive manure in March.", "formal", "word-smithing"),
        ("The site has 40 plots.", "The site has 52 plots.", "macro", "fact-update"),
        ("The tap is shut in winter.", "The tap is not shut in winter.", "macro", "fact-update"),
        ("Water them monthly.", "Water them weekly.", "macro", "fact-update"),
        ("Hoses must be coiled.", "Hoses should be coiled.", "macro", "fact-update"),
        ("Clay holds water.", r"Clay holds water \cite{ames}.", "micro", "evidence"),
        ("Clay holds water.", "Clay holds water [@ames].", "micro", "evidence"),
        (
            "The site was founded by the legendary gardener Ada Moss.",
            "The site was founded by the gardener Ada Moss.",
            "micro",
            "point-of-view",
        ),
        (
            "Members can collect the keys from the hut.",
            "Members can collect the keys from the hut on the first Sunday of each month.",
            "micro",
            "add-information",
        ),
    ],
)
def test_intent(old, new, type_, intent):
    assert intents(*judged(old, new, type_)) == [intent]


def test_intent_is_not_guessed_in_other_languages():
    assert intents(*judged("Der Hahn ist zu.", "Der Hahn ist offen.", "macro", "de")) == [None]


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        ("Sow in May.", "Sow in June.", 'Change "May" to "June"'),
        ("", "Sow in May.", 'Add "Sow in May"'),
        ("Sow in May.", "", 'Remove "Sow in May"'),
        ("Sow in May.", "Sow in May.", "Change nothing"),
        ("", "", "Change nothing"),
    ],
)
def test_description_is_composed_when_the_generator_invents(old, new, line):
    models = ScriptedModels(description=lambda item: {"lines": ['Change "May" to "July"']})
    assert describe_edits(*judged(old, new, "macro"), [None], models) == [line]


@pytest.mark.parametrize(
    ("comment", "learnt"),
    [
        ("replaced 'bulb' with 'corm'. See talk", ('Replace "bulb" with "corm"', True)),
        ("A crocus has a corm, says Ada Moss", ('Change "bulb" to "corm"', False)),
        ("as discussed", None),
    ],
)
def test_comments_are_filtered(comment, learnt):
    assert target(edit("Plant the bulb deep.", "Plant the corm deep."), comment) == learnt


@pytest.mark.model
def test_shipped_generator_describes_edits_it_has_not_seen():
    from revlsp_models.description.worker import load
    from revlsp_models.host import Host

    edits = {
        "comma": edit("In spring we sow the beans.", "In spring, we sow the beans."),
        '"Thursday"': edit("We meet on Monday.", "We meet on Thursday.", RevisionType.MACRO),
        'Remove "very"': edit("The soil is very heavy.", "The soil is heavy.", RevisionType.MICRO),
    }
    answers = load(Host()).answer([prompt(one) for one in edits.values()])
    for (words, one), answer in zip(edits.items(), answers, strict=True):
        assert words in answer["lines"][0]
        assert is_true(answer["lines"][0], one)

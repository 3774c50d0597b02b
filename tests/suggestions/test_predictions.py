import pytest

from revlsp.errors import RevlspError
from revlsp.prose.formats import parse
from revlsp.suggestions.predictions import Style, suggest_predictions
from tests.scripted import ScriptedModels
from tests.suggestions.test_repeats import SAME

TEXT = "However the old mill grind wheat for three villages."


def titles(*changes, text=TEXT, least=None, **scripts):
    scripts = {"entailment": lambda item: SAME} | scripts
    models = ScriptedModels(next_edit=lambda item: {"changes": changes}, **scripts)
    document = parse(text, "a.md")
    found = suggest_predictions(document, document.sentences, Style(), models, least)
    return [one.title for one in found]


def test_only_the_best_change_of_a_sentence_is_offered():
    assert titles([1, 1, ",", 0.9], [4, 5, "grinds", 0.8]) == ["However the → However, the"]


def test_an_unlikely_change_is_listed_only_on_request():
    assert titles([4, 5, "grinds", 0.01]) == []
    assert titles([4, 5, "grinds", 0.01], least=0) == ["grind → grinds"]


@pytest.mark.parametrize(
    "unsafe",
    [[5, 6, "barley"], [5, 5, "organic"], [2, 3, ""], [7, 8, "four"], [4, 4, "does not"]],
)
def test_a_change_of_fact_gives_way_to_the_next_candidate(unsafe):
    assert titles([*unsafe, 0.9], [1, 1, ",", 0.8]) == ["However the → However, the"]


def test_a_change_that_could_not_be_judged_is_not_offered():
    document = parse(TEXT, "a.md")
    models = ScriptedModels(next_edit=lambda item: {"changes": [[6, 7, "from", 0.9]]})
    assert suggest_predictions(document, document.sentences, Style(), models) == []


def test_a_word_that_the_document_keeps_using_is_not_corrected():
    assert titles([1, 2, "lifetime", 0.9], text="The lifetme ends at the brace.") != []
    assert titles([1, 2, "lifetime", 0.9], text="The lifetme ends at the brace. " * 3) == []


def test_a_word_is_not_swapped_for_a_lookalike():
    assert titles([2, 3, "integration", 0.9], text="For smooth integrands it is fast.") == []


def test_a_defined_term_is_left_alone():
    assert titles([4, 5, "purposes", 0.9], text="Use it for the purpose stated above.") != []
    assert titles([4, 5, "purposes", 0.9], text="Use it for the Purpose stated above.") == []


@pytest.mark.parametrize(
    "text",
    [
        "Die alte Mühle mahlt seit vielen Jahren den Weizen für die Dörfer im Tal.",
        "# However the old mill grind wheat",
        "> However the old mill grind wheat.",
    ],
)
def test_other_languages_headings_and_quotations_get_nothing(text):
    assert titles([1, 1, ",", 0.9], text=text) == []


def test_a_missing_model_is_an_error_and_not_silence():
    document = parse(TEXT, "a.md")
    with pytest.raises(RevlspError, match="No script for next_edit"):
        suggest_predictions(document, document.sentences, Style(), ScriptedModels())

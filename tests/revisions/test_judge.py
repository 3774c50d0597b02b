"""What the words decide by themselves, shown against a model that always gives one answer."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from revlsp.prose.formats import parse, parse_fragment
from revlsp.revisions.judge import judge
from revlsp.revisions.verdict import Pair
from tests.scripted import ScriptedModels

ENTAILS, NEUTRAL, CONTRADICTS = [0.998, 0.001, 0.001], [0.001, 0.998, 0.001], [0.001, 0.001, 0.998]


def answering(forward=ENTAILS, backward=ENTAILS):
    return ScriptedModels(entailment=lambda item: {"forward": forward, "backward": backward})


def verdict(old, new, models, context="", language="en"):
    pair = Pair(parse_fragment(old), parse_fragment(new), parse_fragment(context), language)
    [found] = judge([pair], models)
    return found.type, found.reason


def edit(text):
    """`a [b|c] d` stands for the edit from `a b d` to `a c d`."""
    before, _, rest = text.partition("[")
    change, _, after = rest.rpartition("]")
    return [before + side + after for side in change.split("|")]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("The kiln [is|isn't] hot.", "negation added"),
        ("[Not|Note] that it helps much.", "negation removed"),
        ("The glaze is [stable|unstable] when wet.", "negation added"),
        ("Fire it [without|with] a lid.", "negation removed"),
        ("Potters [must|should] wear masks.", "must → should"),
        ("Potters [have to|may] sweep.", "have to → may"),
        ("Potters [need|must] not sweep.", "need not → must not"),
        ("Fines reach [$7,000|$700] a day.", "$7,000 → $700"),
        ("Add [2 mg|2 g] of cobalt.", "2 mg → 2 g"),
        ("It shrinks by [-3|3] units.", "-3 → 3"),
        ("Use release [4.10|4.1] or later.", "4.10 → 4.1"),
        ("The fair opens on [June 4, 2031|July 9, 2032].", "June 4, 2031 → July 9, 2032"),
        ("Stack at [least|most] six bowls.", "least → most"),
        ("Salt [raises|lowers] the melting point.", "raises → lowers"),
        ("Pour the [slip into the mould|mould into the slip].", "slip ↔ mould"),
        ("The clay comes from [Devon|Bavaria].", "Devon → Bavaria"),
    ],
)
def test_words_that_prove_a_macro_change_overrule_the_model(text, reason):
    assert verdict(*edit(text), answering()) == ("macro", reason)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("There [|merely ]is a root.", "“merely” added"),
        ("Frost [may crack|cracks] the pots.", "“may” removed"),
        ("[All|Some] glazes contain tin.", "All → Some"),
        ("[Few|A few] pots cracked.", "few → a few"),
        ("We [will|plan to] fire them.", "“plan” added"),
        ("Bring gloves [and|or] goggles.", "and → or"),
        ("The kiln is shown in Figure [3|4].", "reference changed"),
    ],
)
def test_words_that_narrow_a_claim_are_at_least_micro(text, reason):
    assert verdict(*edit(text), answering()) == ("micro", reason)


@pytest.mark.parametrize(
    "text",
    [
        "Throwing is [not hard|easy].",
        "The rim is [not even|uneven].",
        "You [cannot fire unless|can fire only if] it is dry.",
        "[Stoneware is harder than terracotta|Terracotta is softer than stoneware].",
        "We sell [cups and plates|plates and cups].",
        "It is the case [where|with] two lids.",
        "The fair opens on [June 4|4 June].",
    ],
)
def test_lookalikes_of_those_are_left_to_the_model(text):
    models = answering()
    assert verdict(*edit(text), models)[0] in ("formal", "meaning-preserving")
    assert len(models.asked("entailment")) == 1


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("The [temprature|temperature] rose.", "spelling"),
        ("It is [sightly|slightly] warped.", "spelling"),
        ("Pick a [flavour|flavor] of glaze.", "spelling"),
        ("It is hotter [then|than] before.", "spelling"),
        ("Use a [lead free|lead-free] glaze.", "punctuation"),
        ("Open [|the ]kiln slowly.", "grammar"),
        ("The shelves [is|are] full.", "grammar"),
        ("We [do not|don't] fire on Mondays.", "notation"),
        ("We made [forty-two|42] mugs.", "notation"),
        ("It weighs [1,500 g|1.5 kilograms].", "notation"),
        ("It costs [2 million dollars|$2,000,000].", "notation"),
        ("Doors open at [2 pm|14:00] sharp.", "notation"),
        ("[4.2|5.1] Fees are due monthly.", "notation"),
        ("Ask the [Craft Potters Association|CPA] first.", "abbreviation"),
        ("Ask the Craft Potters Association [|(CPA) ]first.", "abbreviation"),
        ("Call [fire|`fire`] twice.", "formatting"),
        ("It is [*very*|**very**] hot.", "formatting"),
    ],
)
def test_certain_formal_edits_skip_the_model(text, reason):
    models = ScriptedModels()
    assert verdict(*edit(text), models) == ("formal", reason)
    assert not models.calls


@pytest.mark.parametrize(
    "text",
    [
        "The patient has [hypertension|hypotension].",
        "It is a [homomorphism|homeomorphism].",
        "We ship to [Austria|Australia].",
        "It is [a typical|atypical] here.",
        "[A few|Few] pots cracked.",
        "[2.5|3.5] Million pots were sold.",
        "The volume is w [/|*] d.",
        "It is dry[.|?]",
    ],
)
def test_a_small_change_is_not_taken_for_a_formal_one(text):
    assert verdict(*edit(text), answering(CONTRADICTS, CONTRADICTS))[0] == "macro"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Then [$a < b$|$a > b$] holds.", ("macro", "formula changed")),
        ("Then [$f(x) = x$|$f(y) = y$] holds.", ("micro", "notation of a formula changed")),
        ("Pass [`--hard`|`--soft`] to it.", ("macro", "code changed")),
        (r"It is known [\cite{ash}|\cite{birch}].", ("micro", "citation changed")),
        (r"It is known[| \cite{ash}].", ("micro", "citation added")),
        ("See [https://a.example/x|https://a.example/y].", ("micro", "link changed")),
    ],
)
def test_a_changed_literal_is_seen_without_the_model(text, expected):
    assert verdict(*edit(text), ScriptedModels()) == expected


@pytest.mark.parametrize(
    ("forward", "backward", "expected"),
    [
        (ENTAILS, ENTAILS, ("meaning-preserving", "reworded")),
        (ENTAILS, NEUTRAL, ("micro", "cracked → warped")),
        (CONTRADICTS, CONTRADICTS, ("macro", "cracked → warped")),
    ],
)
def test_otherwise_entailment_decides(forward, backward, expected):
    assert verdict(*edit("The bowl [cracked|warped]."), answering(forward, backward)) == expected


def test_a_swapped_word_is_marked_unless_the_model_is_sure_of_it():
    likely = answering([0.9, 0.05, 0.05], [0.9, 0.05, 0.05])
    assert verdict(*edit("Ask the [potter|glazier]."), likely)[0] == "micro"
    assert verdict(*edit("Ask [the|our] potter."), likely)[0] == "formal"


def test_a_pair_without_an_answer_is_unjudged_even_if_its_words_prove_a_change():
    found = verdict(*edit("It is [|not ]dry."), ScriptedModels())
    assert found == (None, "No script for entailment.")


def test_the_model_reads_a_very_long_sentence_where_it_changed():
    models = answering()
    filler = " ".join(f"pot{number}" for number in range(2000))
    verdict(f"{filler} is dry {filler}.", f"{filler} is damp {filler}.", models)
    [item] = models.asked("entailment")
    assert "dry" in item["old"] and "damp" in item["new"] and len(item["new"].split()) < 30


def test_changes_that_overflow_the_window_are_all_read():
    models = answering()
    old, new = (
        " ".join(f"{word}{number} {'and so on ' * 10}" for number in range(30))
        for word in ("cup", "jug")
    )
    verdict(old, new, models)
    read = " ".join(item["new"] for item in models.asked("entailment")).split()
    assert {f"jug{number}" for number in range(30)} <= set(read)
    assert all(len(item["new"].split()) < 150 for item in models.asked("entailment"))


def test_a_passage_is_macro_and_a_heading_micro():
    heading, *body = parse("# Kilns\n\nThey are hot. They are slow.\n", "a.md").sentences
    found = judge([Pair((), (heading,)), Pair(tuple(body), ())], ScriptedModels())
    assert [(one.type, one.reason) for one in found] == [
        ("micro", "heading added"),
        ("macro", "2 sentences deleted"),
    ]


def test_a_lone_sentence_is_micro_only_if_its_paragraph_entails_it():
    context = "The old kiln is hot and slow."
    assert verdict("", "The kiln is slow.", answering(ENTAILS, NEUTRAL), context)[0] == "micro"
    assert verdict("", "The kiln is not slow.", answering(CONTRADICTS), context)[0] == "macro"
    assert verdict("", "Orders ship in March.", ScriptedModels(), context)[0] == "macro"


def test_english_word_lists_keep_quiet_in_german():
    models = answering()
    old, new = edit("Ich [will|must] die Schale morgen in der Werkstatt brennen.")
    assert verdict(old, new, models, language="de")[0] == "meaning-preserving"
    assert [item["language"] for item in models.asked("entailment")] == ["de"]
    assert verdict(*edit("Sie kostet [5.000|500] Euro."), models, language="de")[0] == "macro"


def test_a_german_sentence_in_an_english_file_goes_to_the_multilingual_model():
    models = answering()
    verdict(*edit("Die Schale wird morgen in der Werkstatt [gebrannt|glasiert]."), models)
    assert [item["language"] for item in models.asked("entailment")] == ["de"]


def test_an_english_sentence_in_a_german_file_gets_the_english_checks():
    old, new = edit("You [must|should] dry the bowl first.")
    assert verdict(old, new, answering(), language="de") == ("macro", "must → should")


ODDITIES = """not no a The one May 5 -3 1,000 .5 1.2.3 $ % kg Figure million 3:00 pm (a) A. ² ٣ İ 好
$x$ `y` \\cite{z} , . ' - [ ] <REF-1> isn't"""
PIECES = st.sampled_from(ODDITIES.split())
TEXTS = st.lists(PIECES | st.text(max_size=3), max_size=8).map(" ".join)


@settings(max_examples=200, deadline=None, derandomize=True)
@given(TEXTS, TEXTS)
def test_any_pair_gets_a_verdict(old, new):
    type, reason = verdict(old, new, answering(NEUTRAL, NEUTRAL))
    assert type and reason

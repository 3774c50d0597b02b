"""Splitting, tokens, languages and fragments."""

import pytest

from revlsp.prose.formats import parse, parse_fragment
from revlsp.prose.language import language_of, pair_language
from tests.prose.checks import checked, texts


@pytest.mark.parametrize(
    "marked",
    [
        "Use Eq. 7, e.g. its left side. |We stock nails, etc. |Sales fell.",
        "Roe et al. Found it, cf. Fig. 2 and No. 5. |Dr. J. R. Doe of the U.S. Navy agreed.",
        "The answer is no. |Ask me. |Open the app. |Wait.",
        "It is written in C. |The rest is not.",
        'She said "Stop. |Now." |(He did. |Slowly.) |Why? |Nobody knows!',
        'An "open quote. |It moves nothing. |Nor does (this.',
        "It costs 3.50 in v1.2. |Version 2 is free.",
        "Install the package. |npm does the rest, approx. half of it.",
        "4.1. Fees apply. |Pay them.",
        "Das ist z. B. Obst bzw. Gemüse, d.h. Essen. |Am 3. Mai kommt die nächste Lieferung.",
        "今天下雨。|他说：“别出门！”|“好的。”|我们用 Typst 写作？|对。",
    ],
)
def test_splitting(marked):
    sentences = checked(marked.replace("|", ""), "txt").sentences
    assert [s.wording.source for s in sentences] == [part.strip() for part in marked.split("|")]


def test_a_citation_after_the_full_stop_stays_with_its_sentence():
    source = "It holds.\\cite{a} So there. \\citet{b} shows why."
    assert texts(source, "tex") == ["It holds.[a]", "So there.", "[b] shows why."]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("It isn’t 5,000.5 well-known", ["It", "isn't", "5,000.5", "well", "known"]),
        ("用Typst写作", ["用", "Typst", "写", "作"]),
        ("Gru\u0308ße हिन्दी", ["Grüße", "हिन्दी"]),
    ],
)
def test_words(text, words):
    (sentence,) = parse_fragment(text)
    assert [token.text for token in sentence.wording.tokens if token.kind == "word"] == words


@pytest.mark.parametrize(
    "text", ["Up 5% to $5 or $6 <b> today", "# not a heading", "    not code", "<!-- seen -->", "?"]
)
def test_a_fragment_drops_nothing(text):
    assert [sentence.wording.text for sentence in parse_fragment(text)] == [text.strip()]


def test_a_fragment_has_literals():
    (sentence,) = parse_fragment("By \\cite{a}, $x < y$ in `f`.")
    kinds = [token.kind for token in sentence.wording.tokens if token.kind != "punctuation"]
    assert kinds == ["word", "citation", "math", "word", "code"]


@pytest.mark.parametrize(
    ("text", "language"),
    [
        *((text, "en") for text in ("", "No.", "GitHub Docs", "Angular momentum data", "Let α be")),
        ("Der Server speichert keine Daten.", "de"),
        ("Ce texte est écrit en français.", "fr"),
        ("Это не безопасно.", "ru"),
        ("使用 Typst 排版。", "zh"),
        ("これは安全です。", "ja"),
    ],
)
def test_language(text, language):
    assert language_of(text) == language


def test_a_document_takes_the_language_of_its_prose():
    source = "Wir speichern deine Daten nicht.\n\n```\nthis is the code that we all run\n```"
    assert checked(source, "md").language == "de"


def test_a_translated_sentence_is_not_judged_as_english():
    english, german = map(parse_fragment, ("We keep no data.", "Wir speichern keine Daten."))
    assert pair_language(english, english) == "en"
    assert pair_language(english, german) == pair_language(german, english) == "de"
    assert pair_language(parse_fragment("Ja."), (), "de") == "de"


def test_a_section_is_named_by_its_whole_heading():
    document = parse("# Locked out? Call us\n\nWe hold a spare key.\n", "a.md")
    assert document.sentences[-1].section == "Locked out? Call us"

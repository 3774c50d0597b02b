"""Seeded properties of every format, on generated documents and on noise."""

import random
import re
import unicodedata

import pytest

from revlsp.errors import UnreadableError
from tests.prose.checks import changed, checked, keys

# The blocks and the spans of each format. Prose stands at `¶`, or at `@` if it cannot wrap.
MARKDOWN = (
    ["# @", "¶", "- ¶", "1. ¶", "> ¶", "| @ | @ |\n|-|-|", "[^n]: ¶", "![@](a.png)", "```\nx\n```"],
    ["*%*", "**%**", "`%`", "$%$", "[%](http://a.b)", "%[^n]", "<b>%</b>"],
)
FORMATS = {
    "md": MARKDOWN,
    "mdx": ([*MARKDOWN[0], "<Tip>\n¶\n</Tip>", '<Card title="@" />', "{/* x */}"], MARKDOWN[1]),
    "qmd": ([*MARKDOWN[0], "::: {.note}\n¶\n:::", "```{r}\nx\n```"], MARKDOWN[1]),
    "rmd": ([*MARKDOWN[0], '```{r fig.cap="@"}\nx\n```'], ["*%*", "`r %`"]),
    "tex": (
        [
            "\\section{¶}", "¶", "¶\\footnote{¶}", "\\begin{lemma}\n¶\n\\end{lemma}", "\\odd{¶}",
            "\\begin{itemize}\n\\item ¶\n\\end{itemize}", "\\begin{tabular}{ll}¶ & ¶\\end{tabular}",
            "\\begin{verbatim}\n$\n\n{\n\\end{verbatim}", "¶\n\\[ a = b. \\]\n¶",
        ],
        ["\\emph{%}", "$%$", "\\cite{%}", "\\ref{%}", "%\\index{a!b}", "\\verb|%|", "``%''"],
    ),
    "rst": (
        ["@\n=====", "¶", "* ¶", ".. note::\n\n   ¶", ".. [1] ¶", "¶\n\n::\n\n   x", ".. remark"],
        ["*%*", "``%``", ":math:`%`", ":ref:`%`", "`% <http://a.b>`_"],
    ),
    "adoc": (
        ["== @", "¶", "* ¶", "====\n¶\n====", "|===\n|¶ |¶\n|===", ".@\n----\nx\n----", "NOTE: ¶"],
        ["_%_", "*%*", "`%`", "stem:[%]", "<<%>>", "%(((a, b)))", "https://a.b[%]"],
    ),
    "typ": (
        ["= @", "¶", "- ¶", "#tip[\n¶\n]", "#table([¶], [¶])", "¶#footnote[¶]", "#let a = (1,\n2)"],
        ["_%_", "*%*", "`%`", "$%$", "#emph[%]", '#link("http://a.b")[%]'],
    ),
    "org": (
        ["* @", "¶", "- ¶", "| @ | @ |", "#+begin_quote\n¶\n#+end_quote", "#+CAPTION: @", ": x"],
        ["/%/", "*%*", "=%=", "$%$", "[[http://a.b][%]]"],
    ),
    "txt": (["¶", "- ¶"], ["(%)", "“%”"]),
}  # fmt: skip
WORDS = ("owl", "café", "hunts", "Zürich", "field", "over", "quiet", "3.5", "isn't", "e.g. mice")
NOISE = [
    *"\\{}[]()<>$`*_#@|&~=+-:;.,!?\"'%/^ \t\r\0\x01\x0c\x1e\u00a0\u0301\u2028\ufeff\ud800é好。🎉",
    *("\n", "\n", "\n\n", "    ", "Word", "a", "1", "\\begin{", "\\end{", "\\item", "\\footnote{"),
    *("\\newcommand", "<!--", "-->", "</", "```", "::", ".. ", "---", "+---+", "=== ===", "#f("),
]

each_format = pytest.mark.parametrize("extension", FORMATS)


def document(extension, seed, wrap_seed=None):
    """The same for the same seed but for its wrapping. Each sentence holds a word like `is7`."""
    choices, wrapping = random.Random(seed), random.Random(wrap_seed)
    blocks, spans = FORMATS[extension]
    numbers = iter(range(1000))

    def sentence():
        words = choices.choices(WORDS, k=choices.randint(1, 6))
        words.insert(0, choices.choice(spans).replace("%", choices.choice(WORDS[:7])))
        words.append(f"is{next(numbers)}")
        choices.shuffle(words)
        return f"The {' '.join(words)} today."

    def fill(slot):
        if slot[0] == "@":
            return f"The owl is{next(numbers)} here"
        prose = " ".join(sentence() for _ in range(choices.randint(1, 3)))
        before = slot.string[: slot.start()].rpartition("\n")[2]
        newline = "\n" + ("> " if before == "> " else " " * min(len(before), 3))
        wraps = wrap_seed is not None
        return re.sub(" ", lambda _: newline if wraps and wrapping.random() < 0.3 else " ", prose)

    return "\n\n".join(re.sub("[@¶]", fill, block) for block in choices.choices(blocks, k=8)) + "\n"


@each_format
def test_wrapping_changes_no_key(extension):
    for seed in range(25):
        assert keys(document(extension, seed, seed), extension) == keys(
            document(extension, seed), extension
        )


@each_format
def test_a_not_is_found_on_its_sentence_alone(extension):
    for seed in range(8):
        old = document(extension, seed, seed)
        for word in re.finditer(r"\bis\d+", old):
            new = f"{old[: word.end()]} not{old[word.end() :]}"
            (sentence,) = changed(old, new, extension)
            assert f"{word[0]} not" in sentence.wording.text
            assert len(re.findall(r"\bis\d", sentence.wording.text)) == 1
            assert sentence.start < word.end() < sentence.end


@each_format
@pytest.mark.parametrize(
    "save",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace(".\n", ".\r\n"),
        lambda text: text.rstrip("\n"),
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: re.sub(r"(?<=\S) ", "\u00a0", text),
    ],
    ids=["bom", "crlf", "cr", "mixed", "no-final-newline", "nfd", "no-break-spaces"],
)
def test_a_file_as_saved_has_the_same_keys(extension, save):
    for seed in range(5):
        clean = document(extension, seed, seed)
        assert keys(save(clean), extension) == keys(clean, extension)


@each_format
def test_line_ends_move_no_span(extension):
    for seed in range(5):
        clean = document(extension, seed, seed)
        unix, windows = (checked(text, extension) for text in (clean, clean.replace("\n", "\r\n")))
        for one, other in zip(unix.sentences, windows.sentences, strict=True):
            assert other.wording.source == one.wording.source.strip().replace("\n", "\r\n")


@each_format
def test_any_text_parses(extension):
    choices = random.Random(extension)
    parsed = 0
    for seed in range(200):
        pieces = re.findall(r"\w+|\W", document(extension, seed))[: choices.choice([0, 30, 150])]
        for _ in range(choices.randint(1, 30)):
            at = choices.randint(0, len(pieces))
            pieces[at : at + choices.randint(0, 2)] = [choices.choice(NOISE)]
        try:
            checked("".join(pieces), extension)
            parsed += 1
        except UnreadableError as error:
            assert "limit" in str(error)
    assert parsed > 190

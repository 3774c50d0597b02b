"""What each format takes for prose. A result lists the sentences, with ` | ` between them."""

import pytest

from tests.prose.checks import changed, checked, keys, texts

READINGS = {
    "md": [
        ("# Title {#top}\n\nOne *two*\n**three**. Four.", "Title | One two three. | Four."),
        ("- a cat\n- a dog\n  1. a pup\n- [x] done", "a cat | a dog | a pup | done"),
        ("> It is\n> said.", "It is said."),
        ("| Name | Safe |\n|---|---|\n| `rm` | ✗ |", "Name | Safe | rm | ✗"),
        ("Tea[^1] helps.\n\n[^1]: Green tea.", "Tea helps. | Green tea."),
        ("Tea^[Green tea.] helps.", "Tea helps. | Green tea."),
        ("A.\n\n```\nno prose\n```\n\n    nor this\n\n<!-- nor\n\nthis -->\n\nB.", "A. | B."),
        (
            "---\ntitle: 'Owls'\nslug: x\nabstract: >\n  They\n  hunt.\n---\nHi.",
            "Owls | They hunt. | Hi.",
        ),
        ('+++\ntitle = "Owls"\ndraft = true\n+++\nHi.', "Owls | Hi."),
        ("---\n\nAfter a rule.\n\n---\n", "After a rule."),
        ('![An owl](o.png)\n\n<img src="o.png" alt="A lark">', "An owl | A lark"),
        ("<table><tr><td>Up</td><td><b>Down</b></td></tr></table>", "Up | Down"),
        ("Roe et al. [@doi:10.1/a.B; @x] Agree. Go.", "Roe et al. [doi:10.1/a.B, x] Agree. | Go."),
        ("It costs $5-$10 &amp; \\*more\\*.", "It costs $5-$10 & *more*."),
        ("So\n$$\na\n- b\n$$\nholds.", "So $a - b$ holds."),
        ('!!! note "Mind"\n\n    It bites.\n\nEnd.\n\n    code', '"Mind" | It bites. | End.'),
        ("```{warning}\nIt bites.\n```", "It bites."),
        ("> [!NOTE]\n> It bites.", "It bites."),
        ("a. Terms\n\n    1. You must pay.", "a. Terms | You must pay."),
        ("{% note %}Use {{ site.name }}.{% endnote %}", "Use site.name."),
        ("It is ~~not~~ so.", "It is (struck out) not so."),
        ("é好🎉 *a*. One\\\ntwo.", "é好🎉 a. | One two."),
    ],
    "mdx": [
        ("import A from './a'\n\nHello.", "Hello."),
        (
            '<Card title="Costs" n={{a: 1}}>\n    It is *free*.\n\n    - Truly\n</Card>',
            "Costs | It is free. | Truly",
        ),
        (":::tip Be quick\nRun.\n:::", "Be quick | Run."),
        ('```jsx\n<Card title="Code">\n```', ""),
    ],
    "qmd": [
        ('```{r}\n#| fig-cap: "Rain by day"\nplot(x)\n```', "Rain by day"),
        ("::: {.callout-note}\nSee @fig-rain.\n:::", "See fig-rain."),
    ],
    "Rmd": [('```{r a, fig.cap="Rain"}\nx\n```\nIt is `r n` mm.', "Rain | It is r n mm.")],
    "tex": [
        ("\\subfloat[An old owl]{\\includegraphics[a=b c]{o}}", "An old owl"),
        (
            "\\section{Owls}\\label{s} They \\emph{hunt}. % no\nAt night.",
            "Owls | They hunt. | At night.",
        ),
        ("Na\\\"ive Stra\\ss e, 5\\% ``so''---yes.", 'Naïve Straße, 5% "so"—yes.'),
        ("We get\n\\begin{align}\na &= b.\n\\end{align}\nSo on.", "We get $a = b$. | So on."),
        (
            "We get \\[ a \\] where it fits \\[ b \\] If so, stop.",
            "We get $a$ where it fits $b$ | If so, stop.",
        ),
        ("It is\\footnote{One.\n\nTwo.} so.", "It is so. | One. | Two."),
        ("\\begin{thm}[Zorn] All\\index{all} is well.\\end{thm}", "Zorn All is well."),
        (
            "\\begin{itemize}[nosep]\\item a cat \\item[Dog] barks\\end{itemize}",
            "a cat | Dog barks",
        ),
        (
            "\\begin{tabular}{ll} a & \\multicolumn{1}{c}{b} \\\\ \\hline c & "
            "\\tick \\end{tabular}",
            "a | b | c | tick",
        ),
        ("\\begin{figure}[t]\\includegraphics{o}\\caption{An owl}\\end{figure}", "An owl"),
        ("A.\n\\begin{verbatim}\n$x\n\ny\n\\end{verbatim}\n\\iffalse no\n\nno \\fi B.", "A. | B."),
        (
            "Use \\verb|a. B%| and \\Make{} in \\shout{big \\odd{red}} type.",
            "Use a. B% and Make in big red type.",
        ),
        ("\\newcommand{\\f}[1]{x #1}\\def\\g{y}\\newcommand{\\dose}{5 mg}", "5 mg"),
        ("\\begin{tikzpicture}\\draw (0,0) node[left] {Start};\\end{tikzpicture}", "Start"),
        (
            "\\documentclass{a}\\lstset{a=b}\\title{Owls}\n\n"
            "\\begin{abstract}They hunt.\\end{abstract}"
            "\\funding{Paid for by the town.}\\begin{document}\\maketitle Hi.\\end{document}",
            "Owls | They hunt. | Paid for by the town. | Hi.",
        ),
    ],
    "rst": [
        ("====\nOwls\n====\n\nThey *hunt* ``mice``.", "Owls | They hunt mice."),
        (
            "Run::\n\n   code\n\n.. code-block:: c\n\n   code\n\n.. a remark\n   more\n\nGo.",
            "Run: | Go.",
        ),
        (
            ".. note:: It\n   bites.\n\n   Hard.\n.. odd::\n   :flag:\n\n   Seen.",
            "It bites. | Hard. | Seen.",
        ),
        (".. figure:: o.png\n   :alt: An owl\n\n   At night.", "An owl | At night."),
        (
            "* a\n  cat\n* a dog\n\nterm\n   Its sense.\n\n:key: A value",
            "a cat | a dog | term | Its sense. | A value",
        ),
        (
            "See :ref:`the list <a>`, ``b`` and `c\n<http://c>`__ [1]_.\n\n.. [1] Why.",
            "See the list, b and c . | Why.",
        ),
        (
            "+-----+-----+\n| a   | one |\n| cat | dog |\n+=====+=====+"
            "\n| x   | y   |\n+-----+-----+",
            "a cat | one dog | x | y",
        ),
        ("===  ===\na    one\n     dog\nb    two\n===  ===", "a | one dog | b | two"),
        ('.. csv-table:: Pets\n\n   cat, "a, b"', "Pets | cat | a, b"),
        (".. math::\n\n   a < b", "$a < b$"),
    ],
    "adoc": [
        (
            "[[top]]\n== Owls\n:toc: left\n\nThey _hunt_(((owl))) `mice`.\n// no\nOften.",
            "Owls | They hunt mice. | Often.",
        ),
        ("[source,sh]\n----\nno\n\nno\n----\n\n  literal\n\n////\nno\n////\nGo.", "Go."),
        (".Mind\n[NOTE]\n====\nIt bites.\n====", "Mind | It bites."),
        ("* a\ncat\n** a pup\n+\nMore.\n\nOwl:: A bird.", "a cat | a pup | More. | Owl | A bird."),
        ("|===\n|Name 2+|Use\n\na|Owl\n|===", "Name | Use | Owl"),
        (
            "image::o.png[An owl,width=3]\n\nTea.footnote:[Green.] See <<a,this>>.",
            "An owl | Tea. | Green. | See this.",
        ),
        (":fee: 5 euros\n\nPay {fee}.", "5 euros | Pay fee."),
    ],
    "typ": [
        ("#if a [Yes] else [No] stays, as #context b.c does.", "Yes | No | stays, as b.c does."),
        (
            '#import "a b.typ": *\n#set text(font: "Some Serif")\n= Owls <o>\nThey *hunt*. // no',
            "Owls | They hunt.",
        ),
        (
            "- a cat\n+ a dog\n\n```\nno\n\nno\n```\nUse `x` and $a<b$.",
            "a cat | a dog | Use x and $a<b$.",
        ),
        ("Tea#footnote[Green.] is #emph[good] [sic].", "Tea is good [sic]. | Green."),
        (
            '#figure(image("o.png"), caption: [An owl])\n\n#table(columns: 2, [a], "b")',
            "An owl | a | b",
        ),
        (
            '#show: doc.with(title: "Owls")\n#let tip(x) = [Mind #x.]\n#warn("It bites hard.")',
            "Owls | Mind x. | It bites hard.",
        ),
        (
            "#box[\n  One.\n\n  Two.\n]\nWe get $ a = b. $\n\nGo.",
            "One. | Two. | We get $a = b$. | Go.",
        ),
    ],
    "org": [
        (
            "#+TITLE: Owls\n* Food :tag:\n:PROPERTIES:\n:ID: 1\n:END:\nThey /hunt/ =mice=.",
            "Owls | Food | They hunt mice.",
        ),
        (
            "#+begin_src sh\nno\n\nno\n#+end_src\n# no\n: no\n#+BEGIN_NOTE\nSeen.\n#+END_NOTE",
            "Seen.",
        ),
        ("- a\n  cat\n- [X] a dog\n\n| a | b |\n|---+---|", "a cat | a dog | a | b"),
        (
            "See [[http://a][this]][fn:1] now[fn:: Soon.].\n\n[fn:1] Why.",
            "See this now. | Soon. | Why.",
        ),
    ],
    "txt": [
        (
            "Bring:\n- a cat\n- a dog\n\nIt is 5\n- or 6 - *long*.",
            "Bring: | a cat | a dog | It is 5 - or 6 - *long*.",
        ),
    ],
}


@pytest.mark.parametrize(
    ("extension", "source", "expected"),
    [(extension, *case) for extension, cases in READINGS.items() for case in cases],
)
def test_reading(extension, source, expected):
    assert " | ".join(texts(source, extension)) == expected
    assert keys("\ufeff" + source.replace("\n", "\r\n"), extension) == keys(source, extension)


@pytest.mark.parametrize(
    ("extension", "old", "new"),
    [
        ("md", 'It\'s "so" - *very* safe.', "It’s “so” - __very__\nsafe."),
        ("md", "See [it](http://a).", "See [it][a].\n\n[a]: http://a"),
        ("md", "Run make now.", "Run `make` now."),
        ("md", "A[^1].\n\n[^1]: B.", "A[^7].\n\n[^7]: B."),
        ("rst", "See `it <http://a>`_.", "See it_.\n\n.. _it: http://a"),
        ("tex", "See \\autoref{x}.", "See~\\cref{x}."),
        ("tex", "\\[a \\text{by \\autoref{x}}\\]", "\\[a \\text{by \\cref{x}}\\]"),
        ("tex", "A \\emph{set}.", "A \\define{set}\\indexdef{set}\\label{d}."),
        (
            "tex",
            "So $x_{i}\\le\\left(y\\right)$.",
            "So \\begin{align*} x_i &\\leq (y). \\label{e}\\\\ \\end{align*}",
        ),
        ("tex", "As in \\cite{a,b}.", "As in \\citep{b, a}."),
        ("txt", "我们喜欢喝茶。", "我们喜欢\n喝茶。"),
        ("txt", "A coöperative.", "A coo\u0308per\u00adative."),
    ],
)
def test_markup_alone_keeps_the_key(extension, old, new):
    assert keys(old, extension) == keys(new, extension) != []


@pytest.mark.parametrize(
    ("extension", "template", "kind"),
    [
        ("md", "See [it][a].\n\n[a]: http://X", "link"),
        ("md", 'See <a href="X">it</a>.', "link"),
        ("md", "Run `X`.", "code"),
        ("md", "So [@X].", "citation"),
        ("tex", "See \\href{http://X}{it}.", "link"),
        ("tex", "See \\cite[p.~X]{a}.", "citation"),
        ("tex", "See \\ref{X}.", "reference"),
        ("tex", "So $a \\text{ if $X$}$.", "math"),
        ("tex", "Use \\X here.", "macro"),
        ("rst", "See `the list`_.\n\n.. _the list: http://X", "link"),
        ("adoc", "See https://X[it].", "link"),
        ("typ", 'See #link("http://X")[it].', "link"),
        ("org", "So [cite:@X].", "citation"),
    ],
)
def test_a_changed_literal_is_one_changed_token(extension, template, kind):
    (old,), (new,) = (checked(template.replace("X", x), extension).sentences for x in "yz")
    pairs = zip(old.wording.tokens, new.wording.tokens, strict=True)
    assert [after.kind for before, after in pairs if before.text != after.text] == [kind]


@pytest.mark.parametrize(
    ("extension", "opener"),
    [
        *(("md", opener) for opener in ("```py\nx", "<!-- a", "<script>", "$$\na", "`a", "[a")),
        *(("tex", opener) for opener in ("$x", "\\[ x", "\\index{a", "\\footnote{a", "\\iffalse")),
        *(("tex", f"\\begin{{{name}}} x") for name in ("verbatim", "equation", "comment")),
        *(("typ", opener) for opener in ("#f(a", "#footnote[a", "```a", "$a", "/* a", '#f("a')),
        *(("adoc", opener) for opener in ("----\nx", "////\nx", "|===\n|a", "++++\nx")),
        *(("org", opener) for opener in ("#+begin_src\nx", ":PROPERTIES:\n:a: b", "\\[ x")),
        *(("rst", opener) for opener in ("``a", "=== ===\na   b", "+---+\n| a")),
    ],
)
def test_an_unclosed_construct_costs_only_its_paragraph(extension, opener):
    last = checked(f"Intro.\n\n{opener}\n\nIt never ends.\n", extension).sentences[-1]
    assert (last.wording.text, last.role) == ("It never ends.", "body")


def test_an_unclosed_fence_does_not_borrow_the_end_of_the_next():
    assert texts("```py\na\n\nSeen.\n\n```py\nb\n```\n\nToo.", "md") == ["Seen.", "Too."]


@pytest.mark.parametrize(
    ("extension", "source"),
    [
        ("md", "> One.\n>\n> Two.\n\nMine."),
        ("tex", "\\begin{quote}\nOne.\n\nTwo.\n\\end{quote}\nMine."),
        ("rst", "\n  One.\n\n  Two.\n\nMine."),
        ("adoc", "____\nOne.\n\nTwo.\n____\nMine."),
        ("typ", "#quote(block: true)[One.\n\nTwo.]\nMine."),
        ("org", "#+begin_quote\nOne.\n\nTwo.\n#+end_quote\nMine."),
    ],
)
def test_quotations(extension, source):
    assert [s.role for s in checked(source, extension).sentences] == ["quote", "quote", "body"]


def test_roles_paragraphs_and_sections():
    document = checked("Hi.\n\n# Owls\n\nOne. Two.\n\n- Three", "md")
    assert [(s.role, s.paragraph, s.section) for s in document.sentences] == [
        ("body", 0, ""),
        ("heading", 1, "Owls"),
        ("body", 2, "Owls"),
        ("body", 2, "Owls"),
        ("item", 3, "Owls"),
    ]


def test_a_span_takes_in_its_markup_and_a_token_its_delimiters():
    first, second = checked("% a\n\\emph{Big} is $x$. \\textbf{Stop.} % b", "tex").sentences
    assert (first.wording.source, second.wording.source) == (
        "\\emph{Big} is $x$.",
        "\\textbf{Stop.}",
    )
    spans = [first.wording.source[token.start : token.end] for token in first.wording.tokens]
    assert spans == ["Big", "is", "$x$", "."]


def test_a_declared_note_is_apart_from_its_sentence():
    old, new = (f"Owls hunt\\remark{{{note}}} at night." for note in ("Mostly.", "Rarely."))
    (sentence,) = changed(old, new, "tex", latex_notes=("remark",))
    assert (sentence.wording.source, sentence.role) == ("Rarely.", "footnote")


def test_declared_math_is_one_token():
    for source, declared in (("\\be a<b \\ee", "\\be \\ee"), ("\\begin{eq}a<b\\end{eq}", "eq")):
        (sentence,) = checked(source, "tex", latex_math=(declared,)).sentences
        assert [token[:2] for token in sentence.wording.tokens] == [("math", "a<b")]


def test_declared_macros_and_environments_are_ignored():
    source = "A\\mia{no\n\nno} cat. \\begin{draft}no\n\nno\\end{draft}"
    assert texts(source, "tex", latex_ignore=("\\mia", "draft")) == ["A cat."]


def test_the_place_of_a_sentence_comes_from_the_parser():
    old = "---\nslug: owls-hunt\n---\nOwls hunt.\n\nOwls hunt."
    new = old.removesuffix("hunt.") + "rest."
    assert [sentence.start for sentence in changed(old, new, "md")] == [new.index("Owls rest")]


def test_a_link_may_wrap_inside_a_grid_cell():
    table = "+---------+---+\n| `Ask    | x |\n| <OWL>`_ |   |\n+---------+---+"
    assert texts(table, "rst") == ["Ask", "x"]
    assert [one.wording.text for one in changed(table, table.replace("OWL", "BAT"), "rst")] == [
        "Ask"
    ]


def test_an_mdx_comment_and_a_component_hide_no_prose():
    source = "{/* draft */}Hello.\n\n<Hint>Logs are stored.</Hint>"
    assert texts(source, "mdx") == ["Hello.", "Logs are stored."]

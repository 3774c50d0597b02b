"""What well-known LaTeX macros and environments are for. Any other macro's arguments are prose."""

import re

from revlsp.prose.characters import word_set
from revlsp.prose.document import Role


def _counts(*groups: str) -> dict[str, int]:
    return {name: count for count, group in enumerate(groups) for name in group.split()}


UNSEEN_ARGUMENTS = _counts(
    """maketitle tableofcontents listoffigures listoftables printbibliography printindex appendix
    frontmatter mainmatter backmatter noindent indent centering raggedright raggedleft hline toprule
    midrule bottomrule addlinespace endhead endfirsthead endfoot endlastfoot newpage clearpage
    cleardoublepage pagebreak nopagebreak nolinebreak allowbreak smallskip medskip bigskip vfill
    protect relax xspace unskip ignorespaces leavevmode phantomsection footnotemark qed qedhere
    sloppy makeatletter makeatother em it bf tt sc sf rm sl itshape bfseries ttfamily scshape
    sffamily rmfamily upshape normalfont selectfont tiny scriptsize footnotesize small normalsize
    large Large LARGE huge Huge begingroup endgroup else fi""",
    """label vspace input include includeonly includegraphics includepdf subfile usepackage
    RequirePackage documentclass bibliography bibliographystyle addbibresource graphicspath nocite
    pagestyle thispagestyle pagenumbering color textcolor colorbox rowcolor cellcolor cline cmidrule
    phantom hphantom vphantom lstinputlisting verbatiminput lstset tikzset hypersetup captionsetup
    usetikzlibrary theoremstyle stepcounter refstepcounter newcounter newlength hyphenation
    enlargethispage selectlanguage foreignlanguage parbox raisebox scalebox rotatebox markright
    glossary noalign""",
    """setlength addtolength setcounter addtocounter numberwithin newtheorem crefname Crefname rule
    multicolumn multirow resizebox fontsize inputminted markboth addtocontents""",
    "definecolor addcontentsline",
)
"""How many arguments of a macro never reach the reader. Any further argument is prose."""

UNSEEN_ENVIRONMENT_ARGUMENTS = _counts(
    "figure table itemize enumerate description algorithm algorithmic listing",
    "tabular longtable tblr minipage subfigure subtable multicols thebibliography column spacing",
    "tabularx tabulary tabular* wrapfigure wraptable list adjustwidth",
)

PARAGRAPH_ARGUMENTS = {
    **dict.fromkeys(
        word_set(
            """part chapter section subsection subsubsection paragraph subparagraph title subtitle
            frametitle"""
        ),
        Role.HEADING,
    ),
    **dict.fromkeys(word_set("caption subcaption"), Role.CAPTION),
    **dict.fromkeys(word_set("abstract author date keywords affiliation address"), Role.BODY),
}
"""The macros whose argument is a paragraph of its own."""

NOTES = word_set("footnote footnotetext endnote sidenote marginpar marginnote thanks todo")
CODE = word_set("verb lstinline mintinline texttt code path")
STRIKES = word_set("sout st deleted")
DEFINITION = re.compile(
    r"(?:re)?new(?:command|environment|columntype)|providecommand|[egx]?def|let"
    r"|(?:New|Renew|Provide|Declare)\w*(?:Command|Environment|Operator|Delimiter)"
)
INTERNAL = re.compile(r"@.|.+@|.+(?:label|setup|format)$|(?:new)?geometry$")
"""Labels under any name, settings and a package's own code: unseen, unless they hold words."""
CITATION = re.compile(r"[a-zA-Z]*[cC]ite[a-z]*")
REFERENCE = re.compile(r"(?:auto|Auto|eq|name|sub|[cCvV]|[a-zA-Z]*page|labelc)?ref(?:range)?")
MATH = re.compile(r"equation|eqnarray|align(?!ment)|multline|gather|math|tikzcd")
CODE_ENVIRONMENT = (
    r"[a-zA-Z]*[vV]erbatim\*?|lstlisting|minted|alltt|[a-z]*code|comment|filecontents\*?|CCSXML"
)
QUOTE_ENVIRONMENT = "quote|quotation|verse|displayquote"
PICTURE_ENVIRONMENT = "tikzpicture|picture|pspicture"

SPACES = word_set("hspace quad qquad enspace thinspace space hfill newline linebreak and")
SYMBOLS = {
    **dict.fromkeys(SPACES, " "),
    **dict.fromkeys(("dots", "ldots", "textellipsis"), "..."),
    **dict.fromkeys(("glqq", "grqq", "textquotedblleft", "textquotedblright"), '"'),
    **dict(pair.split(":") for pair in word_set("ss:ß ae:æ AE:Æ oe:œ o:ø O:Ø aa:å AA:Å l:ł S:§")),
    "textendash": "–",
    "textemdash": "—",
    "textbackslash": "\\",
    "slash": "/",
    "pounds": "£",
    "euro": "€",
    "copyright": "©",
}
ACCENTS = dict(
    zip(
        "`'^~=u.\"rHvck",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)

"""The marks of a piece of LaTeX. What is left open is read as prose."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from revlsp.prose import limits
from revlsp.prose.adapters import latex_macros as macros
from revlsp.prose.document import Role, TokenKind
from revlsp.prose.formulas import display, formula
from revlsp.prose.marks import Effect, Mark, citation, link_target, literal, struck_out
from revlsp.settings import Settings


def _group(depth: int) -> str:
    inner = f"|{_group(depth - 1)}" if depth else ""
    return rf"\{{(?:[^{{}}\\]++|\\[\s\S]{inner})*+\}}"


_GROUP = _group(9)
_GAP = r"[ \t]*+(?:%.*)?\n?[ \t]*+"
_OPTION = rf"\[(?:[^\[\]{{}}]++|{_GROUP})*+\]"
_OPTIONS = re.compile(rf"(?:{_OPTION}|\([lr]+\))*+")
_ARGUMENT = re.compile(rf"(?:{_GAP}{_OPTION})*+{_GAP}(?P<group>{_GROUP})")
_OPENING = re.compile(rf"(?:{_GAP}{_OPTION})*+{_GAP}\{{")
_DEFINED = re.compile(
    rf"\s*(?:\\[a-zA-Z@]+|\\.|{_GROUP})(?:#\d|{_GAP}(?:{_OPTION}|{_GROUP})|=?\\[a-zA-Z@]+)*+"
)
_DELIMITED = re.compile(r"([^\w\s{])(?P<text>.{0,1000}?)\1")
_ACCENTED = re.compile(r"\{\\?([a-zA-Z])\}| ?([a-zA-Z])")
_LENGTH = re.compile(r"\s*=?\s*-?[\d.]+\s*(?:pt|em|ex|cm|mm|in)\b")
_NODE = re.compile(rf"\bnode\b(?:[^{{;\[]|{_OPTION}){{0,200}}+({_GROUP})")
_COMMENT = re.compile(r"(\\.)|%.*")
_ESCAPE = re.compile(r"\\([_%$&#{} ])|\\-")
_BLANK_LINE = re.compile(r"\n[ \t]*\n")
_DOLLARS = re.compile(rf"(\$\$?)(?P<text>(?:[^$\\{{%]++|\\[\s\S]|%.*|{_GROUP}|\{{)++)\1")
_SPECIAL = re.compile(
    r"\\(?:[a-zA-Z@]+\*?|[\s\S])|%.*(?:\n[ \t]*+(?!\n))?|\n[ \t]*\n|``|''|---?|[${}&~`\]]"
)
_LIGATURES = {"``": '"', "''": '"', "`": "'", "--": "–", "---": "—", "~": " "}
_BRACKETS = {"(": r"\\\)", "[": r"\\\]"}


@dataclass(frozen=True, slots=True)
class Dialect:
    """A syntax: LaTeX with a project's own macros."""

    notes: frozenset[str]
    ignored: frozenset[str]
    math: frozenset[str]
    math_pairs: tuple[tuple[str, str], ...]
    preamble: bool = False

    @classmethod
    def of(cls, settings: Settings) -> Self:
        math = [entry.replace("\\", " ").split() for entry in settings.latex_math]
        return cls(
            notes=macros.NOTES | {name.lstrip("\\") for name in settings.latex_notes},
            ignored=frozenset(name.lstrip("\\") for name in settings.latex_ignore),
            math=frozenset(names[0] for names in math if len(names) == 1),
            math_pairs=tuple((names[0], names[1]) for names in math if len(names) > 1),
        )

    def __call__(self, text: str) -> list[Mark]:
        scanner = _Scanner(text, self)
        if self.preamble:
            scanner.scan_parts(0, len(text), _titles(text))
        else:
            scanner.scan(0, len(text))
        return scanner.marks


def _titles(preamble: str) -> Iterator[tuple[int, int, Role]]:
    for found in re.finditer(r"%.*|\\([a-zA-Z]+|.)", preamble):
        role = macros.PARAGRAPH_ARGUMENTS.get(found[1])
        if role and (argument := _ARGUMENT.match(preamble, found.end())):
            yield *argument.span("group"), role
        elif found[0].startswith("%"):
            yield *found.span(), Role.BODY


class _Scanner:
    """Each method marks one construct and returns the offset after it."""

    def __init__(self, text: str, dialect: Dialect) -> None:
        self.marks: list[Mark] = []
        self._text = text
        self._dialect = dialect
        self._closers = limits.Closers(text)
        self._groups: list[Mark] = []
        """For each open brace, the mark that its closing brace becomes."""
        self._option_end = -1

    def scan(self, position: int, end: int) -> None:
        while found := _SPECIAL.search(self._text, position, end):
            position = self._special(found[0], *found.span())

    def scan_parts(self, position: int, end: int, parts: Iterator[tuple[int, int, Role]]) -> None:
        """Read only some parts of a span, each as a paragraph."""
        for start, stop, role in parts:
            if start >= position:
                self._mark(position, start, Effect.BREAK, role)
                self.scan(start, stop)
                position = stop
        self._mark(position, end, Effect.BREAK)

    def _special(self, sign: str, start: int, end: int) -> int:
        match sign[0]:
            case "\\":
                return self._macro(sign[1:].rstrip("*"), start, end)
            case "$":
                return self._dollars(start)
            case "%":
                return self._mark(start, end, Effect.COMMENT)
            case "{":
                return self._open(start, end, Effect.MARKUP)
            case "}":
                return self._close(start, end)
            case "]":
                return self._mark(start, end, Effect.TEXT, " ") if end == self._option_end else end
            case "&":
                return self._cell(start, end)
            case "\n":
                return self._mark(start, end, Effect.BREAK)
        return self._mark(start, end, Effect.TEXT, _LIGATURES[sign])

    def _macro(self, name: str, start: int, end: int) -> int:
        dialect = self._dialect
        if name in dialect.ignored or macros.INTERNAL.match(name):
            while argument := _ARGUMENT.match(self._text, end):
                end = argument.end()
                if not self._text.startswith("{", end):
                    break
            return self._mark(start, end, Effect.HIDDEN)
        if closer := dict(dialect.math_pairs).get(name):
            return self._math(start, end, rf"\\{re.escape(closer)}(?![a-zA-Z])")
        if name in macros.ACCENTS and (letter := _ACCENTED.match(self._text, end)):
            accented = (letter[1] or letter[2]) + macros.ACCENTS[name]
            return self._mark(start, letter.end(), Effect.TEXT, accented)
        if not name[:1].isalpha():
            return self._control_symbol(name, start, end)
        if name in macros.UNSEEN_ARGUMENTS and name not in dialect.notes:
            end = self._skip(end, macros.UNSEEN_ARGUMENTS[name])
            return self._mark(start, end, Effect.HIDDEN)
        return (
            self._structure(name, start, end)
            or self._literal(name, start, end)
            or self._prose_macro(name, start, end)
        )

    def _control_symbol(self, name: str, start: int, end: int) -> int:
        if name in _BRACKETS:
            return self._math(start, end, _BRACKETS[name])
        if name == "\\":
            end = self._skip(end, 0)
            in_table = self._text.find("&", max(start - 500, 0), end + 500) >= 0 and self._in_row()
            return self._cell(start, end) if in_table else self._mark(start, end, Effect.TEXT, " ")
        if name in ("", "-", "/", "@", "!"):
            return self._mark(start, end, Effect.HIDDEN)
        if name.isspace():
            return self._mark(start, start + 1, Effect.TEXT, " ")
        return self._mark(start, end, Effect.TEXT, " " if name in ",;:" else name)

    def _structure(self, name: str, start: int, end: int) -> int | None:
        if name in ("begin", "end") and (argument := _ARGUMENT.match(self._text, end)):
            if name == "end":
                if re.fullmatch(macros.QUOTE_ENVIRONMENT, argument["group"][1:-1]):
                    self._mark(start, start, Effect.NOTE_END)
                return self._mark(start, argument.end(), Effect.BREAK)
            return self._environment(argument["group"][1:-1], start, argument.end())
        if name == "item":
            return self._option(start, end, Effect.BREAK, Role.ITEM)
        if name == "bibitem":
            return self._mark(start, self._skip(end, 1), Effect.BREAK, Role.ITEM)
        if name == "par":
            return self._mark(start, end, Effect.BREAK)
        if name == "iffalse" and (close := self._closers.find(r"\\(?:fi|else)\b", end)):
            return self._mark(start, close.end(), Effect.HIDDEN)
        if macros.DEFINITION.fullmatch(name) and (defined := _DEFINED.match(self._text, end)):
            return self._mark(start, defined.end(), Effect.HIDDEN)
        if length := name.endswith(("skip", "kern", "sep", "indent")) and _LENGTH.match(
            self._text, end
        ):
            return self._mark(start, length.end(), Effect.TEXT, " ")
        return None

    def _environment(self, name: str, start: int, end: int) -> int:
        closer = rf"\\end\{{{re.escape(name)}\}}"
        if name in self._dialect.math or macros.MATH.search(name):
            return self._math(start, self._skip(end, int("alignat" in name)), closer)
        picture = re.fullmatch(macros.PICTURE_ENVIRONMENT, name)
        if picture or name in self._dialect.ignored or re.fullmatch(macros.CODE_ENVIRONMENT, name):
            close = self._closers.find(closer, end)
            # If it is opened again first, that end belongs to the second one.
            if close and self._text.find(self._text[start:end], end, close.start()) < 0:
                if picture and name not in self._dialect.ignored:
                    nodes = _NODE.finditer(self._text, end, close.start())
                    self.scan_parts(start, close.end(), ((*n.span(1), Role.CAPTION) for n in nodes))
                    return close.end()
                return self._mark(start, close.end(), Effect.BREAK)
        if re.fullmatch(macros.QUOTE_ENVIRONMENT, name):
            self._mark(start, start, Effect.BREAK)
            return self._mark(start, end, Effect.NOTE, Role.QUOTE)
        unseen = macros.UNSEEN_ENVIRONMENT_ARGUMENTS
        if (count := unseen.get(name, unseen.get(name.rstrip("*")))) is not None:
            role = Role.CELL if name.startswith(("tabular", "longtable", "tblr")) else ""
            return self._mark(start, self._skip(end, count), Effect.BREAK, role)
        return self._option(start, end, Effect.BREAK)

    def _literal(self, name: str, start: int, end: int) -> int | None:
        if name == "mintinline":
            end = self._skip(end, 1)
        if name in macros.CODE and (code := _DELIMITED.match(self._text, self._skip(end, 0))):
            return self._add(literal(start, code.end(), TokenKind.CODE, code["text"]))
        if not (argument := _ARGUMENT.match(self._text, end)):
            return None
        text, stop = argument["group"][1:-1], argument.end()
        if name in macros.CODE:
            return self._add(literal(start, stop, TokenKind.CODE, _ESCAPE.sub(r"\1", text)))
        if name in ("url", "nolinkurl", "doi"):
            return self._add(literal(start, stop, TokenKind.LINK, _ESCAPE.sub(r"\1", text)))
        if macros.CITATION.fullmatch(name):
            notes = re.findall(r"\[([^\[\]]*)\]", self._text[end : argument.start("group")])
            keys = _COMMENT.sub(r"\1", text).split(",")
            return self._add(citation(start, stop, keys + [n.replace("~", " ") for n in notes]))
        if macros.REFERENCE.fullmatch(name):
            return self._add(literal(start, stop, TokenKind.REFERENCE, "".join(text.split())))
        if name in self._dialect.math or name.endswith(("equation", "math", "xymatrix")):
            return self._formula(start, stop, text, displayed=name.endswith("equation"))
        if name == "href" and (opening := _OPENING.match(self._text, stop)):
            self._open(start, opening.end(), Effect.MARKUP)
            self._groups[-1] = link_target(0, 0, _ESCAPE.sub(r"\1", text))
            return opening.end()
        return None

    def _prose_macro(self, name: str, start: int, end: int) -> int:
        if name in macros.SYMBOLS:
            # TeX drops the space after a macro, which is how `Stra\ss e` is one word.
            eaten = macros.SYMBOLS[name].isalpha() and self._text.startswith(" ", end)
            return self._mark(start, end + eaten, Effect.TEXT, macros.SYMBOLS[name])
        if opening := _OPENING.match(self._text, end):
            if name in self._dialect.notes:
                return self._open(start, opening.end(), Effect.NOTE, Role.FOOTNOTE)
            if role := macros.PARAGRAPH_ARGUMENTS.get(name):
                return self._open(start, opening.end(), Effect.BREAK, role)
            if name in macros.STRIKES:
                return self._add(struck_out(start, end))
            if self._text[end] in "[{" and not self._text.startswith("}", opening.end()):
                return self._open(start, opening.end(), Effect.MARKUP)
        return self._add(literal(start, end, TokenKind.MACRO, name))

    def _dollars(self, start: int) -> int:
        found = _DOLLARS.match(self._text, start)
        if not found or _BLANK_LINE.search(found[0]):
            return start + 1
        return self._formula(start, found.end(), found["text"], displayed=found[1] == "$$")

    def _math(self, start: int, end: int, closer: str) -> int:
        if not (close := self._closers.find(closer, end)):
            return self._mark(start, end, Effect.TEXT, " ")
        body = self._text[end : close.start()]
        return self._formula(start, close.end(), body, displayed=closer != _BRACKETS["("])

    def _formula(self, start: int, end: int, body: str, *, displayed: bool) -> int:
        body = _COMMENT.sub(r"\1", body) if "%" in body else body
        self.marks += (display if displayed else formula)(start, end, body)
        return end

    def _cell(self, start: int, end: int) -> int:
        return self._mark(start, end, Effect.BREAK, Role.CELL)

    def _in_row(self) -> bool:
        breaks = (mark for mark in reversed(self.marks[-200:]) if mark.kind is Effect.BREAK)
        return next((mark.text == Role.CELL for mark in breaks), False)

    def _option(self, start: int, end: int, effect: Effect, text: str = "") -> int:
        """Mark a macro whose optional argument is seen: an item's label, a theorem's name."""
        self._option_end = self._skip(end, 0)
        return self._mark(
            start, end + self._text.startswith("[", end, self._option_end), effect, text
        )

    def _open(self, start: int, end: int, effect: Effect, text: str = "") -> int:
        self._groups.append(Mark(0, 0, Effect.NOTE_END if effect is Effect.NOTE else effect))
        limits.check_nesting(len(self._groups))
        return self._mark(start, end, effect, text)

    def _close(self, start: int, end: int) -> int:
        closing = self._groups.pop() if self._groups else Mark(0, 0, Effect.MARKUP)
        if closing.kind is Effect.MARKUP and self._text.startswith("{", end):
            return self._mark(start, end, Effect.TEXT, " ")
        return self._mark(start, end, closing.kind, closing.text)

    def _skip(self, position: int, arguments: int) -> int:
        """The offset after so many arguments, and any options."""
        for _ in range(arguments):
            if argument := _ARGUMENT.match(self._text, position):
                position = argument.end()
        options = _OPTIONS.match(self._text, position)
        return options.end() if options else position

    def _mark(self, start: int, end: int, kind: TokenKind | Effect, text: str = "") -> int:
        return self._add(Mark(start, end, kind, text))

    def _add(self, mark: Mark) -> int:
        self.marks.append(mark)
        return mark.end

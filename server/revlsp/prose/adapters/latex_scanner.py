"""The marks of a piece of LaTeX. What is left open is read as prose."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from revlsp.prose import limits
from revlsp.prose.adapters import latex_macros as macros
from revlsp.prose.adapters import latex_parts
from revlsp.prose.adapters import latex_patterns as tex
from revlsp.prose.document import Role, TokenKind
from revlsp.prose.formulas import display, formula
from revlsp.prose.marks import Effect, Mark, citation, link_target, literal, struck_out
from revlsp.settings import Settings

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
            scanner.scan_parts(0, len(text), latex_parts.in_preamble(text))
        else:
            scanner.scan(0, len(text))
        return scanner.marks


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
        self._in_row = False

    def scan(self, position: int, end: int) -> None:
        while found := tex.SPECIAL.search(self._text, position, end):
            position = self._special(found[0], *found.span())

    def scan_parts(self, position: int, end: int, parts: Iterator[latex_parts.Part]) -> None:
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
        if name in dialect.ignored or name.startswith("index"):
            return self._mark(start, self._skip_all(end), Effect.HIDDEN)
        if macros.INTERNAL.match(name):
            stop = self._skip_all(end)
            if not tex.WORDS.search(self._text[end:stop]):
                return self._mark(start, stop, Effect.HIDDEN)
        if closer := dict(dialect.math_pairs).get(name):
            return self._math(start, end, rf"\\{re.escape(closer)}(?![a-zA-Z])")
        if name in macros.ACCENTS and (letter := tex.ACCENTED.match(self._text, end)):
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
            return (
                self._cell(start, end) if self._in_row else self._mark(start, end, Effect.TEXT, " ")
            )
        if name in ("", "-", "/", "@", "!"):
            return self._mark(start, end, Effect.HIDDEN)
        if name.isspace():
            return self._mark(start, start + 1, Effect.TEXT, " ")
        return self._mark(start, end, Effect.TEXT, " " if name in ",;:" else name)

    def _structure(self, name: str, start: int, end: int) -> int | None:
        if name in ("begin", "end") and (argument := tex.ARGUMENT.match(self._text, end)):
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
        if macros.DEFINITION.fullmatch(name) and (defined := tex.DEFINED.match(self._text, end)):
            self.scan_parts(
                start, defined.end(), latex_parts.in_definition(self._text, start, defined.end())
            )
            return defined.end()
        if length := name.endswith(("skip", "kern", "sep", "indent")) and tex.LENGTH.match(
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
                    nodes = latex_parts.in_picture(self._text, end, close.start())
                    self.scan_parts(start, close.end(), nodes)
                    return close.end()
                return self._mark(start, close.end(), Effect.BREAK)
        if re.fullmatch(macros.QUOTE_ENVIRONMENT, name):
            self._mark(start, start, Effect.BREAK)
            return self._mark(start, end, Effect.NOTE, Role.QUOTE)
        unseen = macros.UNSEEN_ENVIRONMENT_ARGUMENTS
        if (count := unseen.get(name, unseen.get(name.rstrip("*")))) is not None:
            role = Role.CELL if name.startswith(("tabular", "longtable", "tblr")) else ""
            return self._mark(start, self._skip(end, count), Effect.BREAK, role)
        if tex.KEY_VALUES.match(self._text, end):
            return self._mark(start, self._skip(end, 0), Effect.BREAK)
        return self._option(start, end, Effect.BREAK)

    def _literal(self, name: str, start: int, end: int) -> int | None:
        if name == "mintinline":
            end = self._skip(end, 1)
        if name in macros.CODE and (code := tex.DELIMITED.match(self._text, self._skip(end, 0))):
            return self._add(literal(start, code.end(), TokenKind.CODE, code["text"]))
        if not (argument := tex.ARGUMENT.match(self._text, end)):
            return None
        text, stop = argument["group"][1:-1], argument.end()
        if name in macros.CODE:
            return self._add(literal(start, stop, TokenKind.CODE, tex.ESCAPE.sub(r"\1", text)))
        if name in ("url", "nolinkurl", "doi"):
            return self._add(literal(start, stop, TokenKind.LINK, tex.ESCAPE.sub(r"\1", text)))
        if macros.CITATION.fullmatch(name):
            notes = re.findall(r"\[([^\[\]]*)\]", self._text[end : argument.start("group")])
            keys = tex.COMMENT.sub(r"\1", text).split(",")
            return self._add(citation(start, stop, keys + [n.replace("~", " ") for n in notes]))
        if macros.REFERENCE.fullmatch(name):
            return self._add(literal(start, stop, TokenKind.REFERENCE, "".join(text.split())))
        if name in self._dialect.math or name.endswith(("equation", "math", "xymatrix")):
            return self._formula(start, stop, text, displayed=name.endswith("equation"))
        if name == "href" and (opening := tex.OPENING.match(self._text, stop)):
            self._open(start, opening.end(), Effect.MARKUP)
            self._groups[-1] = link_target(0, 0, tex.ESCAPE.sub(r"\1", text))
            return opening.end()
        return None

    def _prose_macro(self, name: str, start: int, end: int) -> int:
        if name in macros.SYMBOLS:
            end = self._skip(end, 1) if name == "hspace" else end
            # TeX drops the space after a macro, which is how `Stra\ss e` is one word.
            eaten = macros.SYMBOLS[name].isalpha() and self._text.startswith(" ", end)
            return self._mark(start, end + eaten, Effect.TEXT, macros.SYMBOLS[name])
        if opening := tex.OPENING.match(self._text, end):
            if name in self._dialect.notes:
                return self._open(start, opening.end(), Effect.NOTE, Role.FOOTNOTE)
            if role := macros.PARAGRAPH_ARGUMENTS.get(name):
                return self._open(start, opening.end(), Effect.BREAK, role)
            if name in macros.STRIKES:
                return self._add(struck_out(start, end))
            if tex.SEEN_OPTION.match(self._text, end):
                return self._option(start, end, Effect.MARKUP)
            if self._text[end] in "[{" and not self._text.startswith("}", opening.end()):
                return self._open(start, opening.end(), Effect.MARKUP)
        return self._add(literal(start, end, TokenKind.MACRO, name))

    def _dollars(self, start: int) -> int:
        found = tex.DOLLARS.match(self._text, start)
        if not found or tex.BLANK_LINE.search(found[0]):
            return start + 1
        return self._formula(start, found.end(), found["text"], displayed=found[1] == "$$")

    def _math(self, start: int, end: int, closer: str) -> int:
        if not (close := self._closers.find(closer, end)):
            return self._mark(start, end, Effect.TEXT, " ")
        body = self._text[end : close.start()]
        return self._formula(start, close.end(), body, displayed=closer != _BRACKETS["("])

    def _formula(self, start: int, end: int, body: str, *, displayed: bool) -> int:
        body = tex.COMMENT.sub(r"\1", body) if "%" in body else body
        self.marks += (display if displayed else formula)(start, end, body)
        return end

    def _cell(self, start: int, end: int) -> int:
        return self._mark(start, end, Effect.BREAK, Role.CELL)

    def _option(self, start: int, end: int, effect: Effect, text: str = "") -> int:
        """Mark a macro whose optional argument is seen: an item's label, a theorem's name."""
        if label := tex.LABEL.match(self._text, end):
            self._option_end = label.end()
        return self._mark(start, end + bool(label), effect, text)

    def _open(self, start: int, end: int, effect: Effect, text: str = "") -> int:
        self._groups.append(Mark(0, 0, Effect.NOTE_END if effect is Effect.NOTE else effect))
        limits.check_nesting(len(self._groups))
        return self._mark(start, end, effect, text)

    def _close(self, start: int, end: int) -> int:
        closing = self._groups.pop() if self._groups else Mark(0, 0, Effect.MARKUP)
        if closing.kind is Effect.MARKUP and self._text.startswith("{", end):
            return self._mark(start, end, Effect.TEXT, " ")
        return self._mark(start, end, closing.kind, closing.text)

    def _skip_all(self, position: int) -> int:
        """The offset after an argument and those that touch it."""
        while argument := tex.ARGUMENT.match(self._text, position):
            position = argument.end()
            if not self._text.startswith("{", position):
                break
        return position

    def _skip(self, position: int, arguments: int) -> int:
        """The offset after so many arguments, and any options."""
        for _ in range(arguments):
            if argument := tex.ARGUMENT.match(self._text, position):
                position = argument.end()
        options = tex.OPTIONS.match(self._text, position)
        return options.end() if options else position

    def _mark(self, start: int, end: int, kind: TokenKind | Effect, text: str = "") -> int:
        return self._add(Mark(start, end, kind, text))

    def _add(self, mark: Mark) -> int:
        if mark.kind is Effect.BREAK:
            self._in_row = mark.text == Role.CELL
        self.marks.append(mark)
        return mark.end

"""Inline markup as a table of rules, for the formats whose constructs are regular enough."""

import re
from collections.abc import Callable, Iterable, Iterator
from heapq import heappop, heappush
from typing import NamedTuple

from revlsp.prose.document import Role, TokenKind
from revlsp.prose.formulas import display, formula
from revlsp.prose.marks import Effect, Mark, link_target, literal

Action = Callable[[re.Match[str]], Iterable[Mark]]


class Rule(NamedTuple):
    starts: str
    """The characters that a match can start with."""
    pattern: str
    action: Action


class Inline:
    """A syntax. The rule that matches first wins, and what it leaves unmarked is searched on."""

    def __init__(self, *rules: Rule) -> None:
        self._rules: dict[str, list[tuple[re.Pattern[str], Action]]] = {}
        for rule in rules:
            for character in rule.starts:
                pattern = re.compile(rule.pattern, re.MULTILINE)
                self._rules.setdefault(character, []).append((pattern, rule.action))
        self._start = re.compile(f"[{re.escape(''.join(self._rules))}]")

    def __call__(self, text: str) -> Iterator[Mark]:
        ahead: list[tuple[int, int]] = []  # A heap of the marks that are not yet passed.
        position = 0
        while found := self._start.search(text, position):
            at = found.start()
            if ahead and ahead[0][0] <= at:
                position = max(at, heappop(ahead)[1])
                continue
            for mark in self._marks_at(text, at):
                heappush(ahead, (mark.start, mark.end))
                yield mark
            position = at + 1

    def _marks_at(self, text: str, at: int) -> Iterable[Mark]:
        for pattern, action in self._rules[text[at]]:
            if found := pattern.match(text, at):
                return action(found)
        return ()


def whole(effect: Effect, text: str = "") -> Action:
    return lambda found: [Mark(*found.span(), effect, text)]


def as_literal(kind: TokenKind) -> Action:
    """The group `text` is the literal."""
    return lambda found: [literal(*found.span(), kind, found["text"])]


def as_formula(found: re.Match[str]) -> Iterable[Mark]:
    return formula(*found.span(), found["text"])


def as_display(found: re.Match[str]) -> Iterable[Mark]:
    return display(*found.span(), found["text"])


def as_character(found: re.Match[str]) -> Iterable[Mark]:
    return [Mark(*found.span(), Effect.TEXT, found["text"])]


def as_styled(found: re.Match[str]) -> Iterable[Mark]:
    """The group `text` is prose, and the rest is markup."""
    return [
        Mark(found.start(), found.start("text"), Effect.MARKUP),
        Mark(found.end("text"), found.end(), Effect.MARKUP),
    ]


def as_note(found: re.Match[str]) -> Iterable[Mark]:
    return [
        Mark(found.start(), found.start("text"), Effect.NOTE, Role.FOOTNOTE),
        Mark(found.end("text"), found.end(), Effect.NOTE_END),
    ]


def as_link(found: re.Match[str]) -> Iterable[Mark]:
    """The group `text` is prose that leads to the group `target`."""
    if not found["text"]:
        return [literal(*found.span(), TokenKind.LINK, found["target"])]
    return [
        Mark(found.start(), found.start("text"), Effect.MARKUP),
        link_target(found.end("text"), found.end(), found["target"]),
    ]


def emphasis(signs: str) -> Iterator[Rule]:
    """Prose between two equal signs, doubled or at the edges of words."""
    for sign in signs:
        one = re.escape(sign)
        yield Rule(sign, rf"{one}{one}(?P<text>(?:[^{one}]|{one}(?!{one}))++){one}{one}", as_styled)
        inside = rf"(?![\s{one}])(?:[^{one}]|(?<=[^\W_]){one}(?=[^\W_])){{1,2000}}+(?<!\s)"
        yield Rule(sign, rf"(?<![^\W_]){one}(?P<text>{inside}){one}(?![^\W_])", as_styled)


URL = Rule(
    "hf",
    r"""\b(?P<text>(?:https?|ftp)://(?:[!#-'*-;=?-Z^-z~]|\([!-'*-~]*\))*[a-zA-Z0-9/=)])""",
    as_literal(TokenKind.LINK),
)
DOLLAR_MATH = (
    Rule("$", r"\$\$(?P<text>[^$]++)\$\$", as_display),
    # Pandoc's conditions, which leave "$5 and $10" alone.
    Rule("$", r"\$(?P<text>(?!\s)[^$]++(?<![\s\\]))\$(?!\d)", as_formula),
)
BRACKET_MATH = (
    Rule("\\", r"\\\((?P<text>(?:[^\\]|\\[^()])++)\\\)", as_formula),
    Rule("\\", r"\\\[(?P<text>(?:[^\\]|\\[^\[\]])++)\\\]", as_display),
)
MATH_ENVIRONMENT = Rule(
    "\\",
    r"\\begin\{((?:equation|align|gather|multline|eqnarray)\*?)\}"
    r"(?P<text>(?:(?!\\begin\{\1)[\s\S])*?)\\end\{\1\}",
    as_display,
)

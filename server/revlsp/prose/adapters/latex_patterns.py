"""The shapes of LaTeX's arguments. Braces are matched to a fixed depth, which keeps it linear."""

import re


def _group(depth: int) -> str:
    inner = f"|{_group(depth - 1)}" if depth else ""
    return rf"\{{(?:[^{{}}\\]++|\\[\s\S]{inner})*+\}}"


GROUP = _group(9)
_GAP = r"[ \t]*+(?:%.*)?\n?[ \t]*+"
OPTION = rf"\[(?:[^\[\]{{}}]++|{GROUP})*+\]"
SEEN_OPTION = re.compile(rf"(?=\[[^\[\]=]*?\w\s+\w[^\[\]=]*\]){OPTION}")
"""Words in brackets, as opposed to settings."""
OPTIONS = re.compile(rf"(?:(?!{SEEN_OPTION.pattern}){OPTION}|\([lr]+\))*+")
LABEL = re.compile(OPTION)
ARGUMENT = re.compile(rf"(?:{_GAP}{OPTION})*+{_GAP}(?P<group>{GROUP})")
OPENING = re.compile(rf"(?:{_GAP}{OPTION})*+{_GAP}\{{")
DEFINED = re.compile(
    r"\s*\\[a-zA-Z@]++ *=? *\\[a-zA-Z@]++"
    rf"|\s*(?:\\[a-zA-Z@]+|\\.|{GROUP})(?:[(\[]?#\d[,)\]]?|{_GAP}(?:{OPTION}|{GROUP}))*+"
)
DELIMITED = re.compile(r"([^\w\s{])(?P<text>.{0,1000}?)\1")
ACCENTED = re.compile(r"\{\\?([a-zA-Z])\}| ?([a-zA-Z])")
LENGTH = re.compile(r"\s*=?\s*-?[\d.]+\s*(?:pt|em|ex|cm|mm|in)\b")
KEY_VALUES = re.compile(r"\[[a-z ]+=")
COMMENT = re.compile(r"(\\.)|%.*")
ESCAPE = re.compile(r"\\([_%$&#{} ])|\\-")
BLANK_LINE = re.compile(r"\n[ \t]*\n")
DOLLARS = re.compile(rf"(\$\$?)(?P<text>(?:[^$\\{{%]++|\\[\s\S]|%.*|{GROUP}|\{{)++)\1")
SPECIAL = re.compile(
    r"\\(?:[a-zA-Z@]+\*?|[\s\S])|%.*(?:\n[ \t]*+(?![\nA-Z]))?|\n(?:[ \t]*\n)++"
    r"|``|''|---?|[${}&~`\]]"
)
WORDS = re.compile(r"^[^%\n]*?(?:\b[^\W\d]{2,}+,?\s+){3}[^\W\d]{2}", re.MULTILINE)

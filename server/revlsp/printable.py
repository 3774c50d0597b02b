"""Users' text, made safe to show."""

import re

# Controls, direction overrides and lone surrogates: what could steer a terminal or hide text.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Put it on one line, with nothing left that a terminal would obey."""
    return _UNPRINTABLE.sub("\ufffd", re.sub(r"\s+", " ", text))

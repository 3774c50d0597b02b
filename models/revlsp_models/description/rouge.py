"""ROUGE-L (Lin, 2004): the F1 of the longest common subsequence of words, without stemming."""

import re

from rapidfuzz.distance import Indel


def rouge_l(line: str, reference: str) -> float:
    ours, theirs = (re.findall(r"[a-z0-9]+", text.lower()) for text in (line, reference))
    return Indel.normalized_similarity(ours, theirs) if ours and theirs else 0.0

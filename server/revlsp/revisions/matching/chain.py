"""Choosing, among pairs of positions, those that keep their order."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping

Place = tuple[int, int]
"""The index of a sentence in the older version, and of one in the newer."""


def heaviest_chain(weights: Mapping[Place, float]) -> list[Place]:
    """Return the places that ascend on both sides and weigh most together, in O(n log n)."""
    # The chains worth continuing, by where they end in the newer version: later ones weigh more.
    ends: list[int] = [-1]
    totals: list[float] = [0.0]
    lasts: list[Place | None] = [None]
    previous: dict[Place, Place | None] = {}
    # Descending within one old index, so that no chain takes the same sentence twice.
    for place in sorted(weights, key=lambda place: (place[0], -place[1])):
        end = place[1]
        step = bisect_left(ends, end)
        total = totals[step - 1] + weights[place]
        if total <= totals[bisect_right(ends, end) - 1]:
            continue
        previous[place] = lasts[step - 1]
        beaten = slice(step, bisect_right(totals, total))
        ends[beaten], totals[beaten], lasts[beaten] = [end], [total], [place]

    chain = []
    last = lasts[-1]
    while last:
        chain.append(last)
        last = previous[last]
    return chain[::-1]

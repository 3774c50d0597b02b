"""Three people edit, add, delete, re-wrap and pull at random. Credit must stay with each."""

import random

import pytest

from tests.repos import ANA, BEN, MIA
from tests.review.story import credited, incoming, outgoing, since

PEOPLE = {"Mia": MIA, "Ana": ANA, "Ben": BEN}


def sentence(rng):
    words = ("".join(rng.choices("bdfgklmnprst", k=6)) for _ in range(6))
    return f"The {' '.join(words)} costs 1 euro."


@pytest.mark.parametrize("seed", range(4))
def test_credit_stays_with_each_author(repo, seed):
    rng = random.Random(seed)
    # Fixed paragraphs lie between the ones that change, so that git merges without conflict.
    untouched = [sentence(rng) for _ in range(14)]
    text = "".join(f"{one}\n\n{sentence(rng)}\n\n" for one in untouched)
    start = repo.commit(MIA, {"paper.md": text})
    assert credited(incoming(repo)) == []
    for name in PEOPLE:
        repo.git("branch", name)

    made = set()
    rng.shuffle(untouched)
    for old in untouched:
        name = rng.choice(list(PEOPLE))
        repo.git("switch", name)
        repo.become(PEOPLE[name])
        if rng.random() < 0.5:
            repo.git("merge", rng.choice(list(PEOPLE)))
        edited, added = old.replace("1 euro", "2 euros"), sentence(rng)
        written, expected = rng.choice(
            [
                (edited, (name, old, edited)),
                (f"{old} {added}", (name, "", added)),
                ("<!-- cut -->", (name, old, "")),
                (old.replace(" costs", "\ncosts"), None),
            ]
        )
        repo.replace("paper.md", old, written)
        repo.commit()
        made |= {expected} - {None}

    repo.git("switch", "Mia")
    repo.become(MIA)
    repo.git("merge", "Ana")
    repo.git("merge", "Ben")
    mine = {one for one in made if one[0] == "Mia"}
    assert set(credited(since(repo, start))) == made
    assert set(credited(incoming(repo))) == made - mine
    assert set(credited(outgoing(repo))) <= mine

"""A small text, and a short way to the message for a change to it."""

from revlsp.messages.changeset import Changeset
from revlsp.messages.edit import Edit
from revlsp.messages.message import write_messages
from revlsp.prose.formats import parse_fragment
from revlsp.review.reviewer import Reviewer
from revlsp.revisions.verdict import RevisionType
from tests.scripted import ScriptedModels

GUIDE = """\
# Allotment guide

## Water

The tap is shut in winter. Hoses must be coiled after use.
Each plot may draw 200 litres a day.

## Compost

Green waste goes in the north bay. We recieve manure in March.
Turn the heap when it begins to cool.

## Sheds

A shed needs the committee's consent. Paint it green or brown.
Sheds stand well clear of the paths.

```sh
padlock --code 1234
```
"""

NEGATION = ("The tap is shut", "The tap is not shut")
TYPO = ("recieve", "receive")
REWORDING = ("begins to cool", "starts to cool")

ENTAILS, CONTRADICTS = [0.99, 0.005, 0.005], [0.005, 0.005, 0.99]


def models(*lines):
    """Only the rewording keeps the meaning. The generator, if given `lines`, writes those."""

    def entailment(item):
        answer = ENTAILS if "starts to cool" in item["new"] else CONTRADICTS
        return {"forward": answer, "backward": answer}

    scripts = {"description": lambda item: {"lines": list(lines)}} if lines else {}
    return ScriptedModels(entailment=entailment, **scripts)


def stage(repo, *changes, path="guide.md"):
    for change in changes:
        repo.replace(path, *change)
    repo.git("add", "-A")


def described(repo, *changes, using=None):
    stage(repo, *changes)
    using = using or models()
    messages = write_messages(Changeset.staged(Reviewer.open(repo.root), using), using)
    return messages[0] if messages else None


def edit(old, new, type_=RevisionType.FORMAL):
    return Edit(parse_fragment(old), parse_fragment(new), type_)

"""A small co-written text, and short ways to ask what its views hold."""

from revlsp.review.reviewer import Reviewer
from tests.scripted import ScriptedModels

PAPER = """\
# Harbour rules

The ferry leaves at nine. Tickets are sold on board.

Dogs must stay on the lower deck. Bicycles travel free of charge.

The café opens in summer. Smoking is allowed at the stern.

Lost property is kept for 30 days. Staff can help with heavy luggage.
"""

FERRY = ("The ferry leaves at nine.", "The ferry leaves at ten.")
DOGS = ("Dogs must stay on the lower deck.", "Dogs may stay on the lower deck.")
SMOKING = ("Smoking is allowed at the stern.", "Smoking is not allowed at the stern.")
PROPERTY = ("Lost property is kept for 30 days.", "Lost property is kept for 90 days.")


def models():
    """A model to which every pair that reaches it is a contradiction."""
    answer = {"forward": [0.0, 0.0, 1.0], "backward": [0.0, 0.0, 1.0]}
    return ScriptedModels(entailment=lambda item: answer)


def edit(repo, author, change, path="paper.md", message="Edit"):
    repo.replace(path, *change)
    return repo.commit(author, message=message)


def outgoing(repo, author=None, **options):
    return Reviewer.open(repo.root, author).outgoing((), models(), **options)


def incoming(repo, author=None, **options):
    return Reviewer.open(repo.root, author).incoming((), models(), **options)


def since(repo, base, **options):
    return Reviewer.open(repo.root).since(base, (), models(), **options)


def revisions(report):
    assert report.skipped == []
    return [revision for file in report.files for revision in file.revisions]


def credited(report):
    """List each revision as its author, old source and new source."""
    return [(one.credit.author, one.old_source, one.new_source) for one in revisions(report)]


def baseline(report):
    [file] = report.files
    return file.baseline.credit.commit

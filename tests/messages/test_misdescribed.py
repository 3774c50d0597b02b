import pytest

from revlsp.errors import RevlspError
from revlsp.messages.misdescribed import claims_little, misdescribed_commits
from revlsp.review.reviewer import Reviewer
from tests.messages.guide import NEGATION, TYPO, models
from tests.scripted import ScriptedModels


@pytest.mark.parametrize(
    "message",
    [
        "typo",
        "Fix typo in ch-2-water.md",
        "Fixed a couple of spelling mistakes (#12)",
        "docs(guide): fix formatting and wording",
        "[guide] Minor grammar fixes",
        "Reword the introduction",
        "Fix README typo",
        "style: tidy",
        "Fix typo: teh for the",
        "Add missing comma\n\nSpotted by a neighbour.\n\nSigned-off-by: Mia <mia@example.org>",
        "Typos\r\n\r\nAlso fix punctuation.\r\n",
    ],
)
def test_claims_of_a_small_fix(message):
    assert claims_little(message)


@pytest.mark.parametrize(
    "message",
    [
        "",
        "More updates",
        "Fix typo and lower the water limit",
        "Fix typo in the guide, add bees",
        "Explain the date format",
        "Typography added",
        "Add a section on spelling",
        "Update the style guide",
        "Fix typos\n\nAlso say that the tap stays on.",
    ],
)
def test_other_messages(message):
    assert not claims_little(message)


def commit(repo, change, message):
    repo.replace("guide.md", *change)
    return repo.commit(message=message)


def test_each_commit_answers_for_its_own_revisions(guide):
    base = guide.git("rev-parse", "HEAD")
    commit(guide, TYPO, "Fix typo")
    commit(guide, ("200 litres", "50 litres"), "Ration water")
    hidden = commit(guide, NEGATION, "Fix typo")
    commit(guide, ("50 litres", "500 litres"), "Fix typo: 50 should be 500")
    [found] = misdescribed_commits(Reviewer.open(guide.root), base, None, models())
    assert (found.credit.commit, found.path, found.revision.line) == (hidden, "guide.md", 5)
    assert '"The tap is not shut in winter"' in found.warning


@pytest.mark.parametrize(
    ("old", "new", "is_flagged"),
    [
        ("$f(x) = x_a$", "$f(x) = x_b$", False),
        ("`git mrege`", "`git merge`", False),
        ("$f(x) < y$", "$f(x) > y$", True),
        ("$p = 0.05$", "$p = 0.01$", True),
        ("$k = 3$", "$k = 4$", True),
        ("`git merge`", "`git rebase --onto`", True),
    ],
)
def test_wrong_letter_in_a_literal_is_a_typo(repo, old, new, is_flagged):
    repo.commit(files={"guide.md": f"The rule is that {old} comes first.\n"})
    commit(repo, (old, new), "Fix typo")
    found = misdescribed_commits(Reviewer.open(repo.root), "HEAD^", None, models())
    assert bool(found) is is_flagged


def test_naming_the_code_that_changed_is_honest(repo):
    repo.commit(files={"guide.md": "Run `plant` first.\n"})
    commit(repo, ("plant", "harvest"), "Fix typo: harvest, not plant")
    assert misdescribed_commits(Reviewer.open(repo.root), "HEAD^", None, models()) == []


def test_unjudged_commit_does_not_pass(guide):
    commit(guide, ("north bay", "far corner"), "Wording")
    with pytest.raises(RevlspError, match="Cannot check the message of commit"):
        misdescribed_commits(Reviewer.open(guide.root), "HEAD^", None, ScriptedModels())

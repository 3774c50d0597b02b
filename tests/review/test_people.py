import pytest

from revlsp.errors import RevlspError
from revlsp.history.people import is_bot
from tests.repos import ANA, BEN, BOT, MIA
from tests.review.story import (
    DOGS,
    FERRY,
    PAPER,
    SMOKING,
    baseline,
    credited,
    edit,
    incoming,
    outgoing,
)


@pytest.mark.parametrize("alias", ["Mia <mia@work.example>", "M. Berg <MIA@example.org>"])
def test_a_second_name_or_address_is_still_me(theirs, alias):
    start = theirs.git("rev-parse", "HEAD")
    edit(theirs, alias, FERRY)
    report = outgoing(theirs)
    assert baseline(report) == start
    assert [(old, new) for _, old, new in credited(report)] == [FERRY]


def test_identities_join_through_a_third(theirs):
    theirs.commit("Mia <laptop@example.net>", {"notes.md": "A note.\n"})
    edit(theirs, "mb <laptop@example.net>", FERRY)
    assert credited(outgoing(theirs)) == [("mb", *FERRY)]


def test_mailmap_joins_and_names(theirs):
    theirs.commit(MIA, {".mailmap": f"{MIA} <pen@example.net>\n"})
    edit(theirs, "Pen Name <pen@example.net>", FERRY)
    assert credited(outgoing(theirs)) == [("Mia", *FERRY)]


def test_without_a_git_user_i_am_the_newest_author(theirs):
    edit(theirs, BEN, FERRY)
    theirs.git("config", "--remove-section", "user")
    assert credited(outgoing(theirs)) == [("Ben", *FERRY)]


@pytest.mark.parametrize("who", ["Ben", "ben@example.org", BEN, "be"])
def test_author_takes_a_name_an_address_or_a_part(theirs, who):
    edit(theirs, BEN, FERRY)
    assert credited(outgoing(theirs, who)) == [("Ben", *FERRY)]


@pytest.mark.parametrize(("who", "message"), [("Zoe", "Nobody"), ("example", "several")])
def test_an_unclear_author_is_refused(theirs, who, message):
    with pytest.raises(RevlspError, match=message):
        outgoing(theirs, who)


def test_a_bot_is_no_baseline_but_its_change_is_incoming(mine):
    anas = edit(mine, ANA, SMOKING)
    assert credited(incoming(mine)) == [("Ana", *SMOKING)]
    edit(mine, MIA, FERRY)
    edit(mine, BOT, DOGS)
    assert baseline(outgoing(mine)) == anas
    assert credited(outgoing(mine)) == [("Mia", *FERRY)]
    assert credited(incoming(mine)) == [("tidy[bot]", *DOGS), ("Ana", *SMOKING)]


def test_a_bots_edit_to_my_sentence_neither_hides_mine_nor_becomes_it(theirs):
    edit(theirs, MIA, DOGS)
    edit(theirs, BOT, ("lower deck", "bottom deck"))
    assert credited(outgoing(theirs)) == [("Mia", *DOGS)]


@pytest.mark.parametrize("sweep", [(". ", ".\n"), ("\n", "\r\n"), ("at ten.", "at *ten*!")])
def test_a_sweep_is_no_baseline_and_takes_no_credit(theirs, sweep):
    start = theirs.git("rev-parse", "HEAD")
    edit(theirs, MIA, FERRY)
    edit(theirs, BEN, sweep)
    report = outgoing(theirs)
    assert baseline(report) == start
    assert credited(report) == [("Mia", *FERRY)]


def test_a_sweep_between_my_edits_hides_neither(theirs):
    edit(theirs, MIA, DOGS)
    edit(theirs, BEN, ("lower deck.", "lower deck!"))
    edit(theirs, MIA, ("lower", "upper"))
    assert credited(outgoing(theirs)) == [("Mia", DOGS[0], "Dogs may stay on the upper deck!")]


def test_an_ignored_commit_is_no_baseline(theirs):
    start = theirs.git("rev-parse", "HEAD")
    edit(theirs, MIA, FERRY)
    sweep = edit(theirs, BEN, ("café", "cafeteria"))
    theirs.commit(MIA, {".git-blame-ignore-revs": f"# Spelling\n{sweep}\n"})
    assert baseline(outgoing(theirs)) == start
    assert [author for author, _, _ in credited(incoming(theirs))] == ["Ben"]


@pytest.mark.parametrize(("author", "trailer"), [(ANA, MIA), (MIA, ANA)])
def test_a_squash_is_each_named_persons(mine, author, trailer):
    squash = edit(mine, author, FERRY, message=f"Squash\n\nCo-authored-by: {trailer}")
    mine.replace("paper.md", *DOGS)
    report = outgoing(mine)
    assert baseline(report) == squash
    assert report.files[0].baseline.credit.author == "Ana"
    assert credited(report) == [("Mia", *DOGS)]
    assert credited(incoming(mine)) == []


def test_a_solo_file_compares_with_head(mine):
    head = edit(mine, MIA, FERRY)
    mine.replace("paper.md", *DOGS)
    report = outgoing(mine)
    assert baseline(report) == head
    assert "no co-author" in report.files[0].baseline.reason
    assert credited(report) == [("Mia", *DOGS)]


def test_before_the_first_commit_every_file_is_new(repo):
    repo.write("paper.md", PAPER)
    [file] = outgoing(repo).files
    assert (file.notice, file.revisions) == ("new file, 9 sentences", ())
    assert credited(incoming(repo)) == []


@pytest.mark.parametrize(
    ("name", "expected"),
    [("dependabot[bot]", True), ("Docs Bot", True), ("Ada Talbot", False), ("Botond", False)],
)
def test_bots_are_known_by_name(name, expected):
    assert is_bot(name, "someone@example.org") is expected


def test_a_sweep_that_splits_my_sentence_does_not_hide_my_edit(theirs):
    edit(theirs, ANA, ("deck. Bicycles", "deck; Bicycles"))
    edit(theirs, MIA, ("must", "may"))
    edit(theirs, BEN, ("deck; Bicycles", "deck. Bicycles"))
    [(author, old, new)] = credited(outgoing(theirs))
    assert (author, old.split()[1], new.split()[1]) == ("Mia", "must", "may")

"""Neither view credits one person's edit to another, however the branches meet."""

import pytest

from tests.repos import ANA, BEN, MIA
from tests.review.story import (
    DOGS,
    FERRY,
    PAPER,
    PROPERTY,
    SMOKING,
    baseline,
    credited,
    edit,
    incoming,
    outgoing,
    since,
)

PULLS = pytest.mark.parametrize("how", ["--no-rebase", "--rebase"])


@PULLS
@pytest.mark.parametrize("used_before", [False, True])
def test_a_pull_with_edits_on_both_sides(mine, clone, how, used_before):
    anas = edit(mine, ANA, SMOKING)
    edit(clone, MIA, FERRY)
    if used_before:
        assert credited(incoming(clone)) == []
    clone.git("pull", how)
    clone.git("reflog", "expire", "--expire=now", "--all")
    clone.git("gc", "--prune=now")
    assert baseline(outgoing(clone)) == anas
    assert credited(outgoing(clone)) == [("Mia", *FERRY)]
    assert credited(incoming(clone)) == [("Ana", *SMOKING)]


def test_a_merge_by_someone_else_is_no_baseline(mine, clone):
    anas = edit(mine, ANA, SMOKING)
    edit(clone, MIA, FERRY)
    clone.become(BEN)
    clone.git("pull", "--no-rebase")
    clone.become(MIA)
    assert baseline(outgoing(clone)) == anas
    assert credited(outgoing(clone)) == [("Mia", *FERRY)]


@pytest.mark.parametrize("merges", [["ana", "ben"], ["ben", "ana"], ["ana ben"]])
def test_three_authors_in_parallel(mine, merges):
    mine.git("switch", "-c", "ana")
    edit(mine, ANA, SMOKING)
    mine.git("switch", "-c", "ben", "main")
    bens = edit(mine, BEN, PROPERTY)
    mine.git("switch", "main")
    edit(mine, MIA, FERRY)
    for branches in merges:
        mine.git("merge", *branches.split())
    assert baseline(outgoing(mine)) == bens
    assert credited(outgoing(mine)) == [("Mia", *FERRY)]
    assert credited(incoming(mine)) == [("Ana", *SMOKING), ("Ben", *PROPERTY)]


@pytest.mark.parametrize("mine_is_newer", [False, True])
def test_two_people_edit_different_lines_of_one_sentence(repo, mine_is_newer):
    lines = "Dogs must stay\non the lower deck\nduring the crossing\nand pay 5 euros.\n"
    repo.commit(MIA, {"paper.md": lines})
    repo.git("branch", "ana")
    turns = [("main", MIA, ("must", "may")), ("ana", ANA, ("5", "8"))]
    for branch, author, change in reversed(turns) if mine_is_newer else turns:
        repo.git("switch", branch)
        edit(repo, author, change)
    repo.git("switch", "main")
    repo.git("merge", "ana")

    def changed_words(report):
        [(author, old, new)] = credited(report)
        return author, set(old.split()) ^ set(new.split())

    assert changed_words(outgoing(repo)) == ("Mia", {"must", "may"})
    assert changed_words(incoming(repo)) == ("Ana", {"5", "8"})


def test_a_merge_owns_the_text_found_in_no_parent(mine, clone):
    edit(mine, ANA, SMOKING)
    edit(clone, MIA, FERRY)
    clone.become(BEN)
    clone.git("pull", "--no-rebase", "--no-commit")
    merge = edit(clone, BEN, DOGS)
    clone.become(MIA)
    assert baseline(outgoing(clone)) == merge
    assert credited(since(clone, "HEAD~2")) == [("Mia", *FERRY), ("Ben", *DOGS), ("Ana", *SMOKING)]


def test_during_a_merge_their_text_is_not_my_uncommitted_work(mine, clone):
    edit(mine, ANA, SMOKING)
    edit(clone, MIA, FERRY)
    clone.git("pull", "--no-rebase", "--no-commit")
    assert credited(outgoing(clone)) == [("Mia", *FERRY)]
    assert credited(incoming(clone)) == [("Ana", *SMOKING)]


@pytest.mark.parametrize("how", [("cherry-pick", "side"), ("rebase", "main", "side")])
def test_a_stopped_pick_is_credited_as_git_will_record_it(mine, how):
    mine.commit(MIA, {"notes.md": "We start in May.\n"})
    mine.git("switch", "--create", "side")
    mine.write("notes.md", "We start in June.\n")
    edit(mine, ANA, SMOKING)
    mine.git("switch", "main")
    mine.commit(MIA, {"notes.md": "We start in July.\n"})
    mine.git(*how, check=False)
    mine.git("checkout", "--ours", "notes.md")
    assert credited(outgoing(mine)) == []
    assert credited(incoming(mine)) == [("Ana", *SMOKING)]

    mine.git("commit", "--all", "--reuse-message=side")
    mine.replace("paper.md", *FERRY)
    assert credited(outgoing(mine)) == [("Mia", *FERRY)]


def test_conflict_markers_are_refused_and_a_resolution_is_mine(mine, clone):
    edit(mine, ANA, FERRY)
    edit(clone, MIA, ("nine", "eight"))
    clone.git("pull", "--no-rebase", check=False)
    [skipped] = outgoing(clone).skipped
    assert "conflict" in skipped.reason
    clone.git("checkout", "--theirs", "paper.md")
    clone.replace("paper.md", "ten", "noon")
    [(author, _, new)] = credited(outgoing(clone))
    assert (author, new) == ("Mia", "The ferry leaves at noon.")


def test_my_revert_is_outgoing_and_ends_the_incoming_revision(mine):
    edit(mine, ANA, SMOKING)
    mine.git("revert", "--no-edit", "HEAD")
    assert credited(outgoing(mine)) == [("Mia", *reversed(SMOKING))]
    assert credited(incoming(mine)) == []


def test_restoring_a_deleted_sentence_ends_the_incoming_revision(mine):
    edit(mine, ANA, (" Tickets are sold on board.", ""))
    assert credited(incoming(mine)) == [("Ana", "Tickets are sold on board.", "")]
    mine.git("revert", "--no-edit", "HEAD")
    assert credited(incoming(mine)) == []
    assert credited(outgoing(mine)) == [("Mia", "", "Tickets are sold on board.")]


@PULLS
def test_a_deletion_keeps_its_author_and_place_through_a_pull(mine, clone, how):
    edit(mine, ANA, (" Staff can help with heavy luggage.", ""))
    edit(clone, MIA, ("# Harbour rules\n", "# Harbour rules\n\nThese apply from May.\n"))
    clone.git("pull", how)
    [revision] = incoming(clone).files[0].revisions
    assert (revision.credit.author, revision.operation, revision.line) == ("Ana", "delete", 11)
    assert credited(outgoing(clone)) == [("Mia", "", "These apply from May.")]


def test_deleting_one_of_two_equal_sentences_outlasts_a_merge(mine):
    again = " The ferry leaves at nine."
    edit(mine, MIA, ("heavy luggage.", f"heavy luggage.{again}"))
    mine.git("switch", "-c", "topic")
    edit(mine, ANA, (again, ""))
    mine.git("switch", "main")
    edit(mine, MIA, DOGS)
    mine.git("merge", "--no-edit", "topic")
    for report in (incoming(mine), since(mine, "HEAD^")):
        assert credited(report) == [("Ana", again.strip(), "")]


def test_base_takes_the_merge_base(mine):
    mine.git("switch", "-c", "topic")
    edit(mine, BEN, FERRY)
    mine.git("switch", "main")
    edit(mine, ANA, SMOKING)
    assert credited(since(mine, "main", head="topic")) == [("Ben", *FERRY)]


def test_whoever_changed_the_meaning_is_named_not_who_came_last(mine):
    negation = edit(mine, ANA, ("is allowed", "is not alowed"))
    edit(mine, BEN, ("alowed", "allowed"))
    edit(mine, BEN, (" at the stern", "\nat the stern"))
    for report in (incoming(mine), since(mine, "HEAD~3")):
        [revision] = report.files[0].revisions
        assert (revision.credit.author, revision.credit.commit) == ("Ana", negation)


def test_keeping_my_side_of_a_conflict_reverts_their_other_edits_as_mine(mine, clone):
    mine.replace("paper.md", *DOGS)
    anas = edit(mine, ANA, ("nine", "eight"))
    edit(clone, MIA, FERRY)
    clone.git("pull", "--no-rebase", check=False)
    clone.git("checkout", "--ours", "paper.md")
    expected = [("Mia", *FERRY), ("Mia", *DOGS[::-1])]
    assert credited(outgoing(clone)) == expected
    clone.commit()
    assert (baseline(outgoing(clone)), credited(outgoing(clone))) == (anas, expected)


def test_their_merge_that_drops_my_edit_is_incoming(mine, clone):
    edit(mine, MIA, DOGS)
    clone.become(ANA)
    edit(clone, ANA, FERRY)
    clone.git("pull", "--no-rebase", "--strategy=ours")
    mine.git("pull", "--ff-only", str(clone.root))
    assert credited(incoming(mine)) == [("Ana", *FERRY), ("Ana", *DOGS[::-1])]


@pytest.mark.parametrize(
    "broken", [PAPER.encode("latin-1"), f"<<<<<<< ours\nA.\n=======\nB.\n>>>>>>> theirs\n{PAPER}"]
)
def test_an_unreadable_version_between_two_good_ones_is_stepped_over(mine, broken):
    edit(mine, BEN, FERRY)
    mine.commit(ANA, {"paper.md": broken})
    mine.commit(ANA, {"paper.md": PAPER.replace(*FERRY).replace(*DOGS)})
    expected = [("Ben", *FERRY), ("Ana", *DOGS)]
    assert credited(incoming(mine)) == credited(since(mine, "HEAD~3")) == expected


def test_a_pull_request_two_commits_deep_holds_both_ends(mine, tmp_path):
    mine.git("switch", "-c", "topic")
    edit(mine, BEN, FERRY)
    mine.git("switch", "main")
    edit(mine, ANA, DOGS)
    mine.git("merge", "topic")
    shallow = mine.clone(tmp_path / "shallow", "--depth=2")
    assert credited(since(shallow, "HEAD^")) == [(None, *FERRY)]

import json

import pytest

from revlsp.errors import RevlspError
from revlsp.review.reviewer import Reviewer
from tests.repos import ANA, BEN, MIA
from tests.review.story import (
    DOGS,
    FERRY,
    PAPER,
    SMOKING,
    credited,
    edit,
    incoming,
    models,
    outgoing,
    revisions,
)


def mark(repo, items):
    Reviewer.open(repo.root).mark_read(items)


def test_several_commits_to_a_sentence_are_one_revision(mine):
    edit(mine, ANA, FERRY)
    edit(mine, ANA, ("ten", "eleven"))
    edit(mine, ANA, DOGS)
    edit(mine, ANA, DOGS[::-1])
    assert credited(incoming(mine)) == [("Ana", FERRY[0], "The ferry leaves at eleven.")]


def test_a_newcomer_has_nothing_unread_until_the_next_pull(theirs):
    edit(theirs, BEN, FERRY)
    assert credited(incoming(theirs)) == []
    edit(theirs, BEN, DOGS)
    assert credited(incoming(theirs)) == [("Ben", *DOGS)]


def test_my_commit_to_another_file_counts_when_i_have_none_to_this(theirs):
    edit(theirs, BEN, FERRY)
    theirs.commit(MIA, {"code.py": "pass\n"})
    edit(theirs, BEN, DOGS)
    assert credited(incoming(theirs)) == [("Ben", *DOGS)]


def test_an_unread_change_outlasts_my_turn_and_their_next(mine):
    edit(mine, ANA, SMOKING)
    assert credited(incoming(mine)) == [("Ana", *SMOKING)]
    edit(mine, MIA, FERRY)
    edit(mine, BEN, DOGS)
    assert credited(incoming(mine)) == [("Ben", *DOGS), ("Ana", *SMOKING)]


def test_it_is_located_in_todays_text_and_ends_when_i_change_it(mine):
    edit(mine, ANA, SMOKING)
    source = PAPER.replace(*SMOKING)
    rewrapped = "Read this first.\n\n" + source.replace("not allowed", "not\nallowed")
    [revision] = revisions(incoming(mine, buffers={"paper.md": rewrapped}))
    assert (revision.line, revision.end_line) == (9, 10)
    assert credited(incoming(mine, buffers={"paper.md": source.replace("stern", "bow")})) == []


def test_a_mark_survives_nearby_edits_and_lapses_at_the_next_change(mine):
    edit(mine, ANA, FERRY)
    edit(mine, ANA, DOGS)
    mark(mine, revisions(incoming(mine))[:1])
    edit(mine, MIA, ("on board", "ashore"))
    assert credited(incoming(mine)) == [("Ana", *DOGS)]
    edit(mine, BEN, FERRY[::-1])
    assert credited(incoming(mine)) == [("Ben", *FERRY[::-1]), ("Ana", *DOGS)]


def test_marking_a_file_covers_what_is_there_now_and_can_be_cleared(mine):
    edit(mine, ANA, FERRY)
    mark(mine, incoming(mine).files)
    edit(mine, ANA, DOGS)
    assert credited(incoming(mine)) == [("Ana", *DOGS)]
    Reviewer.open(mine.root).clear_marks(["paper.md"])
    assert credited(incoming(mine)) == [("Ana", *FERRY), ("Ana", *DOGS)]


def test_a_mark_on_my_own_revision_survives_its_commit(theirs):
    theirs.replace("paper.md", *DOGS)
    mark(theirs, revisions(outgoing(theirs)))
    theirs.commit()
    assert credited(outgoing(theirs)) == []
    theirs.replace("paper.md", "may stay", "never stay")
    assert len(credited(outgoing(theirs))) == 1


def test_a_mark_survives_a_rename_and_is_shared_by_worktrees(mine, tmp_path):
    edit(mine, ANA, FERRY)
    mark(mine, revisions(incoming(mine)))
    mine.git("mv", "paper.md", "rules.md")
    edit(mine, BEN, DOGS, path="rules.md")
    mine.git("worktree", "add", "--detach", str(tmp_path / "linked"))
    report = Reviewer.open(tmp_path / "linked").incoming((), models())
    assert credited(report) == [("Ben", *DOGS)]
    assert mine.git("status", "--porcelain") == ""


def test_their_new_file_is_one_notice_and_later_edits_to_it_show(mine):
    mine.commit(ANA, {"new.md": "The pier closes in winter. Parking costs 4 euros.\n"})
    file = incoming(mine).files[0]
    assert (file.path, file.notice, file.revisions) == ("new.md", "new file by Ana", ())
    edit(mine, BEN, ("4 euros", "6 euros"), path="new.md")
    assert credited(incoming(mine)) == [("Ben", "Parking costs 4 euros.", "Parking costs 6 euros.")]
    mark(mine, incoming(mine).files)
    assert incoming(mine).files[0].notice is None


def test_a_long_lived_reviewer_sees_commits_and_marks_after_a_refresh(mine):
    reviewer = Reviewer.open(mine.root)
    assert credited(reviewer.incoming((), models())) == []
    reviewer.refresh()
    assert not reviewer.refresh()
    edit(mine, ANA, FERRY)
    assert reviewer.refresh()
    mark(mine, revisions(reviewer.incoming((), models())))
    assert reviewer.refresh()
    assert credited(reviewer.incoming((), models())) == []


@pytest.mark.parametrize(
    ("stored", "message"),
    [("{broken", "Repair it"), (json.dumps({"version": 2, "content": {}}), "newer revlsp")],
)
def test_marks_that_cannot_be_read_are_never_overwritten(mine, stored, message):
    edit(mine, ANA, FERRY)
    found = revisions(incoming(mine))
    file = mine.write(".git/revlsp/read.json", stored)
    with pytest.raises(RevlspError, match=message):
        mark(mine, found)
    assert file.read_text() == stored


def test_a_full_disk_loses_no_mark(mine, monkeypatch):
    edit(mine, ANA, FERRY)
    edit(mine, ANA, DOGS)
    first, second = revisions(incoming(mine))
    mark(mine, [first])

    def full(descriptor):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch, pytest.raises(RevlspError, match="No space left"):
        patch.setattr("os.fsync", full)
        mark(mine, [second])
    assert credited(incoming(mine)) == [("Ana", *DOGS)]
    mark(mine, [second])
    assert credited(incoming(mine)) == []

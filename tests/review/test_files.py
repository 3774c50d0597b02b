"""Renames, copies, moves and passages."""

import pytest

from revlsp.review.reviewer import Reviewer
from tests.repos import ANA, BEN, MIA
from tests.review.story import (
    DOGS,
    FERRY,
    PAPER,
    SMOKING,
    baseline,
    credited,
    edit,
    incoming,
    models,
    outgoing,
    revisions,
    since,
)

TAIL = PAPER[PAPER.index("The café") :]


def outline(report):
    return [
        (file.path, one.operation, one.verdict.type, one.moved_from)
        for file in report.files
        for one in file.revisions
    ]


@pytest.mark.parametrize("stage", ["working tree", "index", "commit"])
def test_a_rename_with_a_rewrap_keeps_its_baseline(theirs, stage):
    start = theirs.git("rev-parse", "HEAD")
    (theirs.root / "paper.md").unlink()
    theirs.write("rules.md", PAPER.replace(*SMOKING).replace(". ", ".\n"))
    if stage != "working tree":
        theirs.git("add", "-A")
    if stage == "commit":
        theirs.commit()
    report = outgoing(theirs)
    assert (report.files[0].path, baseline(report)) == ("rules.md", start)
    assert credited(report) == credited(since(theirs, start)) == [("Mia", *SMOKING)]


def test_a_one_sentence_file_is_followed_through_a_rename_and_an_edit(repo):
    repo.commit(ANA, {"draft.md": "It is safe.\n"})
    (repo.root / "draft.md").unlink()
    repo.commit(MIA, {"paper.md": "It is not safe.\n"})
    assert credited(outgoing(repo)) == [("Mia", "It is safe.", "It is not safe.")]


def test_their_rename_is_no_baseline_and_merges_with_my_edit(theirs, tmp_path):
    start = theirs.git("rev-parse", "HEAD")
    clone = theirs.clone(tmp_path / "clone")
    theirs.git("mv", "paper.md", "rules.md")
    theirs.commit(BEN)
    edit(clone, MIA, FERRY)
    clone.git("pull", "--no-rebase")
    assert baseline(outgoing(clone)) == start
    assert credited(outgoing(clone)) == [("Mia", *FERRY)]


@pytest.mark.parametrize("committed", [False, True])
def test_a_copy_is_compared_with_its_original(theirs, committed):
    theirs.write("second.md", PAPER.replace(*DOGS))
    if committed:
        theirs.commit()
    assert credited(outgoing(theirs)) == [("Mia", *DOGS)]


@pytest.mark.parametrize("target", ["", "# Other matters\n\nAsk at the desk for a map.\n\n"])
def test_text_moved_to_another_file_is_one_move_and_its_edit_is_found(mine, target):
    if target:
        mine.commit(MIA, {"other.md": target})
    mine.replace("paper.md", TAIL, "")
    mine.commit(ANA, {"other.md": target + TAIL.replace(*SMOKING)})
    expected = [
        ("other.md", "move", "formal", "paper.md"),
        ("other.md", "edit", "macro", "paper.md"),
    ]
    assert outline(since(mine, "HEAD^", head="HEAD")) == expected
    assert outline(incoming(mine)) == expected
    assert outline(outgoing(mine, "Ana")) == expected


def test_an_edit_keeps_its_author_when_someone_else_moves_it(mine):
    edit(mine, ANA, SMOKING)
    tail = TAIL.replace(*SMOKING)
    mine.replace("paper.md", tail, "")
    mine.commit(BEN, {"other.md": tail})
    edits = [one for one in revisions(incoming(mine)) if one.operation == "edit"]
    assert [(one.credit.author, one.new_source) for one in edits] == [("Ana", SMOKING[1])]


def test_a_move_within_a_file_is_formal(theirs):
    dogs = "Dogs must stay on the lower deck. Bicycles travel free of charge.\n\n"
    theirs.write("paper.md", PAPER.replace(dogs, "") + "\n" + dogs)
    assert outline(outgoing(theirs)) == [("paper.md", "move", "formal", None)]


def test_a_passage_is_one_revision_for_each_author(mine):
    first = "Life jackets lie under the seats.\n\nDrills are held monthly."
    mine.commit(ANA, {"paper.md": f"{PAPER}\n{first}\n"})
    mine.commit(BEN, {"paper.md": f"{PAPER}\n{first} Children need an adult.\n"})
    assert credited(incoming(mine)) == [("Ana", "", first), ("Ben", "", "Children need an adult.")]


def test_a_deleted_file_is_one_revision(mine):
    (mine.root / "paper.md").unlink()
    mine.commit(ANA)
    expected = [("paper.md", "delete", "macro", None)]
    assert outline(incoming(mine)) == outline(since(mine, "HEAD^")) == expected
    assert outline(outgoing(mine, "Ana")) == expected


def test_a_split_that_i_then_edit_is_not_shown_as_lost_detail(repo):
    repo.commit(MIA, {"paper.md": "The ferry leaves at nine, and tickets are sold on board.\n"})
    edit(repo, ANA, (", and tickets", ". Tickets"))
    assert len(credited(incoming(repo))) == 1
    repo.replace("paper.md", "on board", "on the pier")
    assert credited(incoming(repo)) == []


def test_staged_leaves_out_what_is_not(theirs):
    edit(theirs, MIA, SMOKING)
    theirs.replace("paper.md", *FERRY)
    theirs.git("add", "paper.md")
    theirs.replace("paper.md", *DOGS)
    assert credited(since(theirs, None, staged=True)) == [("Mia", *FERRY)]


def test_a_muted_region_is_not_marked(theirs):
    muted = PAPER.replace("Dogs", "<!-- revlsp: off -->\n\nDogs")
    muted = muted.replace("The café", "<!-- revlsp: on -->\n\nThe café")
    theirs.write("paper.md", muted.replace(*DOGS).replace(*SMOKING))
    assert credited(outgoing(theirs)) == [("Mia", *SMOKING)]


def test_overriding_is_told_by_who_wrote_the_sentence(mine):
    edit(mine, ANA, SMOKING)
    edit(mine, ANA, DOGS)
    typed = PAPER.replace(*FERRY).replace(*DOGS)
    found = revisions(outgoing(mine, buffers={"paper.md": typed}))
    assert [(one.new_source, one.overrides) for one in found] == [
        (FERRY[1], False),
        (SMOKING[0], True),
    ]


def test_a_sentences_history_crosses_renames(mine):
    edit(mine, ANA, FERRY)
    edit(mine, BEN, DOGS)
    mine.git("mv", "paper.md", "rules.md")
    edit(mine, BEN, ("ten", "eleven"), path="rules.md")
    source = (mine.root / "rules.md").read_text().replace("eleven", "noon")
    reviewer = Reviewer.open(mine.root)
    past = reviewer.sentence_history("rules.md", source, source.index("noon"), models())
    assert [(one.credit.author, one.new_source.split()[-1]) for one in past] == [
        ("Mia", "noon."),
        ("Ben", "eleven."),
        ("Ana", "ten."),
        ("Mia", "nine."),
    ]
    anas = reviewer.last_commit_by("Ana", "rules.md")
    assert reviewer.source_at(anas, "rules.md") == PAPER.replace(*FERRY)


DOGS_PARAGRAPH = "Dogs must stay on the lower deck. Bicycles travel free of charge.\n\n"
NOTES = "Ask at the desk for a map. The crew speaks Danish and English.\n\n"


def test_my_edit_in_text_that_i_moved_to_a_file_of_my_own_is_shown_where_it_stood(theirs):
    theirs.commit(MIA, {"notes.md": NOTES})
    theirs.replace("paper.md", DOGS_PARAGRAPH, "")
    theirs.write("notes.md", NOTES + DOGS_PARAGRAPH.replace(*DOGS))
    assert [one.moved_from for one in revisions(outgoing(theirs))] == ["paper.md"] * 2
    theirs.commit()
    [revision] = revisions(outgoing(theirs))
    assert (revision.old_source, revision.new_source, revision.moved_to) == (*DOGS, "notes.md")


@pytest.mark.parametrize("mover", [MIA, BEN])
def test_an_unread_edit_outlasts_a_move_to_a_file_that_i_have_read(mine, mover):
    edit(mine, ANA, DOGS)
    mine.commit(MIA, {"notes.md": NOTES})
    paragraph = DOGS_PARAGRAPH.replace(*DOGS)
    mine.replace("paper.md", paragraph, "")
    mine.commit(mover, {"notes.md": NOTES + paragraph})
    edits = [one for one in revisions(incoming(mine)) if one.operation == "edit"]
    assert [(one.credit.author, one.new_source) for one in edits] == [("Ana", DOGS[1])]


def test_a_file_that_is_deleted_and_uploaded_again_keeps_its_history(mine):
    edit(mine, ANA, FERRY)
    (mine.root / "paper.md").unlink()
    mine.commit(ANA)
    mine.commit(BEN, {"paper.md": PAPER.replace(*FERRY).replace(*DOGS)})
    expected = [("Ana", *FERRY), ("Ben", *DOGS)]
    assert credited(incoming(mine)) == credited(since(mine, "HEAD~3")) == expected


def test_their_deletion_of_a_file_that_i_wrote_after_my_start(mine):
    assert credited(incoming(mine)) == []
    mine.commit(MIA, {"notes.md": NOTES})
    (mine.root / "notes.md").unlink()
    mine.commit(ANA)
    assert credited(incoming(mine)) == [("Ana", NOTES.strip(), "")]


def test_equal_sentences_are_credited_to_whoever_deleted_each(repo):
    text = "# Pets\n\nThis is required.\n\nCats need a basket.\n\n# Cars\n\nThis is required.\n"
    repo.commit(MIA, {"paper.md": text})
    edit(repo, ANA, ("Pets\n\nThis is required.", "Pets"))
    edit(repo, BEN, ("Cars\n\nThis is required.", "Cars"))
    assert [author for author, _, _ in credited(since(repo, "HEAD~2"))] == ["Ana", "Ben"]


def test_a_named_file_is_followed_through_a_rename(repo):
    repo.commit(ANA, {"old.txt": PAPER})
    repo.git("mv", "old.txt", "new.txt")
    repo.replace("new.txt", *DOGS)
    for name in ("old.txt", "new.txt"):
        assert credited(Reviewer.open(repo.root).outgoing([name], models())) == [("Mia", *DOGS)]

import pytest

from revlsp.errors import RevlspError
from revlsp.history.git import Git
from revlsp.history.mining import mine_git
from revlsp.settings import Settings
from revlsp_models import corpus
from revlsp_models.datasets import histories
from tests.repos import ANA, BEN, BOT

BREAD = "Bread rises faster in a warm kitchen."
FERRY = "The ferry leaves the harbour at dawn."
LATE_FERRY = "The ferry leaves the harbour at noon."
GEESE = "Wild geese cross the valley every autumn."
PIANO = "Nobody has tuned that piano for years."
GUIDE = f"# Travel\n\n{BREAD} {FERRY} {GEESE}\n"


def mine(repo, **options):
    return list(mine_git(Git(repo.root), **options))


def changes(repo, **options):
    return [(example.before, example.after) for example in mine(repo, **options)]


def test_an_edit_comes_with_its_commit_and_its_place(repo):
    repo.commit(ANA, {"guide.md": GUIDE})
    repo.replace("guide.md", "dawn", "noon")
    commit = repo.commit(BEN, message="Correct the timetable\n\nIt changed in May.")

    [edit] = mine(repo)
    assert (edit.before, edit.after, edit.operation) == (FERRY, LATE_FERRY, "edit")
    assert (edit.author, edit.address, edit.bot) == ("Ben", "ben@example.org", False)
    assert edit.comment == "Correct the timetable\n\nIt changed in May."
    assert edit.time.timestamp() == int(repo.git("log", "-1", "--format=%at"))
    assert (edit.commit, edit.path, edit.section) == (commit, "guide.md", "Travel")
    assert GUIDE[edit.old[0].start : edit.old[0].end] == FERRY
    assert [sentence.wording.text for sentence in edit.untouched] == [GEESE]


def test_newest_commit_first_and_each_in_document_order(repo):
    repo.commit(ANA, {"guide.md": GUIDE})
    repo.commit(BEN, {"guide.md": f"# Travel\n\n{LATE_FERRY} {GEESE}\n"})
    repo.commit(BOT, {"guide.md": f"# Travel\n\n{LATE_FERRY} {GEESE} {PIANO}\n"})

    assert changes(repo) == [("", PIANO), (BREAD, ""), (FERRY, LATE_FERRY)]
    assert [(one.edits_in_commit, one.bot) for one in mine(repo)] == [(1, True), *[(2, False)] * 2]
    assert changes(repo, limit=1) == [("", PIANO)]
    assert changes(repo, commits={repo.git("rev-parse", "HEAD^")}) == changes(repo)[1:]
    assert changes(repo, limit=1, author=lambda name, _: name == "Ben") == changes(repo)[1:]


def test_wrapping_copying_and_moving_are_no_examples(repo):
    repo.commit(ANA, {"guide.md": GUIDE, "notes.md": PIANO})
    repo.commit(BEN, {"guide.md": GUIDE.replace(". ", ".\r\n")})
    repo.commit(BEN, {"copy/guide.md": GUIDE})
    repo.commit(BEN, {"guide.md": f"# Travel\n\n{GEESE} {FERRY}", "notes.md": f"{PIANO} {BREAD}"})
    assert changes(repo) == []


def test_an_edit_is_found_across_a_rename_and_once_across_a_merge(repo):
    repo.commit(ANA, {"guide.md": GUIDE.replace(". ", ".\n")})
    repo.git("switch", "-qc", "side")
    repo.git("mv", "guide.md", "好 guide.md")
    repo.replace("好 guide.md", "dawn", "noon")
    repo.commit(BEN)
    repo.git("switch", "-q", "main")
    repo.git("merge", "-q", "--no-ff", "side")
    assert [(one.path, one.after) for one in mine(repo)] == [("好 guide.md", LATE_FERRY)]


def test_only_readable_prose_that_the_settings_cover_is_mined(repo):
    paths = ("guide.md", "old/guide.md", "guide.py", "broken.md")
    repo.commit(ANA, dict.fromkeys(paths, FERRY))
    repo.commit(BEN, dict.fromkeys(paths, LATE_FERRY) | {"broken.md": b"\xff\0"})
    assert [one.path for one in mine(repo, settings=Settings(exclude=("old",)))] == ["guide.md"]


def test_a_repository_without_commits_is_an_error(repo):
    with pytest.raises(RevlspError, match="HEAD"):
        mine(repo)


def test_the_corpus_gives_examples_back_and_credits_a_copied_edit_to_its_first_author(
    repo, tmp_path
):
    repo.commit(ANA, {"guide.md": GUIDE, "print/guide.md": GUIDE})
    repo.commit(BEN, {"guide.md": GUIDE.replace("dawn", "noon")})
    repo.commit(ANA, {"print/guide.md": GUIDE.replace("dawn", "noon") + PIANO})
    repo.git("bundle", "create", str(tmp_path / "guide.bundle"), "--all")
    out = tmp_path / "mined"

    arguments = ["--histories", str(tmp_path), "--only", "guide", "--out", str(out)]
    corpus.main(arguments, standalone_mode=False)

    assert corpus.names(out) == ["guide"]
    stored = corpus.read(out, "guide")
    assert [(one.old, one.new, one.time) for one in stored] == [
        (one.old, one.new, one.time) for one in mine(repo)
    ]
    edits = corpus.read(out, "guide", edits_only=True)
    assert [(one.author, one.repeat, len(one.untouched)) for one in edits] == [
        ("Ana", True, 0),
        ("Ben", False, 1),
    ]
    assert corpus.read(out, "guide", largest_commit=1) == edits[1:]


def test_a_wrong_folder_is_named(tmp_path):
    with pytest.raises(RevlspError, match=r"revlsp_models\.corpus"):
        corpus.read(tmp_path, "guide")
    with pytest.raises(RevlspError, match="none of the histories"):
        next(histories(tmp_path))

"""Files and repositories as writers really have them."""

import unicodedata

import pytest

from revlsp.errors import RevlspError
from revlsp.review.reviewer import Reviewer
from tests.repos import ANA, MIA, Repo
from tests.review.story import (
    DOGS,
    FERRY,
    PAPER,
    credited,
    edit,
    incoming,
    models,
    outgoing,
    since,
)

SAVED = {
    "byte-order mark": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "mixed line ends": lambda text: text.replace("\n", "\r\n", 3),
    "no final newline": str.rstrip,
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text),
    "no-break spaces": lambda text: text.replace("30 days", "30\u00a0days"),
}


@pytest.mark.parametrize("form", SAVED)
def test_how_a_file_is_saved_makes_no_revision(theirs, form):
    theirs.write("paper.md", SAVED[form](PAPER.replace(*FERRY)))
    assert credited(outgoing(theirs)) == [("Mia", *FERRY)]


@pytest.mark.parametrize(
    "path", ["PAPER.MD", "my thèse/a b.md", "-rf.md", ":(glob)*.md", "a\tb.md"]
)
def test_any_path_is_read(repo, path):
    repo.commit(ANA, {path: PAPER})
    edit(repo, MIA, FERRY, path)
    assert credited(outgoing(repo)) == credited(since(repo, "HEAD^")) == [("Mia", *FERRY)]


@pytest.mark.parametrize(
    ("content", "cause"), [(PAPER.encode("latin-1"), "UTF-8"), (b"GIF89a\0\0", "binary")]
)
def test_an_unreadable_file_is_skipped_and_the_others_are_checked(theirs, content, cause):
    theirs.write("bad.md", content)
    theirs.replace("paper.md", *FERRY)
    report = outgoing(theirs)
    assert [(one.path, cause in one.reason) for one in report.skipped] == [("bad.md", True)]
    assert [one.new_source for one in report.files[0].revisions] == [FERRY[1]]


def test_working_tree_encoding(repo):
    attributes = "*.md working-tree-encoding=UTF-16\n"
    repo.commit(ANA, {".gitattributes": attributes, "paper.md": PAPER.encode("utf-16")})
    repo.write("paper.md", PAPER.replace(*FERRY).encode("utf-16"))
    assert credited(outgoing(repo)) == [("Mia", *FERRY)]


def test_filters(repo):
    for direction in ("clean", "smudge"):
        repo.git("config", f"filter.rot.{direction}", "tr a-z n-za-m")
    repo.commit(ANA, {".gitattributes": "*.md filter=rot\n", "paper.md": PAPER})
    edit(repo, MIA, FERRY)
    assert credited(outgoing(repo)) == [("Mia", *FERRY)]


def test_sha256_and_a_detached_head(tmp_path):
    repo = Repo.create(tmp_path / "repo", "--object-format=sha256")
    repo.write("paper.md", PAPER)
    repo.git("add", "-A")
    assert since(repo, None, staged=True).files[0].is_new
    repo.commit(ANA)
    repo.git("switch", "--detach")
    edit(repo, MIA, FERRY)
    assert credited(outgoing(repo)) == [("Mia", *FERRY)]


def test_unusual_git_settings(mine):
    edit(mine, ANA, DOGS)
    for name, value in {
        "color.ui": "always",
        "color.grep": "always",
        "core.pager": "false",
        "core.abbrev": "4",
        "diff.external": "false",
        "diff.renames": "copies",
        "format.pretty": "oneline",
        "grep.patternType": "perl",
        "i18n.logOutputEncoding": "UTF-16",
        "log.showSignature": "true",
        "log.showRoot": "false",
    }.items():
        mine.git("config", name, value)
    mine.write("copy.md", PAPER.replace(*DOGS).replace(*FERRY))
    assert credited(outgoing(mine)) == [("Mia", *FERRY)]
    assert ("Ana", *DOGS) in credited(incoming(mine))


def test_a_review_takes_no_lock_and_writes_no_index(theirs):
    theirs.replace("paper.md", *FERRY)
    theirs.write(".git/index.lock", "")
    index = (theirs.root / ".git/index").read_bytes()
    assert credited(outgoing(theirs)) == [("Mia", *FERRY)]
    assert (theirs.root / ".git/index").read_bytes() == index


def test_links_are_not_followed_out_of_the_repository(theirs, tmp_path):
    (tmp_path / "private.md").write_text("The safe's code is 1234.\n")
    (theirs.root / "link.md").symlink_to(tmp_path / "private.md")
    assert [file.path for file in outgoing(theirs).files] == ["paper.md"]
    theirs.commit()
    assert [file.path for file in outgoing(theirs).files] == ["paper.md"]


def test_a_sparse_checkout_deletes_nothing(theirs):
    theirs.commit(ANA, {"far/away.md": "Nobody deleted this.\n"})
    theirs.git("sparse-checkout", "set", "near")
    assert not (theirs.root / "far").exists()
    assert credited(outgoing(theirs)) == []


def test_a_partial_clone_fetches_what_it_needs(theirs, tmp_path):
    edit(theirs, MIA, FERRY)
    theirs.git("config", "uploadpack.allowFilter", "true")
    clone = theirs.clone(tmp_path / "clone", "--filter=blob:none")
    assert credited(outgoing(clone)) == [("Mia", *FERRY)]


def test_a_shallow_clone_is_checked_only_where_it_holds_the_baseline(mine, tmp_path):
    first = mine.git("rev-parse", "HEAD")
    edit(mine, MIA, ("summer", "spring"))
    edit(mine, ANA, DOGS)
    edit(mine, MIA, FERRY)
    assert credited(outgoing(mine.clone(tmp_path / "deep", "--depth=3"))) == [("Mia", *FERRY)]
    shallow = mine.clone(tmp_path / "shallow", "--depth=1")
    [skipped] = outgoing(shallow).skipped
    assert "git fetch --unshallow" in skipped.reason
    with pytest.raises(RevlspError, match="git fetch --unshallow"):
        since(shallow, first)


def test_a_rebase_in_progress(theirs):
    edit(theirs, MIA, FERRY)
    edit(theirs, MIA, DOGS)
    theirs.git("rebase", "--exec", "false", "HEAD~2", check=False)
    assert credited(outgoing(theirs)) == [("Mia", *FERRY)]


def test_text_files_are_read_only_when_named_or_included(repo):
    repo.commit(ANA, {"notes.txt": PAPER, "code.py": "a = 1\n", "old/paper.md": PAPER})
    for path in ("notes.txt", "old/paper.md"):
        repo.replace(path, *FERRY)

    def checked(*paths):
        return [file.path for file in Reviewer.open(repo.root).outgoing(paths, models()).files]

    assert checked() == ["old/paper.md"]
    assert checked("notes.txt", "code.py") == ["notes.txt"]
    repo.write(".revlsp.toml", 'include = ["*.txt"]\nexclude = ["old"]\n')
    assert checked() == ["notes.txt"]

from urllib.parse import quote

from revlsp.lsp.locations import discover
from tests.repos import Repo


def test_vs_codes_commit_box_names_its_repository(tmp_path):
    repo = Repo.create(tmp_path / "R&D + notes")
    query = quote(f"rootUri={quote(repo.root.as_uri(), safe='')}")
    assert discover(f"vscode-scm:git/scm0/input?{query}").root == repo.root


def test_a_commit_message_belongs_to_the_worktree_that_commits(repo, tmp_path):
    repo.commit()
    linked = tmp_path / "linked"
    repo.git("worktree", "add", "-q", str(linked))
    for folder, root in ((".git", repo.root), (".git/worktrees/linked", linked)):
        assert discover((repo.root / folder / "COMMIT_EDITMSG").as_uri()).root == root

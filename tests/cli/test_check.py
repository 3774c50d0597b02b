"""The commands as a user runs them, with the real model process and a scripted model."""

import json

import pytest
from click.testing import CliRunner

from revlsp.cli.main import main
from tests.repos import ANA, BEN, MIA
from tests.review.story import DOGS, FERRY, PAPER, SMOKING, edit
from tests.scripted import ScriptedProcess

CONTRADICTS = 'def answer(item): return {"forward": [0, 0, 1], "backward": [0, 0, 1]}'
REWORDING = ("Staff can help with heavy luggage.", "Staff can complain about heavy luggage.")


@pytest.fixture(autouse=True)
def process(tmp_path, monkeypatch):
    with ScriptedProcess(tmp_path, monkeypatch) as process:
        process.script("entailment", CONTRADICTS)
        yield process


@pytest.fixture
def paper(repo, monkeypatch):
    repo.commit(MIA, {"paper.md": PAPER})
    monkeypatch.chdir(repo.root)
    return repo


def revlsp(*arguments, **environment):
    return CliRunner().invoke(main, arguments, env=environment, catch_exceptions=False)


def found(*arguments, **environment):
    report = json.loads(revlsp(*arguments, "--format=json", **environment).stdout)
    return [(one["author"], one["new"]) for file in report["files"] for one in file["revisions"]]


def test_json_keeps_its_contract(paper):
    anas = edit(paper, ANA, FERRY)
    paper.replace("paper.md", *SMOKING)
    result = revlsp("check", "--format=json")
    report = json.loads(result.stdout)
    [file] = report["files"]
    [revision] = file["revisions"]
    assert (result.exit_code, report["version"], report["skipped"]) == (1, 1, [])
    assert (file["path"], file["view"]) == ("paper.md", "outgoing")
    assert file["baseline"] == {"commit": anas, "author": "Ana", "reason": "last co-author commit"}
    assert 0.5 < revision.pop("confidence") <= 1
    assert revision.pop("intent")
    assert revision == {
        "operation": "edit",
        "type": "macro",
        "reason": "negation added",
        "old": SMOKING[0],
        "new": SMOKING[1],
        "line": 7,
        "end_line": 7,
        "author": "Mia",
        "commit": None,
        "moved_from": None,
        "moved_to": None,
    }


def test_text_puts_the_most_significant_first_and_names_the_baseline(paper):
    edit(paper, ANA, DOGS)
    paper.replace("paper.md", "at nine.", "at nine!")
    paper.replace("paper.md", *SMOKING)
    lines = revlsp("check", "--min-type=formal").stdout.splitlines()
    assert lines[0].startswith("paper.md:7: macro negation added (Mia, uncommitted")
    assert "{+not" in lines[1]
    assert lines[3].startswith("paper.md:3: formal")
    assert lines[6].startswith("paper.md: 1 macro, 1 minor since Ana's commit")
    assert lines[6].endswith("(last co-author commit)")


@pytest.mark.parametrize(("fail_on", "status"), [("macro", 0), ("micro", 1), ("never", 0)])
def test_fail_on(paper, fail_on, status):
    paper.replace("paper.md", "Dogs must", "## Animals\n\nDogs must")
    assert revlsp("check", "--fail-on", fail_on).exit_code == status


def test_after_a_pull_check_points_to_the_incoming_view_until_it_is_read(paper):
    edit(paper, ANA, FERRY)
    edit(paper, ANA, DOGS)
    result = revlsp("check")
    assert (result.exit_code, "revlsp check --incoming" in result.stdout) == (0, True)
    assert revlsp("read", "paper.md:3").stdout == "Marked 1 revision as read.\n"
    assert found("check", "--incoming") == [("Ana", DOGS[1])]
    revlsp("read")
    assert "--incoming" not in revlsp("check").stdout
    revlsp("read", "--clear")
    assert len(found("check", "--incoming")) == 2


def test_read_minor_leaves_changes_of_meaning(paper):
    edit(paper, ANA, ("at nine.", "at nine!"))
    edit(paper, ANA, DOGS)
    revlsp("read", "--minor")
    assert found("check", "--incoming", "--min-type=formal") == [("Ana", DOGS[1])]


def test_a_repeated_check_starts_no_model_process(paper, process):
    paper.replace("paper.md", *REWORDING)
    first = revlsp("check").stdout
    process.kill()
    assert revlsp("check").stdout == first
    assert (len(process.started()), len(process.asked("entailment"))) == (1, 1)


def test_paths_count_from_the_current_folder_and_into_nested_repositories(paper, monkeypatch):
    nested = paper.clone(paper.root / "docs" / "nested")
    nested.replace("paper.md", *DOGS)
    paper.replace("paper.md", *FERRY)
    monkeypatch.chdir(paper.root / "docs")
    assert found("check", "../paper.md", "nested") == [("Mia", FERRY[1]), ("Mia", DOGS[1])]
    report = json.loads(revlsp("check", "../paper.md", "nested", "--format=json").stdout)
    assert [file["path"] for file in report["files"]] == ["paper.md", "docs/nested/paper.md"]
    assert revlsp("check").stdout.startswith("../paper.md:3: macro")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["check", "--base", "nowhere"], "Unknown revision 'nowhere'"),
        (["check", "--head=--output=x"], "Unknown revision"),
        (["check", "missing.md"], "no file or folder missing.md"),
        (["check", "--incoming", "--base", "HEAD"], "leave out --base"),
        (["check", "--base", ""], "cannot be empty"),
        (["read", "paper.md:3"], "No unread revision"),
    ],
)
def test_bad_input_gives_one_message_and_status_2(paper, arguments, message):
    result = revlsp(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_outside_a_repository(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = revlsp("check")
    assert (result.exit_code, "revlsp diff OLD NEW" in result.stderr) == (2, True)


def test_a_skipped_file_gives_2_even_beside_findings(paper):
    paper.write("old.md", "Café".encode("cp1252"))
    paper.replace("paper.md", *SMOKING)
    result = revlsp("check")
    assert (result.exit_code, "negation added" in result.stdout) == (2, True)
    assert "Skipped old.md" in result.stderr


def test_a_model_that_dies_leaves_the_pair_unjudged_and_never_clean(paper, process):
    process.script("entailment", "def answer(item): os._exit(1)")
    paper.replace("paper.md", *REWORDING)
    result = revlsp("check", "--format=json", "--fail-on=never")
    [revision] = json.loads(result.stdout)["files"][0]["revisions"]
    assert (result.exit_code, revision["type"]) == (2, None)
    assert result.stderr.count("Error:") == 1


def test_users_text_cannot_steer_the_terminal(paper):
    paper.replace("paper.md", "is allowed", "is not \x1b]0;title\x07allowed")
    paper.commit("Eve\x1b[2J <eve@example.org>")
    output = CliRunner().invoke(main, ["check", "--base=HEAD^"], color=True).stdout
    assert "Eve" in output
    assert not any(sequence in output for sequence in ("\x1b]", "\x07", "\x1b[2J"))


def test_a_pull_requests_merge_commit_in_ci(paper, tmp_path, monkeypatch):
    paper.git("switch", "-c", "topic")
    edit(paper, BEN, FERRY)
    paper.git("switch", "main")
    edit(paper, ANA, DOGS)
    runner = paper.clone(tmp_path / "runner", user="GitHub <noreply@github.com>")
    runner.git("switch", "--detach")
    runner.git("merge", "--no-ff", "origin/topic")
    monkeypatch.chdir(runner.root)
    assert found("check", CI="true", GITHUB_BASE_REF="main") == [("Ben", FERRY[1])]
    assert found("check", CI="true", CI_MERGE_REQUEST_TARGET_BRANCH_NAME="main") == [
        ("Ben", FERRY[1])
    ]


def test_a_push_in_ci(paper, tmp_path):
    before = edit(paper, ANA, DOGS)
    edit(paper, BEN, FERRY)
    event = tmp_path / "event.json"
    event.write_text(json.dumps({"before": before}))
    assert found("check", CI="true", GITHUB_EVENT_PATH=str(event)) == [("Ben", FERRY[1])]
    assert found("check", CI="true", CI_COMMIT_BEFORE_SHA=before) == [("Ben", FERRY[1])]
    result = revlsp("check", CI="true", CI_COMMIT_BEFORE_SHA="0" * 40)
    assert (result.exit_code, "Pass --base" in result.stderr) == (2, True)


def test_diff_needs_no_git_and_reads_a_backup_like_its_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "paper.bak").write_text(PAPER + "<!-- It is new. -->\n")
    (tmp_path / "paper.md").write_text(PAPER.replace(*SMOKING))
    assert found("diff", "paper.bak", "paper.md") == [(None, SMOKING[1])]
    (tmp_path / "paper.bak").write_bytes(b"\0\1")
    assert revlsp("diff", "paper.bak", "paper.md").exit_code == 2


def test_one_replacement_made_all_over_is_shown_once(paper):
    rules = [f"{who} must show a ticket." for who in ("Adults", "Pupils", "Drivers", "Crews")]
    paper.commit(ANA, {"paper.md": "\n".join(rules)})
    paper.replace("paper.md", "must", "may")
    output = revlsp("check").stdout
    assert output.count("must → may") == 1
    assert "The same at paper.md:2, paper.md:3, paper.md:4" in output


def test_a_repeated_check_is_remembered_until_any_input_changes(paper, monkeypatch):
    edit(paper, ANA, DOGS)
    paper.replace("paper.md", *FERRY)
    first = revlsp("check")
    with monkeypatch.context() as patch:
        patch.delattr("revlsp.cli.request.Request")
        again = revlsp("check")
    assert (again.stdout, again.exit_code) == (first.stdout, 1)

    outputs = [first.stdout]
    for change in (
        lambda: paper.replace("paper.md", "at ten", "at six"),
        lambda: paper.write("new.md", "The pier is closed.\n"),
        lambda: revlsp("read"),
        lambda: paper.commit(),
        lambda: paper.write(".revlsp.toml", 'exclude = ["paper.md"]'),
        lambda: paper.become(ANA),
    ):
        change()
        outputs.append(revlsp("check").stdout)
    assert len(set(outputs)) == len(outputs)


def test_a_github_log_gets_no_workflow_command(paper):
    paper.commit(ANA, {"paper.md": "::error::It is ##[error] safe.\n"})
    paper.replace("paper.md", "is", "is not")
    output = revlsp("check", GITHUB_ACTIONS="true").stdout
    assert "error::It is" in output
    assert "::error" not in output and "##[" not in output


def test_a_fault_of_our_own_is_not_taken_for_findings(paper, monkeypatch):
    monkeypatch.setattr("revlsp.cli.request.Request", None)
    assert revlsp("check").exit_code == 2

"""What is shown, how loudly, and how it follows git and the settings."""

import re

import pytest

from tests.lsp.editor import until
from tests.repos import ANA, BEN, MIA

pytestmark = pytest.mark.asyncio(loop_scope="module")

MINE = "The valve is open. Water flows down the pipe. The tank fills by noon.\n"
PULLED = "The valve is not open. Water flows slowly down the pipe. The tank fills by noon!\n"
UNREAD = [
    ("macro", "Warning", "The valve is not open."),
    ("micro", "Hint", "Water flows slowly down the pipe."),
]


@pytest.fixture
def paper(repo):
    repo.commit(MIA, {"a.md": MINE})
    repo.commit(ANA, {"a.md": PULLED}, "Close the valve")
    return repo.root / "a.md"


async def test_incoming_revisions_say_who_and_what_it_said_before(editor, paper, repo):
    document = await editor.reviewed(paper)
    assert document.marks == UNREAD
    first = document.diagnostics[0]
    assert first.source == "revlsp"
    assert first.message == "Ana: negation added. Before: “The valve is open.”"
    hover = await document.hover("not open")
    for part in ("**Macro**: negation added", "is **not** open", "Ana's commit", "Close the valve"):
        assert part in hover
    assert repo.git("rev-parse", "--short=7", "HEAD") in hover
    assert await document.lenses() == ["Unread, by Ana: 1 macro, 1 micro, 1 minor"]


async def test_a_long_sentence_is_quoted_where_it_changed(editor, repo):
    long = f"It says {'this and that, ' * 12}so the valve is open {'on and on ' * 12}today.\n"
    repo.commit(ANA, {"a.md": long})
    document = await editor.reviewed(
        repo.root / "a.md", text=long.replace("is open", "is not open")
    )
    quotation = document.diagnostics[0].message.partition("Before: ")[2]
    assert quotation.startswith("“…and that, so the valve is open on and") and quotation.endswith(
        "…”"
    )


async def test_only_overriding_a_co_author_turns_my_text_yellow(editor, repo):
    repo.commit(MIA, {"a.md": "My pump is loud.\n"})
    repo.commit(ANA, {"a.md": "My pump is loud.\n\nHer valve is open.\n"})
    editor.configure(views=["outgoing"])
    document = await editor.reviewed(repo.root / "a.md")
    [lens] = await document.lenses()
    assert re.fullmatch(r"Since Ana's commit on \d+ June 2025: no revisions", lens)
    document.replace("is loud", "is not loud")
    document.replace("is open.", "is not open.\n\nFive wholly new words follow. Then more come.")
    assert await document.settled() == [
        ("macro", "Information", "My pump is not loud."),
        ("macro", "Warning", "Her valve is not open."),
        ("macro", "Information", "Five wholly new words"),
    ]
    document.save(repo.root / "a.md")
    repo.commit()
    await until(lambda: {severity for _, severity, _ in document.marks} == {"Information"})


async def test_a_half_typed_sentence_gets_no_mark_until_the_pause(editor, repo):
    repo.commit(ANA, {"a.md": "It is safe.\n"})
    document = await editor.reviewed(repo.root / "a.md")
    editor.configure(pause=600)
    document.replace("safe.", "safe. Never trust the")
    other = await editor.reviewed(repo.write("b.md", "A round trip.\n"))
    assert other.marks and [published.version for published in document.published] == [1]
    editor.configure(pause=0)
    document.replace("trust the", "trust the gauge.")
    assert await document.settled() == [("macro", "Information", "Never trust the gauge.")]


async def test_a_pull_and_a_checkout_update_an_open_document(editor, repo, tmp_path):
    repo.commit(MIA, {"a.md": MINE})
    clone = repo.clone(tmp_path / "clone")
    document = await editor.reviewed(clone.root / "a.md")
    repo.commit(ANA, {"a.md": PULLED})
    clone.git("pull", "-q")
    document.reload(clone.root / "a.md")
    await document.shows(UNREAD)
    assert (clone.root.as_uri(), None) in editor.changes
    clone.git("checkout", "-q", "HEAD~")
    document.reload(clone.root / "a.md")
    await document.shows([])


async def test_settings_apply_without_a_restart(editor, paper, repo):
    document = await editor.reviewed(paper)
    editor.configure(severity={"warning": "error", "micro": "off", "minor": "hint"})
    await document.shows(
        [("macro", "Error", UNREAD[0][2]), ("formal", "Hint", "The tank fills by noon!")]
    )
    editor.configure(exclude=["*.md"])
    await document.shows([])
    editor.configure()
    await document.shows(UNREAD)
    repo.write(".revlsp.toml", 'views = ["outgoing"]\n')
    await document.shows([])


async def test_a_bad_setting_is_named_and_changes_nothing(editor, paper):
    document = await editor.reviewed(paper)
    editor.configure(severity={"macro": "loud"})
    [message] = await until(lambda: editor.messages)
    assert "severity.macro must be one of" in message
    assert document.marks == UNREAD


async def test_a_broken_settings_file_is_reported_until_it_is_mended(editor, paper, repo):
    document = await editor.reviewed(paper)
    repo.write(".revlsp.toml", "views = [")
    [message] = await until(lambda: editor.messages)
    assert ".revlsp.toml" in message
    await until(lambda: document.status.state == "skipped")
    repo.write(".revlsp.toml", "")
    await document.shows(UNREAD)
    assert editor.messages == [message]


async def test_a_new_file_gets_one_notice(editor, repo):
    repo.commit(ANA, {"a.md": MINE})
    text = "\n\n".join(f"Gauge {number} reads well." for number in range(2000))
    document = await editor.reviewed(repo.root / "unsaved" / "b.md", text=text)
    assert [code for code, _, _ in document.marks] == ["notice"]
    assert "New file, 2000 sentences" in document.diagnostics[0].message


async def test_comments_switch_the_marks_off_and_on(editor, paper):
    document = await editor.reviewed(paper)
    document.replace(
        "The valve is not open. ",
        "<!-- revlsp: off -->\n\nThe valve is not open.\n\n<!-- revlsp: on -->\n\n",
    )
    assert await document.settled() == UNREAD[1:]


async def test_a_file_that_cannot_be_read_says_so(editor, paper):
    document = await editor.reviewed(paper, text="word " * 800_000)
    [skipped] = document.diagnostics
    assert skipped.code == "skipped" and skipped.message.startswith("Not checked: ")
    assert document.status.state == "skipped"
    document.reload(paper)
    assert await document.settled() == UNREAD


async def test_a_passage_that_moves_between_open_files_is_no_deletion(editor, repo):
    moving = "The heron waits in the shallows for a careless fish."
    repo.commit(ANA, {"a.md": f"{MINE}\n{moving}\n", "b.md": "Birds live here.\n"})
    source, target = [await editor.reviewed(repo.root / name) for name in ("a.md", "b.md")]
    source.replace(moving, "")
    assert await source.settled() == [("macro", "Warning", "")]
    target.replace("here.", f"here.\n\n{moving}")
    assert await target.settled() == []
    await source.shows([])


async def test_a_co_authors_words_stay_text_in_a_hover(editor, repo):
    repo.commit(MIA, {"a.md": "Press the key now.\n"})
    hostile = "Never press [the](command:quit) <b>key</b> now at https://example.org.\n"
    repo.commit("*Eve* <eve@example.org>", {"a.md": hostile}, "![x](https://example.org/x.png)")
    hover = await (await editor.reviewed(repo.root / "a.md")).hover("press")
    for live in ("[the](", "<b>", "![x]", "https://", "*Eve*"):
        assert live not in hover
    assert r"\*Eve\*" in hover


async def test_a_file_is_reviewed_in_the_innermost_repository_of_its_real_path(
    editor, repo, tmp_path
):
    inner = repo.create(repo.root / "inner")
    inner.commit(MIA, {"a.md": MINE})
    inner.commit(BEN, {"a.md": PULLED})
    link = tmp_path / "link.md"
    link.symlink_to(inner.root / "a.md")
    for file in (inner.root / "a.md", link):
        document = await editor.reviewed(file)
        assert document.marks == UNREAD
        assert document.diagnostics[0].message.startswith("Ben: ")


async def test_files_outside_a_repository_get_one_message(editor, repo, tmp_path):
    files = [tmp_path / folder / "a.md" for folder in ("one", "two")]
    first, _ = [await editor.reviewed(file, text=MINE) for file in files]
    [message] = editor.messages
    assert "outside a git repository" in message
    assert await first.lenses() == [message]
    repo.create(files[0].parent).commit(ANA, {"a.md": MINE})
    first.replace("is open", "is not open")
    assert await first.settled() == UNREAD[:1]


async def test_other_files_are_left_alone(editor, repo):
    repo.commit(ANA, {"notes.txt": MINE})
    text = await editor.reviewed(repo.root / "notes.txt", text=PULLED, language="plaintext")
    untitled = await editor.reviewed(None, text=PULLED, uri="untitled:Untitled-1")
    for document in (text, untitled):
        assert (document.status.state, document.published, await document.lenses()) == (
            "off",
            [],
            [],
        )
    assert editor.messages == []
    editor.configure(include=["*.txt"])
    await text.shows(UNREAD)

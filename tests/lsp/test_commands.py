"""Accepting, restoring, comparing and listing."""

import subprocess
import sys

import pytest
from pygls.exceptions import JsonRpcException

from tests.lsp.editor import Document, started, until
from tests.repos import ANA, BEN, MIA

pytestmark = pytest.mark.asyncio(loop_scope="module")

MINE = "Fees apply. Refunds take a week. Call us today.\n"
PULLED = "Fees may apply. Refunds never take a week. Call us today!\n"
FEES, REFUNDS = "Fees may apply.", "Refunds never take a week."


@pytest.fixture
def terms(repo):
    repo.commit(MIA, {"a.md": MINE})
    repo.commit(ANA, {"a.md": PULLED})
    return repo.root / "a.md"


def marked(document):
    return [text for _, _, text in document.marks]


def revlsp(repo, *arguments):
    command = [sys.executable, "-m", "revlsp", *arguments]
    return subprocess.run(command, cwd=repo.root, capture_output=True, text=True).stdout


async def test_a_read_mark_lasts_until_its_sentence_changes_again(editors, terms, repo):
    document = await (await editors("utf-16")).reviewed(terms)
    await document.act(FEES, "Mark as read")
    await until(lambda: marked(document) == [REFUNDS])
    document.close()
    repo.commit(MIA, {"a.md": f"Read these terms.\n\n{PULLED}"})
    assert "may" not in revlsp(repo, "check", "--incoming")

    document = await (await editors("utf-8")).reviewed(terms)
    assert marked(document) == ["Read these terms.", REFUNDS]
    repo.commit(ANA, {"a.md": terms.read_text().replace(FEES, "No fees apply.")})
    document.reload(terms)
    await until(lambda: marked(document) == ["No fees apply.", REFUNDS])


async def test_my_own_revision_can_be_marked_read_too(editor, repo):
    repo.commit(ANA, {"a.md": MINE})
    document = await editor.reviewed(repo.root / "a.md", text=MINE.replace("Fees apply.", FEES))
    await document.act(FEES, "Mark as read")
    await document.shows([])
    document.replace(FEES, "No fees apply.")
    await document.settled()
    assert marked(document) == ["No fees apply."]


async def test_marking_the_minor_ones_then_the_file_then_clearing(editor, terms):
    document = await editor.reviewed(terms)
    assert await document.act(FEES, "Mark all minor revisions read (1)") == {"marked": 1}
    await until(lambda: document.status.counts.minor == 0)
    assert marked(document) == [FEES, REFUNDS]
    assert await document.act(FEES, "Mark the file read") == {"marked": 2}
    await document.shows([])
    await editor.execute("revlsp.clearMarks", uri=document.uri)
    await until(lambda: marked(document) == [FEES, REFUNDS])


async def test_marks_set_on_the_command_line_reach_the_editor(editor, terms, repo):
    document = await editor.reviewed(terms)
    revlsp(repo, "read", "a.md")
    await document.shows([])


async def test_actions_follow_the_text_while_the_writer_types(editor, terms):
    document = await editor.reviewed(terms)
    editor.configure(pause=600)
    document.replace("Fees may", "🎉 Hello.\n\nFees may")
    assert "never" in await document.hover("take a week")
    await document.act("take a week", "Restore the earlier text")
    assert document.text == f"🎉 Hello.\n\n{FEES} Refunds take a week. Call us today!\n"


async def test_the_list_restores_a_passage_in_a_file_that_is_not_open(editor, repo):
    whole = "# Café 🎉\r\n\r\nSoup is hot.\r\n\r\nDogs wait outside.\r\n\r\nWe shut at ten.\r\n"
    repo.commit(MIA, {"menu é.md": f"\ufeff{whole}"})
    repo.replace("menu é.md", "Dogs wait outside.\r\n\r\n", "")
    repo.commit(ANA)
    [file] = (await editor.execute("revlsp.revisions", uri=repo.root.as_uri()))["files"]
    [revision] = file["revisions"]
    assert (file["path"], revision["operation"], revision["author"]) == (
        "menu é.md",
        "delete",
        "Ana",
    )

    older = await editor.execute("revlsp.baseline", uri=file["uri"], id=revision["id"])
    assert (older["text"], older["range"]["start"]["line"]) == (whole, 4)
    assert await editor.execute("revlsp.restore", uri=file["uri"], id=revision["id"]) == {
        "applied": True
    }
    loaded = Document(
        editor, file["uri"], (repo.root / "menu é.md").read_bytes().decode("utf-8-sig")
    )
    loaded.apply(editor.applied[0].edits)
    assert loaded.text == whole

    await editor.execute("revlsp.markRead", uri=file["uri"], ids=[revision["id"]])
    assert editor.changes[-1] == (file["root"], file["uri"])
    assert (await editor.execute("revlsp.revisions", uri=repo.root.as_uri()))["files"] == []
    with pytest.raises(JsonRpcException, match="That revision is gone"):
        await editor.execute("revlsp.restore", uri=file["uri"], id=revision["id"])


async def test_the_list_covers_every_folder_under_the_name_it_was_opened_by(
    model, terms, repo, tmp_path
):
    repo.write("latin.md", b"Caf\xe9.")
    (tmp_path / "linked").symlink_to(repo.root)
    nested = repo.create(tmp_path / "books" / "second")
    nested.commit(ANA, {"b.md": MINE})
    nested.write("b.md", PULLED)
    async with started(folders=[tmp_path / "linked", tmp_path / "books"]) as editor:
        listing = await editor.execute("revlsp.revisions")
    assert [(one["uri"], one["revisions"][0]["view"]) for one in listing["files"]] == [
        ((tmp_path / "linked" / "a.md").as_uri(), "incoming"),
        ((nested.root / "b.md").as_uri(), "outgoing"),
    ]
    [skipped] = listing["skipped"]
    assert skipped["path"] == "latin.md" and "not UTF-8" in skipped["reason"]


async def test_comparing_with_a_revision_or_a_person(editor, terms, repo):
    repo.commit(BEN, {"a.md": PULLED.replace("Call us", "Do not call us")})
    editor.configure(views=["outgoing"])
    document = await editor.reviewed(terms)
    choices = await editor.execute("revlsp.choices", uri=document.uri)
    assert choices["people"] == ["Ben", "Ana", "Mia"]

    await editor.execute("revlsp.compare", uri=document.uri, person="ana")
    await until(lambda: marked(document) == ["Do not call us today!"])
    assert document.diagnostics[0].message.startswith("Ben: ")
    assert (await editor.execute("revlsp.baseline", uri=document.uri))["text"] == PULLED
    await editor.execute("revlsp.compare", uri=document.uri, revision="HEAD~2")
    await until(lambda: len(document.marks) == 3)
    with pytest.raises(JsonRpcException, match="Unknown revision 'nowhere'"):
        await editor.execute("revlsp.compare", uri=document.uri, revision="nowhere")
    await editor.execute("revlsp.compare", uri=document.uri)
    await document.shows([])


async def test_a_sentences_history_lists_the_changes_of_meaning(editor, terms, repo):
    repo.commit(BEN, {"a.md": PULLED.replace("a week.", "a week!")})
    document = await editor.reviewed(terms)
    history = await document.act("never", "Show this sentence's history")
    assert [(one["author"], one["new"]) for one in history["revisions"]] == [
        ("Ana", REFUNDS),
        ("Mia", "Refunds take a week."),
    ]
    assert "negation added" in editor.messages[0]


async def test_the_lens_explains_the_baselines(editor, terms):
    document = await editor.reviewed(terms)
    await editor.execute("revlsp.explain", uri=document.uri)
    assert "(last co-author commit)" in editor.messages[0]


async def test_a_malformed_command_is_refused_by_name(editor):
    with pytest.raises(JsonRpcException, match="takes one object with uri, id"):
        await editor.execute("revlsp.restore", file="a.md")

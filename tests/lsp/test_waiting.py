"""The server stays useful while the model is slow, noisy or failing."""

import asyncio

import pytest

from tests.lsp.editor import until
from tests.repos import ANA, MIA

pytestmark = pytest.mark.asyncio(loop_scope="module")


def reached(model, word):
    return [item for item in model.asked("entailment") if word in item["new"]]


async def test_what_a_model_prints_does_not_reach_the_editor(editor, repo, model):
    repo.commit(ANA, {"a.md": "The crew rowed north at dawn.\n"})
    document = await editor.reviewed(repo.root / "a.md", text="The crew rowed inland at dawn.\n")
    assert "inland" in await document.hover("rowed")
    assert any("Loading 40%" in log.read_text() for log in model.cache.rglob("*.log"))


async def test_a_late_answer_is_never_published(editor, repo, model):
    repo.commit(ANA, {"a.md": "We agree on the plan.\n"})
    document = await editor.reviewed(repo.root / "a.md")
    document.replace("agree", "gatelate")
    await until(lambda: reached(model, "gatelate"))
    document.replace("gatelate", "agree")
    assert await document.settled() == []
    model.release("gatelate")
    document.replace("the plan", "the budget")
    await document.settled()
    document.close()
    await until(lambda: len(document.published) == 4)
    assert [(one.version, len(one.diagnostics)) for one in document.published] == [
        (1, 0),
        (3, 0),
        (4, 1),
        (4, 0),
    ]


async def test_no_request_waits_for_the_model(editor, repo, model):
    repo.commit(MIA, {"a.md": "The lock is shut. The canal runs east to the sea.\n"})
    repo.commit(ANA, {"a.md": "The lock is not shut. The canal runs east to the sea.\n"})
    document = await editor.reviewed(repo.root / "a.md")
    document.replace("east", "gatestuck")
    await until(lambda: document.status.state == "working")
    document.save(repo.root / "a.md")

    assert "negation added" in await document.hover("not shut")
    assert (await document.lenses())[-1] == "Judging revisions…"
    await document.act("not shut", "Mark as read")
    await document.shows([])
    assert document.status.state == "working"
    model.release("gatestuck")
    assert await document.settled() == [
        ("macro", "Information", "The canal runs gatestuck to the sea.")
    ]


async def test_one_edit_among_ten_thousand_sentences_sends_one_pair(editor, repo, model):
    text = "\n\n".join(f"Lamp {number} stands by the road." for number in range(10_000))
    repo.commit(ANA, {"a.md": text})
    document = await editor.reviewed(repo.root / "a.md")
    before = len(model.asked("entailment"))
    document.replace("Lamp 5000 stands", "Lamp 5000 gatelamp")
    await until(lambda: reached(model, "gatelamp"))
    assert await document.hover("Lamp 9999") is None
    model.release("gatelamp")
    assert await document.settled() == [("macro", "Warning", "Lamp 5000 gatelamp by the road.")]
    assert len(model.asked("entailment")) == before + 1


async def test_typing_goes_before_a_long_list_which_shows_progress(editor, repo, model):
    many = "\n\n".join(f"Ferry {number} leaves from the harbour." for number in range(1000))
    repo.commit(MIA, {"long.md": many, "a.md": "The bridge spans the river.\n"})
    repo.commit(ANA, {"long.md": many.replace("leaves", "dawdles")})
    document = await editor.reviewed(repo.root / "a.md")
    listing = asyncio.create_task(editor.execute("revlsp.revisions", uri=repo.root.as_uri()))
    await until(lambda: document.status.model.state == "answering")
    document.replace("spans", "blocks")
    assert await document.settled() == [("macro", "Information", "The bridge blocks the river.")]
    reports = editor.client.progress_reports
    await until(
        lambda: any(
            step.percentage is not None for steps in reports.values() for step in steps[:-1]
        )
    )
    assert not listing.done()
    model.release("hurry")
    assert len((await listing)["files"][0]["revisions"]) == 1000


async def test_unjudged_revisions_are_shown_once_and_judged_later(editor, repo, model):
    repo.commit(ANA, {"a.md": "The mast is tall and white. The sail is wide and new.\n"})
    text = "The mast is broken and white. The sail is broken and new.\n"
    document = await editor.reviewed(repo.root / "a.md", text=text)
    assert document.marks == [("unjudged", "Information", "The mast is broken and white.")]
    assert (
        "and 1 more could not be judged: The weights are damaged."
        in document.diagnostics[0].message
    )
    assert "The weights are damaged." in await document.hover("sail")
    model.release("mended")
    document.replace("\n", "\n\n")
    assert [code for code, _, _ in await document.settled()] == ["macro", "macro"]

import pytest
import pytest_asyncio

from tests.lsp.editor import started, until
from tests.repos import ANA, MIA

pytestmark = pytest.mark.asyncio(loop_scope="module")

TEXT = "We utilize oak for beams. They utilize pine. 🎉 All utilize nails.\n"


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def editor(model):
    async with started(settings={"suggestions": True}) as running:
        yield running


def hints(document):
    return [one.message for one in document.diagnostics if one.code == "suggestion"]


async def edited(editor, repo, text=TEXT):
    repo.commit(ANA, {"a.md": text})
    document = await editor.reviewed(repo.root / "a.md")
    document.replace("We utilize", "We use")
    await until(lambda: hints(document))
    return document


async def test_a_repeat_is_hinted_and_applies_everywhere_at_once(editor, repo):
    document = await edited(editor, repo)
    assert hints(document) == ["utilize → use: you made this change once"] * 2
    await document.act("They", "utilize → use in all 2 places")
    assert document.text == TEXT.replace("utilize", "use")


async def test_a_dismissed_suggestion_goes_and_the_others_stay(editor, repo):
    document = await edited(editor, repo)
    await document.act("They", "Dismiss utilize → use")
    await until(lambda: len(hints(document)) == 1)
    assert await document.actions("They") == {}


async def test_reading_asks_the_model_nothing_and_a_request_starts_at_the_cursor(
    editor, repo, model
):
    repo.commit(MIA, {"a.md": "Larks sing over the moor.\n\nHowever the larks fall silent.\n"})
    document = await editor.reviewed(repo.root / "a.md")

    def asked():
        sentences = ("".join(item["words"]) for item in model.asked("next_edit"))
        return [one.split()[0] for one in sentences if "arks" in one]

    assert asked() == []
    await document.actions("However")
    await until(lambda: len(asked()) == 2)
    assert asked() == ["However", "Larks"]
    await document.act("However", "However the → However, the: writers often make this edit")
    assert "However, the" in document.text


async def test_a_request_does_not_wait_for_a_slow_model(editor, repo, model):
    document = await edited(editor, repo, f"{TEXT}\nPatience is what we utilize most.\n")
    assert "utilize → use: you made this change once" in await document.actions("Patience")
    model.release("patience")


async def test_training_is_offered_once_there_is_enough_history(editor, repo):
    notes = "".join(f"Room {n} has a door that is painted green.\n\n" for n in range(45))
    repo.commit(ANA, {"notes.md": notes})
    repo.commit(MIA, {"notes.md": notes.replace("that is ", "")})
    document = await edited(editor, repo)
    await until(lambda: editor.offers)
    document.replace("They utilize", "They use")
    await until(lambda: len(hints(document)) == 1)
    [offer] = editor.offers
    assert "revlsp train" in offer.message

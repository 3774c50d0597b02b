import pytest

from tests.lsp.editor import started
from tests.repos import ANA, MIA


@pytest.mark.model
async def test_the_real_model_tells_a_change_of_meaning_from_a_rewording(repo):
    repo.commit(
        MIA, {"a.md": "The drug lowered blood pressure. We began the trial in the spring.\n"}
    )
    repo.commit(
        ANA, {"a.md": "The drug raised blood pressure. We started the trial in the spring.\n"}
    )
    async with started("utf-8") as editor:
        document = await editor.reviewed(repo.root / "a.md")
        assert document.marks == [("macro", "Warning", "The drug raised blood pressure.")]
        assert await document.lenses() == ["Unread, by Ana: 1 macro, 1 minor"]

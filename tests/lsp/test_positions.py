"""Columns, line ends and URIs, as each editor counts and spells them."""

import pytest
from lsprotocol import types

from tests.lsp.editor import started
from tests.repos import ANA

pytestmark = pytest.mark.asyncio(loop_scope="module")
in_both_encodings = pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])


def insertion(line, column, text):
    return types.TextEdit(types.Range(*[types.Position(line, column)] * 2), text)


@pytest.mark.parametrize(("encoding", "column"), [("utf-8", 12), ("utf-16", 6), ("utf-32", 5)])
async def test_columns_after_an_emoji(editors, repo, encoding, column):
    repo.commit(ANA, {"a.md": "🎉 好。 It is safe.\n"})
    document = await (await editors(encoding)).reviewed(repo.root / "a.md")
    document.replace("is safe", "is not safe")
    assert await document.settled() == [("macro", "Warning", "It is not safe.")]
    assert document.diagnostics[0].range.start == types.Position(0, column)


@pytest.mark.parametrize(("encoding", "column"), [("utf-8", 3), ("utf-16", 2)])
async def test_an_edit_after_an_accent_lands_where_it_was_typed(editors, repo, encoding, column):
    repo.commit(ANA, {"a.md": "née ici"})
    document = await (await editors(encoding)).reviewed(repo.root / "a.md", text="né ici")
    assert await document.hover("né")
    document.apply([insertion(0, column, "e")])
    await document.settled()
    assert await document.hover("née") is None


@in_both_encodings
@pytest.mark.parametrize("separator", ["\u2028", "\f", "\x85"])
async def test_only_the_editors_line_ends_end_a_line(editors, repo, encoding, separator):
    repo.commit(ANA, {"a.md": f"One{separator}two.\n\nSafe it is.\n"})
    document = await (await editors(encoding)).reviewed(repo.root / "a.md")
    document.apply([insertion(2, 0, "Not ")])
    assert await document.settled() == [("macro", "Warning", "Not Safe it is.")]


@in_both_encodings
async def test_a_byte_order_mark_and_crlf_in_git_are_no_revision(editors, repo, encoding):
    repo.commit(ANA, {"a.md": "\ufeffIt rains.\r\nWe stay.\r\n"})
    editor = await editors(encoding)
    document = await editor.reviewed(repo.root / "a.md", text="It rains.\nWe stay.\n")
    assert document.published[-1].diagnostics == ()
    assert document.status.counts == (0, 0, 0, 0)


@in_both_encodings
async def test_restoring_keeps_crlf(editors, repo, encoding):
    repo.commit(ANA, {"a.md": "Café 🎉 first.\n\nIt is\nsafe.\n"})
    editor = await editors(encoding)
    document = await editor.reviewed(
        repo.root / "a.md", text="Café 🎉 first.\r\n\r\nIt is not safe.\r\n"
    )
    await document.act("not safe", "Restore the earlier text")
    assert document.text == "Café 🎉 first.\r\n\r\nIt is\r\nsafe.\r\n"
    assert await document.settled() == []


async def test_two_spellings_of_a_windows_uri_are_one_document(model, repo):
    # Elsewhere than on Windows, a path with a drive is relative to the server's folder.
    repo.commit(ANA, {"c:/My Book/a.md": "It is safe.\n"})
    opened, asked = "file:///C%3A/My%20Book/a.md", "file:///c:/My%20Book/a.md"
    async with started(cwd=repo.root) as editor:
        document = await editor.reviewed(None, text="It is not safe.\n", uri=opened)
        assert [published.uri for published in document.published] == [opened]
        document.uri = asked
        assert "It is **not** safe." in await document.hover("not")

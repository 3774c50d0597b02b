import pytest
from lsprotocol import types

from tests.lsp.editor import started, until
from tests.messages.guide import NEGATION, TYPO, stage
from tests.scripted import ScriptedProcess

HELP = "\n# Please enter the commit message.\n"
SUBJECT = 'Say that the tap is not shut in winter in "Water"'


@pytest.fixture(scope="module", autouse=True)
def process(tmp_path_factory):
    with (
        pytest.MonkeyPatch.context() as patch,
        ScriptedProcess(tmp_path_factory.mktemp("model"), patch) as process,
    ):
        process.script("description", "def answer(item): return {'lines': []}")
        answer = "{'forward': [0, 0, 1], 'backward': [0, 0, 1]}"
        process.script("entailment", f"def answer(item): return {answer}")
        yield


async def test_commit_buffer_reads_the_index_that_git_named(guide, monkeypatch):
    monkeypatch.setenv("GIT_INDEX_FILE", str(guide.root / ".git/index.lock"))
    stage(guide, NEGATION)
    async with started(cwd=guide.root) as editor:
        buffer = editor.open(guide.write(".git/COMMIT_EDITMSG", HELP), language="gitcommit")
        offered = await buffer.completions()
        [item] = getattr(offered, "items", offered)
        assert item.label == SUBJECT
        assert item.text_edit.new_text.startswith(f'{SUBJECT}\n\nIn "Water"')

        await buffer.act("# Please", f"Write the message: {SUBJECT}")
        assert buffer.text == f"{item.text_edit.new_text}\n{HELP}"
        elsewhere = await buffer.completions(types.Position(2, 3))
        assert not getattr(elsewhere, "items", elsewhere)

        buffer.replace(item.text_edit.new_text, "Fix typo")
        await buffer.shows([("misdescribed", "Warning", "Fix typo")])
        assert "The tap is not shut in winter" in buffer.diagnostics[0].message
        await buffer.act("Fix typo", f"Replace the message with: {SUBJECT}")
        await until(lambda: not buffer.diagnostics)
        assert buffer.text == f"{item.text_edit.new_text}\n{HELP}"


async def test_command_takes_the_index_or_else_the_working_tree(guide):
    async def message(path=guide.root):
        return (await editor.execute("revlsp.commitMessage", uri=path.as_uri()))["message"]

    async with started() as editor:
        assert await message() is None
        guide.replace("guide.md", *TYPO)
        assert (await message()).startswith('Correct "recieve"')
        gits_own = guide.write(".git/COMMIT_EDITMSG", HELP)
        assert await editor.open(gits_own, language="gitcommit").actions("# Please") == {}
        assert await message(gits_own) is None
        guide.write("water.py", "print()\n")
        guide.git("add", "water.py")
        assert await message() is None

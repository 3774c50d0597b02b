"""Servers are slow to start, so most tests share one, and bring a repository of their own."""

from contextlib import AsyncExitStack

import pytest
import pytest_asyncio

from tests.lsp.editor import started
from tests.scripted import ScriptedProcess

# "slowly" adds a detail, and any other edit contradicts. Three words hold up or spoil the answer
# until the test releases it: one that starts with "gate", "dawdles" and "broken".
ENTAILMENT = """
import re

ENTAILS, NEUTRAL, CONTRADICTS = [0.99, 0.005, 0.005], [0.005, 0.99, 0.005], [0.005, 0.005, 0.99]

def on_load():
    os.write(1, b"Loading 40%")
    with open(FOLDER / "loads", "a") as loads:
        loads.write(".")

def answer(item):
    for gate in re.findall(r"gate[a-z]+", item["new"]):
        wait_for(gate)
    if "dawdles" in item["new"] and not (FOLDER / "hurry").exists():
        time.sleep(0.03)
    if "broken" in item["new"] and not (FOLDER / "mended").exists():
        from revlsp.errors import RevlspError
        raise RevlspError("The weights are damaged.")
    if "slowly" in item["new"]:
        return {"forward": NEUTRAL, "backward": ENTAILS}
    return {"forward": CONTRADICTS, "backward": CONTRADICTS}
"""


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    with (
        pytest.MonkeyPatch.context() as patch,
        ScriptedProcess(tmp_path_factory.mktemp("model"), patch) as process,
    ):
        process.script("entailment", ENTAILMENT)
        yield process


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def editors(model):
    """Return the shared editor for an encoding."""
    async with AsyncExitStack() as stack:
        running = {}

        async def get(encoding="utf-16"):
            if encoding not in running:
                running[encoding] = await stack.enter_async_context(started(encoding))
            running[encoding].reset()
            return running[encoding]

        yield get


@pytest_asyncio.fixture(loop_scope="module")
async def editor(editors):
    return await editors()

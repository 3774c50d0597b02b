import pytest

from tests.scripted import ScriptedProcess

# It wants a comma after "However", and makes a sentence with "Patience" wait.
NEXT_EDIT = """
def answer(item):
    if " Patience" in item["words"]:
        wait_for("patience")
    return {"changes": [[1, 1, ",", 0.9]] if item["words"][:2] == [" However", " the"] else []}
"""
ENTAILMENT = """
def answer(item):
    return {"forward": [0.99, 0.005, 0.005], "backward": [0.99, 0.005, 0.005]}
"""


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    with (
        pytest.MonkeyPatch.context() as patch,
        ScriptedProcess(tmp_path_factory.mktemp("model"), patch) as process,
    ):
        process.script("next_edit", NEXT_EDIT)
        process.script("entailment", ENTAILMENT)
        yield process

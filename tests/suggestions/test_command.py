import json

import pytest
from click.testing import CliRunner

from revlsp.cli.main import main
from tests.repos import ANA

pytestmark = pytest.mark.usefixtures("model")

TEXT = "🎉 We utilize oak for beams.\r\nThey utilize pine.\r\n\r\nHowever the mill stands idle.\r\n"


def suggest(*arguments):
    return CliRunner().invoke(main, ["suggest", *map(str, arguments)])


def listed(*arguments):
    return json.loads(suggest(*arguments, "--format", "json").stdout)["suggestions"]


@pytest.fixture
def file(repo):
    repo.commit(ANA, {"a.md": TEXT})
    return repo.write("a.md", TEXT.replace("utilize", "use", 1))


def test_json_gives_code_point_offsets(file):
    text = file.read_bytes().decode()
    found = listed(file)
    assert [one["source"] for one in found] == ["repeat", "model"]
    for one in reversed(found):
        text = text[: one["start"]] + one["replacement"] + text[one["end"] :]
    assert text == TEXT.replace("utilize", "use").replace("However", "However,")


def test_text_says_where_what_and_why(file):
    assert f"{file}:2:6: utilize → use: you made this change once [" in suggest(file).stdout


def test_dismissing_lasts_until_it_is_cleared(file):
    repeat, comma = listed(file)
    suggest(file, "--dismiss", repeat["id"])
    assert listed(file) == [comma]
    assert listed(file, "--clear-dismissed") == [repeat, comma]


def test_a_file_outside_git_gets_the_models_suggestions(tmp_path):
    (tmp_path / "a.md").write_text("However the mill stands idle.")
    assert [one["replacement"] for one in listed(tmp_path / "a.md")] == [","]


@pytest.mark.parametrize(
    ("name", "content", "options", "cause"),
    [
        ("a.py", b"x = 1", [], "not a prose file"),
        ("a.md", b"caf\xe9", [], "not UTF-8"),
        ("a.md", b"Fine.", ["--dismiss", "0123"], "has no suggestion 0123"),
    ],
)
def test_bad_input_names_its_cause(repo, name, content, options, cause):
    result = suggest(repo.write(name, content), *options)
    assert (result.exit_code, cause in result.stderr) == (2, True)

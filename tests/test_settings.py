import pytest

from revlsp.errors import RevlspError
from revlsp.settings import Settings


def test_the_own_file_comes_before_pyproject(tmp_path):
    (tmp_path / "pyproject.toml").write_text('[tool.revlsp]\nlatex.notes = ["aside"]\n')
    assert Settings.load(tmp_path).latex_notes == ("aside",)
    (tmp_path / ".revlsp.toml").write_text("\ufeffsuggestions = false\r\n", encoding="utf-8")
    assert Settings.load(tmp_path) == Settings(suggestions=False)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('model = "someone/else"', "unknown setting 'model'"),
        ('exclude = "drafts"', "exclude must be a list of strings"),
        ('suggestions = "no"', "true or false"),
        ('severity.micro = "loud"', "severity.micro must be one of error"),
        ('views = ["sideways"]', "one of outgoing, incoming"),
        ("exclude = [", "Cannot read the settings in .revlsp.toml"),
    ],
)
def test_a_bad_setting_is_named(tmp_path, content, message):
    (tmp_path / ".revlsp.toml").write_text(content)
    with pytest.raises(RevlspError, match=message):
        Settings.load(tmp_path)


@pytest.mark.parametrize(
    ("pattern", "path", "expected"),
    [
        ("CHANGELOG.md", "docs/CHANGELOG.md", True),
        ("drafts/", "book/drafts/one.md", True),
        ("/drafts", "book/drafts/one.md", False),
        ("drafts/**", "drafts/old/one.md", True),
        ("docs/*.md", "docs/one.md", True),
        ("*.tex", "one.md", False),
    ],
)
def test_patterns(pattern, path, expected):
    assert Settings(exclude=(pattern,)).excludes(path) is expected

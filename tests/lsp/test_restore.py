import pytest

from revlsp.lsp.buffer import with_line_ends_of
from revlsp.lsp.restore import restoration
from revlsp.review.files import compare
from tests.scripted import ScriptedModels

CATS, DOGS, OWLS = "Cats purr softly.", "Dogs bark at night.", "Owls hunt mice."
RAIN = "Rain fell on the harbour all week."

# Each pair differs by one passage, so that it serves as an addition and as a deletion.
PASSAGES = {
    "first sentence": ("a.md", f"{DOGS} {OWLS}\n", f"{CATS} {DOGS} {OWLS}\n"),
    "middle sentence": ("a.md", f"{CATS} {OWLS}\n", f"{CATS} {DOGS} {OWLS}\n"),
    "last sentence": ("a.md", f"{CATS}\n\n{OWLS}", f"{CATS}\n{DOGS}\n\n{OWLS}"),
    "paragraph": ("a.md", f"{CATS}\n\n{OWLS}\n", f"{CATS}\n\n{DOGS} {RAIN}\n\n{OWLS}\n"),
    "end of file": ("a.md", f"{CATS}\n", f"{CATS}\n\n{DOGS}\n"),
    "list item": ("a.md", f"- {CATS}\n- {OWLS}\n", f"- {CATS}\n- {DOGS}\n- {OWLS}\n"),
    "quotation": ("a.md", f"> {CATS}\n> {OWLS}\n", f"> {CATS}\n> {DOGS}\n> {OWLS}\n"),
    "section": ("a.md", f"{CATS}\n\n## Birds\n", f"{CATS}\n\n## Pets\n\n{DOGS}\n\n## Birds\n"),
    "table row": (
        "a.md",
        "| Pet | Sound |\n|--|--|\n| owl | hoot |\n",
        "| Pet | Sound |\n|--|--|\n| dog | bark |\n| owl | hoot |\n",
    ),
    "underlined heading": ("a.rst", f"{CATS}\n\n{OWLS}\n", f"{CATS}\n\nPets\n====\n\n{OWLS}\n"),
    "environment": (
        "a.tex",
        f"{CATS}\n\n{OWLS}\n",
        f"{CATS}\n\n\\begin{{remark}}\n{DOGS}\n\\end{{remark}}\n\n{OWLS}\n",
    ),
    "footnote": ("a.tex", "Cats purr softly.\n", f"Cats purr\\footnote{{{DOGS}}} softly.\n"),
}


def restored(path, old, new, operation):
    review = compare(old, new, path, ScriptedModels())
    [revision] = [one for one in review.revisions if one.operation == operation]
    edit = restoration(revision, review)
    return edit and new[: edit.start] + with_line_ends_of(new, edit.text) + new[edit.end :]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"], ids=["LF", "CRLF"])
@pytest.mark.parametrize(("path", "without", "whole"), PASSAGES.values(), ids=PASSAGES)
def test_a_lone_passage_is_restored_to_the_byte(path, without, whole, line_end):
    def saved(text):
        return text.replace("\n", line_end)

    assert restored(path, whole, saved(without), "delete") == saved(whole)
    assert restored(path, without, saved(whole), "add") == saved(without)


@pytest.mark.parametrize(
    ("path", "template", "space"),
    [
        ("a.md", f"{CATS} … {OWLS}", " "),
        ("a.md", f"- {CATS}\n- …\n- {OWLS}\n", "\n- "),
        ("a.tex", f"\\section{{Pets}}\n\n…\n\n{OWLS}\n", "\n\n"),
    ],
)
def test_either_half_of_a_replacement_can_be_undone(path, template, space):
    newer = space.join([RAIN, "Boats stayed in port.", "Nobody fished.", "Prices rose."])
    old, new = template.replace("…", DOGS), template.replace("…", newer)
    assert restored(path, old, new, "add") == template.replace(f"…{space}", "")
    assert restored(path, old, new, "delete") == template.replace("…", DOGS + space + newer)


def test_code_that_came_since_stays():
    old, code = f"{CATS}\n\n{DOGS}\n\n{OWLS}\n", "```\nmake\n```\n\n"
    assert restored("a.md", old, f"{CATS}\n\n{code}{OWLS}\n", "delete") == (
        f"{CATS}\n\n{code}{DOGS}\n\n{OWLS}\n"
    )


def test_an_edit_that_would_leave_a_brace_open_is_not_offered():
    old, new = f"{CATS} {DOGS}", f"\\emph{{Cats never purr softly. {DOGS}}}"
    review = compare(old, new, "a.tex", ScriptedModels())
    assert restoration(review.revisions[0], review) is None

import re

import pytest
from click.testing import CliRunner

from revlsp.cli.main import main
from revlsp.messages.habit import PastCommit, habit
from tests.messages.guide import GUIDE, NEGATION, REWORDING, TYPO, described, models, stage
from tests.scripted import ScriptedModels

COMPOST = GUIDE[GUIDE.index("## Compost") : GUIDE.index("## Sheds")]
BEES = "Hives need a licence from Natural England. Keep them far from the gate. Tell neighbours."


@pytest.mark.parametrize(
    ("change", "subject"),
    [
        (NEGATION, 'Say that the tap is not shut in winter in "Water"'),
        (("200 litres", "50 litres"), 'Change "200" to "50" in "Water"'),
        (TYPO, 'Correct "recieve" to "receive" in "Compost"'),
        (("the heap when", "the heap, when"), 'Add comma after "heap" in "Compost"'),
        (("March.", "March. It is free."), 'Add "It is free" to "Compost"'),
        ((" Paint it green or brown.", ""), 'Remove "Paint it green or brown" from "Sheds"'),
        (("paths.", f"paths. {BEES}"), 'Add a few sentences on Natural England to "Sheds"'),
        (("## Sheds", f"## Bees\n\n{BEES}\n\n## Sheds"), 'Add the section "Bees"'),
        ((COMPOST, ""), 'Remove the section "Compost"'),
        (("after use.\nEach", "after\nuse. Each"), "Rewrap guide.md"),
        (("\n", "\r\n"), "Change the line endings of guide.md"),
        (("1234", "4321"), 'Change "1234" to "4321" in "Sheds"'),
    ],
)
def test_subject_says_what_was_done_and_where(guide, change, subject):
    assert described(guide, change).subject == subject


def test_body_lists_changes_of_meaning_and_sums_up_the_rest(guide):
    guide.write("tools/water.py", "print()\n")
    assert str(described(guide, TYPO, REWORDING, ("200 litres", "50 litres"))) == (
        'Change "200" to "50" in "Water"\n'
        "\n"
        'In "Water" (guide.md):\n'
        '- Change "200" to "50": "Each plot may draw 50 litres a day"\n'
        "\n"
        "Also reword a sentence and fix spelling; add tools/water.py."
    )


def test_minor_edits_are_summed_up_and_then_named(guide):
    assert str(described(guide, TYPO, REWORDING)) == (
        'Reword a sentence and fix spelling in "Compost"\n'
        "\n"
        'Correct "recieve" to "receive" and change "begins" to "starts".'
    )


def test_many_changes_of_like_weight_name_their_sections(guide):
    changes = (
        ("north bay", "far corner"),
        ("green or", "dark"),
        ("Hoses", "Cables"),
        ("shed n", "pond n"),
    )
    assert described(guide, *changes).subject == 'Revise "Sheds", "Compost" and "Water"'


def test_sweep_is_named_once(guide):
    text = "".join(
        f"The {thing} is kept in the *old* barn.\n\n" for thing in ("rake", "hoe", "saw")
    )
    guide.commit(files={"tools.md": text})
    stage(guide, ("barn", "store"), path="tools.md")
    assert str(described(guide)) == 'Replace "barn" with "store" in tools.md'


def test_change_of_meaning_is_not_lost_in_a_sweep(guide):
    quotes = "".join(f'Ask for "{thing}" at the hut.\n\n' for thing in ("keys", "twine", "seeds"))
    guide.commit(files={"hut.md": quotes})
    guide.write("hut.md", re.sub(r'"(\w+)"', r"“\1”", quotes))
    message = described(guide, NEGATION)
    assert "not shut" in message.subject
    assert message.body.count("Replace straight quotes with curly quotes") == 1


def test_move_says_from_where_to_where(guide):
    sentence = "Hoses must be coiled after use."
    message = described(guide, (f" {sentence}", ""), ("paths.", f"paths. {sentence}"))
    assert message.subject == 'Move "Hoses must be coiled after use" from "Water" to "Sheds"'


def test_move_between_files_names_both(guide):
    guide.commit(files={"soil.md": "# Soil\n\nThe ground here is heavy clay.\n"})
    stage(guide, ("clay.\n", f"clay.\n\n{COMPOST}"), path="soil.md")
    message = described(guide, (COMPOST, ""))
    assert message.subject == 'Move the section "Compost" from guide.md to soil.md'


def test_rename_new_file_and_deletion(guide):
    guide.git("mv", "guide.md", "rules.md")
    assert str(described(guide)) == "Rename guide.md to rules.md"
    guide.commit()
    guide.write("bees.md", f"# Keeping bees\n\n{BEES}\n")
    assert described(guide).subject == 'Add "Keeping bees" (bees.md)'
    guide.commit()
    guide.git("rm", "bees.md")
    assert described(guide).subject == 'Remove "Keeping bees" (bees.md)'


def test_copy_is_a_new_file(guide):
    guide.write("old.md", GUIDE.replace(*NEGATION))
    assert described(guide).subject == 'Add "Allotment guide" (old.md)'


def test_file_split_off_is_a_move(guide):
    guide.write("compost.md", COMPOST)
    message = described(guide, (COMPOST, ""))
    assert message.subject == 'Move the section "Compost" from guide.md to compost.md'
    assert "- Add compost.md" in message.body


def test_first_commit(repo):
    repo.write("guide.md", GUIDE)
    assert described(repo).subject == 'Add "Allotment guide" (guide.md)'


def test_nothing_is_written_without_staged_prose(guide):
    guide.write("water.py", "print()\n")
    assert described(guide) is None


def test_unreadable_prose_is_still_mentioned(guide):
    guide.write("notes.md", "café".encode("latin-1"))
    assert "notes.md" in str(described(guide, TYPO))


def test_unjudged_edit_gets_its_words_and_no_type(guide):
    message = described(guide, ("north bay", "far corner"), using=ScriptedModels())
    assert message.subject == 'Change "north bay" to "far corner" in "Compost"'
    assert not re.search("reword|typo|spelling|correct", str(message), re.IGNORECASE)


def test_long_text_fits_and_no_line_reads_as_a_comment(guide):
    heading = "A very long heading " * 6
    guide.commit(files={"guide.md": f"# {heading}\n\nSee the board.\n"})
    message = described(guide, ("board.", "board. Plots \x1b[2J " + "#1 and " * 40 + "more."))
    assert len(message.subject) <= 72
    assert all(len(line) <= 72 and line[:1] != "#" for line in message.body.split("\n"))
    assert "\x1b" not in str(message)


def test_other_languages_are_quoted_and_never_sent_to_the_generator(guide):
    text = "# Wasser\n\nDer Hahn ist im Winter zu. Das Wasser ist für alle da, und es ist kalt.\n"
    guide.commit(files={"guide.md": text})
    using = models("Fix it")
    message = described(guide, ("Winter", "Sommer"), using=using)
    assert message.subject == 'Change "Winter" to "Sommer" in "Wasser"'
    assert using.asked("description") == []


def test_first_true_generated_line_becomes_the_subject(guide):
    using = models('Fix typo "Monday"', 'Fix typo "recieve"')
    message = described(guide, TYPO, using=using)
    assert (message.subject, message.is_generated) == ('Fix typo "recieve" in "Compost"', True)
    [item] = using.asked("description")
    assert all(part in item["prompt"] for part in ("word-smithing", "Compost", '"recieve"'))


def test_generator_cannot_call_a_change_of_meaning_a_typo(guide):
    message = described(guide, ("200 litres", "20 litres"), using=models('Fix typo "200"'))
    assert (message.subject, message.is_generated) == ('Change "200" to "20" in "Water"', False)


def test_message_follows_the_repository(guide):
    for subject in ("feat(pump): add a timer", "fix: stop the leak", "docs: explain the timer"):
        guide.commit(message=subject)
    assert described(guide, TYPO).subject == 'docs: correct "recieve" to "receive" in "Compost"'


@pytest.mark.parametrize(
    ("past", "subject"),
    [
        ({"Add a map": "map.md", "note: so": "map.md"}, "Add it"),
        ({"docs(plots): Add a map": "text/guide.md", "fix: Mend": "a.py"}, "docs(plots): Add it"),
        ({"rules: add a map": "text/guide.md", "pump: mend": "a.py"}, "rules: add it"),
        ({"map: add one": "text/map.md", "bees: add some": "text/bees.md"}, "guide: add it"),
        ({"art: add one": "art/map.md", "code: mend": "code/a.py"}, "text: add it"),
        ({"gh-12: Add one": "text/guide.md", "gh-13: Mend": "a.py"}, "Add it"),
    ],
)
def test_habit(past, subject):
    commits = [PastCommit(one, [path]) for one, path in past.items()]
    assert habit(commits, "text/guide.md").subject("Add it") == subject


def test_command_describes_the_index_or_commits(guide, monkeypatch):
    def describe(*options):
        result = CliRunner().invoke(main, ["describe", *options], catch_exceptions=False)
        return result.exit_code, result.stdout

    monkeypatch.chdir(guide.root)
    assert describe() == (0, "")
    stage(guide, ("paths.", f"paths.\n\n## Bees\n\n{BEES}"))
    guide.replace("guide.md", *NEGATION)
    status, staged = describe()
    assert (status, staged.split("\n")[0]) == (0, 'Add the section "Bees"')
    assert "tap" not in staged
    guide.git("commit", "-m", "More")
    assert describe("--head=HEAD") == describe("--base=HEAD^", "--head=HEAD") == (0, staged)
    assert describe("--base=nowhere") == describe("--head=HEAD^") == (2, "")

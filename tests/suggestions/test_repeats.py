import pytest

from revlsp.history.git import Git
from revlsp.settings import Settings
from revlsp.suggestions.suggestion import selected
from revlsp.suggestions.writer import Writer
from tests.repos import ANA, MIA
from tests.scripted import ScriptedModels

SAME = {"forward": [0.99, 0.005, 0.005], "backward": [0.99, 0.005, 0.005]}
OTHER = {"forward": [0.005, 0.005, 0.99], "backward": [0.005, 0.005, 0.99]}
TOPICS = ["The kiln cracked", "Bread went stale", "A ferry was late", "Our roof leaks", "Ink faded"]


def offers(repo, path="a.md", answer=SAME, writer=None):
    writer = writer or Writer(Git(repo.root), Settings())
    writer.study(seconds=60)
    document = writer.document(path, (repo.root / path).read_bytes())
    found = writer.repeats(path, document, ScriptedModels(entailment=lambda item: answer))
    return selected(found, writer.dismissed())


def after_repeats(repo, text, old, new, times=1, **options):
    repo.commit(ANA, {"a.md": text})
    text = text.replace(old, new, times)
    repo.write("a.md", text)
    for start, end, replacement in reversed([one.replacement for one in offers(repo, **options)]):
        text = text[:start] + replacement + text[end:]
    return text


def form_habit(repo, author, old="since", new="because", times=3):
    for topic in TOPICS[:times]:
        repo.commit(ANA, {"notes.md": f"{topic} {old} nobody took care of it.\n"})
        repo.commit(author, {"notes.md": f"{topic} {new} nobody took care of it.\n"})


@pytest.mark.parametrize(
    ("text", "old", "new", "expected"),
    [
        (
            "We utilize oak for beams. Utilize pine for floors. Both *utilize* nails.",
            "utilize",
            "use",
            "We use oak for beams. Use pine for floors. Both *use* nails.",
        ),
        (
            "We dry it in order to burn it. We split it in order\nto stack it.",
            "in order to",
            "to",
            "We dry it to burn it. We split it\nto stack it.",
        ),
        (
            "It split since it was wet. It stands since 1990. It has moved since I left. "
            "It burns since it is dry.",
            "since",
            "because",
            "It split because it was wet. It stands since 1990. It has moved since I left. "
            "It burns because it is dry.",
        ),
        (
            "Keep the auto in the shed. Wash the auto daily. Buy an auto in spring.",
            "auto",
            "car",
            "Keep the car in the shed. Wash the car daily. Buy an auto in spring.",
        ),
        (
            'We utilize oak. Call `utilize` on $utilize$ at <http://a.b/utilize> or "utilize".',
            "utilize",
            "use",
            'We use oak. Call `utilize` on $utilize$ at <http://a.b/utilize> or "utilize".',
        ),
    ],
)
def test_one_change_is_offered_wherever_else_it_fits(repo, text, old, new, expected):
    assert after_repeats(repo, text, old, new) == expected


@pytest.mark.parametrize(
    ("old", "new"),
    [("5", "6"), ("five", "5"), ("Paris", "Rome"), ("safe", "unsafe"), ("Monday", "Tuesday")],
)
@pytest.mark.parametrize("times", [1, 3])
def test_numbers_and_facts_are_never_repeated(repo, old, new, times):
    text = " ".join(f"{topic} on the {old} trip." for topic in TOPICS)
    assert after_repeats(repo, text, old, new, times).count(new) == times


@pytest.mark.parametrize(("times", "expected"), [(1, 1), (3, 5)])
def test_a_change_of_meaning_is_repeated_only_once_it_is_a_renaming(repo, times, expected):
    text = " ".join(f"{topic} during the task today." for topic in TOPICS)
    assert after_repeats(repo, text, "task", "voyage", times, answer=OTHER).count("voy") == expected


def test_one_changed_article_says_nothing_about_the_others(repo):
    text = "We sold the barn today. They mended the fence."
    assert after_repeats(repo, text, "the barn", "a barn").endswith("the fence.")


def test_changes_in_another_file_count(repo):
    other = " ".join(f"{topic} as we utilize it." for topic in TOPICS)
    repo.commit(ANA, {"a.md": "They utilize pine.", "b.md": other})
    repo.replace("b.md", "utilize", "use")
    assert [one.title for one in offers(repo)] == ["utilize → use"]


def test_a_file_that_git_does_not_know_is_compared_with_its_first_text(repo):
    repo.write("a.md", "We utilize oak for beams. They utilize pine.")
    writer = Writer(Git(repo.root), Settings())
    assert offers(repo, writer=writer) == []
    repo.replace("a.md", "We utilize", "We use")
    assert [one.title for one in offers(repo, writer=writer)] == ["utilize → use"]


def test_repeats_work_in_other_languages(repo):
    text = "Wir benutzen die Schaufel im Garten. Die Kinder benutzen den Eimer nicht so gern."
    assert after_repeats(repo, text, "benutzen", "verwenden").count("verwenden") == 2


def test_a_habit_says_how_often_it_was_made(repo):
    form_habit(repo, MIA)
    repo.commit(ANA, {"a.md": "The well ran dry since no rain fell.\n"})
    [offer] = offers(repo)
    assert f"{offer.title}: {offer.reason}" == "since → because: you made this change 3 times"


def test_a_past_renaming_is_no_habit(repo):
    form_habit(repo, MIA, "since", "although", times=5)
    repo.commit(ANA, {"a.md": "The well ran dry since no rain fell.\n"})
    assert offers(repo, answer=OTHER) == []


def test_a_capital_stays_in_a_title_and_at_the_start(repo):
    text = "We browse the Web at night.\n\n# Using the Web Safely\n\nWeb pages fill the Web today."
    expected = "Using the Web Safely\n\nWeb pages fill the web today."
    assert after_repeats(repo, text, "Web", "web").endswith(expected)


def test_other_peoples_habits_are_not_mine(repo):
    form_habit(repo, ANA)
    repo.commit(ANA, {"a.md": "The well ran dry since no rain fell.\n"})
    assert offers(repo) == []


def test_a_change_made_both_ways_is_no_habit(repo):
    form_habit(repo, MIA)
    form_habit(repo, MIA, "because", "since", times=2)
    repo.commit(ANA, {"a.md": "The well ran dry since no rain fell.\n"})
    assert offers(repo) == []


def test_a_running_writer_learns_from_new_commits(repo):
    repo.commit(ANA, {"a.md": "The well ran dry since no rain fell.\n"})
    writer = Writer(Git(repo.root), Settings())
    assert offers(repo, writer=writer) == []
    form_habit(repo, MIA)
    assert len(offers(repo, writer=writer)) == 1


def test_a_dismissal_outlasts_a_restart_and_edits_elsewhere(repo):
    form_habit(repo, MIA)
    repo.commit(ANA, {"a.md": "The well ran dry since no rain fell. We left since it got late.\n"})
    first, second = offers(repo)
    Writer(Git(repo.root), Settings()).dismiss([first.id])
    repo.replace("a.md", "The well ran dry", "A new start.\n\nThe old well ran\ndry")
    assert [one.id for one in offers(repo)] == [second.id]
    Writer(Git(repo.root), Settings()).dismiss([second.kind])
    assert offers(repo) == []

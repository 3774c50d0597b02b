"""One line about one edit: the generator's if it is true, and otherwise a composed one."""

from collections.abc import Sequence

from revlsp.inference.models import Models, Unanswered
from revlsp.messages.edit import Edit
from revlsp.messages.phrases import brief_lines, full_line
from revlsp.messages.prompt import fits_a_line, prompt
from revlsp.messages.truth import is_true
from revlsp.revisions.revision import Intent
from revlsp.revisions.verdict import Pair, Verdict


def describe_edits(
    pairs: Sequence[Pair],
    verdicts: Sequence[Verdict],
    intents: Sequence[Intent | None],
    models: Models,
) -> list[str]:
    edits = [
        Edit(pair.old, pair.new, verdict.type, intent, pair.language)
        for pair, verdict, intent in zip(pairs, verdicts, intents, strict=True)
    ]
    return [
        lines[0] if lines else composed_line(edit)
        for edit, lines in zip(edits, generated_lines(edits, models), strict=True)
    ]


def generated_lines(edits: Sequence[Edit], models: Models) -> list[list[str]]:
    """Give each edit the generator's lines that are true of it, the likeliest first."""
    asked = [at for at, edit in enumerate(edits) if _suits_the_generator(edit)]
    answers = models.ask("description", [prompt(edits[at]) for at in asked])
    lines: list[list[str]] = [[] for _ in edits]
    for at, answer in zip(asked, answers, strict=True):
        if not isinstance(answer, Unanswered):
            lines[at] = [line for line in answer["lines"] if is_true(line, edits[at])]
    return lines


def _suits_the_generator(edit: Edit) -> bool:
    return (
        edit.language == "en" and bool(edit.old and edit.new and edit.changes) and fits_a_line(edit)
    )


def composed_line(edit: Edit) -> str:
    old, new = ([one.wording.source for one in side] for side in (edit.old, edit.new))
    if old == new and not edit.changes:
        return "Change nothing"
    return next(brief_lines(edit), None) or full_line(edit)

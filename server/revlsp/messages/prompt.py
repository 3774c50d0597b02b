"""What the generator is shown of an edit: the marked difference, its section and its intent."""

from revlsp.inference.models import Json
from revlsp.messages.changes import Change, Kind, Words, written
from revlsp.messages.edit import Edit

_MOST_CHANGES = 3
_MOST_WORDS = 16
_CONTEXT_WORDS = 2
_SECTION_WORDS = 5


def fits_a_line(edit: Edit) -> bool:
    """Whether one line could cover the edit. The generator is asked about no other."""
    return len(edit.changes) <= _MOST_CHANGES and edit.size <= 2 * _MOST_WORDS


def prompt(edit: Edit) -> Json:
    fields = [f"intent: {edit.intent or 'other'}"]
    if edit.section:
        fields.append(f"section: {' '.join(edit.section.split()[:_SECTION_WORDS])}")
    fields += map(_marked, edit.changes[:_MOST_CHANGES])
    return {"prompt": " | ".join(fields if edit.changes else [*fields, "spacing"])}


def _marked(change: Change) -> str:
    """A subword model cannot see that two spellings are alike, so the change's kind is named."""
    shown = change.whole_words()
    fields = {
        "after": written(shown.before(_CONTEXT_WORDS)),
        "removed": _quoted(shown.removed),
        "added": _quoted(shown.added),
        "before": written(shown.after(_CONTEXT_WORDS)),
    }
    if change.kind in (Kind.PUNCTUATION, Kind.SPACING):
        fields |= {"lost": " ".join(change.lost_marks), "gained": " ".join(change.gained_marks)}
    return " ".join([change.kind, *(f"{name}: {text}" for name, text in fields.items() if text)])


def _quoted(words: Words) -> str:
    text = written(words[:_MOST_WORDS]).strip(',;: "')
    return f'"{text}"' if text else ""

"""What is said once about a whole file."""

from collections.abc import Sequence
from dataclasses import replace

from revlsp.history.origins import Descent
from revlsp.history.steps import Step
from revlsp.revisions.revision import FileReview


def with_origin(review: FileReview, steps: Sequence[Step]) -> FileReview:
    """Say that the file is new, renamed or copied, unless one of the steps starts with it."""
    if review.is_deleted or any(step.change(review.path).old for step in steps):
        return review
    origin = next(filter(None, (step.origins.of(review.path) for step in steps)), None)
    if origin is None:
        count = len(review.document.sentences)
        notice = f"new file, {count} {'sentence' if count == 1 else 'sentences'}"
        return replace(review, notice=notice, is_new=True)
    renamed_from = origin.path if origin.descent is Descent.RENAMED else None
    notice = f"{origin.descent.value} from {origin.path}"
    return replace(review, notice=notice, renamed_from=renamed_from)

"""The review of two versions of a text, without git."""

from revlsp.inference.models import Models
from revlsp.prose.document import Document
from revlsp.prose.formats import parse
from revlsp.review.findings import FileFindings, Finding
from revlsp.review.judging import judge_files
from revlsp.revisions.comparison import Comparison
from revlsp.revisions.revision import Baseline, Credit, FileReview, View
from revlsp.settings import Settings


def compare(
    old_source: str, new_source: str, path: str, models: Models, settings: Settings | None = None
) -> FileReview:
    settings = settings or Settings()
    old, new = parse(old_source, path, settings), parse(new_source, path, settings)
    return compare_documents(old, new, path, "the older text", models)


def compare_documents(
    old: Document, new: Document, path: str, reason: str, models: Models
) -> FileReview:
    review = FileReview(path, View.OUTGOING, Baseline(Credit(), reason), new, (), before=old)
    findings = [Finding.of(difference) for difference in Comparison.of(old, new).differences]
    return judge_files([FileFindings(review, findings)], models)[0]

"""A repository's reviewer, kept off the event loop."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Protocol, TypeVar

from revlsp.history.git import Git
from revlsp.inference.models import Models

if TYPE_CHECKING:
    from revlsp.review.reviewer import Reviewer

T = TypeVar("T")


class Repository(Protocol):
    git: Git

    async def run(self, work: Callable[["Reviewer"], T]) -> T:
        """Run `work` on the reviewer's thread. It must be quick, and must not ask a model."""

    async def consult(self, work: Callable[["Reviewer", Models], T]) -> T:
        """Run `work` on the reviewer's thread, again and again until the models have answered."""

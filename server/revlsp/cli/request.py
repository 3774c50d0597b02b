"""The review that the options of `revlsp check` ask for."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from revlsp.cli.progress import terminal_progress
from revlsp.errors import RevlspError
from revlsp.history.ci import ci_base, in_ci
from revlsp.history.git import Git
from revlsp.inference.client import ModelClient
from revlsp.inference.models import Models
from revlsp.reports.wording import who
from revlsp.review.reviewer import Reviewer
from revlsp.revisions.revision import Complaint, Report


@dataclass(frozen=True, slots=True)
class Request:
    incoming: bool
    base: str | None
    head: str | None
    staged: bool
    author: str | None
    reads_messages: bool

    def review(self, targets: Mapping[Git, Sequence[str]], folder: Path) -> Report:
        """Give the files' paths as seen from `folder`."""
        client, report = ModelClient(), Report()
        with terminal_progress() as progress:
            models = client.session(progress=progress)
            for git, paths in targets.items():
                own = self._review(Reviewer(git, self.author), paths, models, client)
                report += own.renamed(partial(_seen_from, folder, git.root))
        return report

    def _review(
        self, reviewer: Reviewer, paths: Sequence[str], models: Models, client: ModelClient
    ) -> Report:
        base = self.base
        if in_ci() and not (base or self.author or self.staged):
            base = ci_base(reviewer.git)
        if self.reads_messages and not base:
            raise RevlspError("--fail-on misdescribed reads commits' messages: give --base REV.")
        if base or self.staged:
            report = reviewer.since(base, paths, models, head=self.head, staged=self.staged)
            if base and self.reads_messages:
                report.misdescribed += self._misdescribed(reviewer, base, models)
            return report
        if self.incoming:
            return reviewer.incoming(paths, models, head=self.head)
        report = reviewer.outgoing(paths, models, head=self.head)
        # What the model has not seen may matter, so it counts as waiting.
        if not self.head and (path := reviewer.first_waiting(paths, client.cached_only())):
            report.notes.append(
                f"Incoming changes wait, first in {path}. See them with `revlsp check --incoming`."
            )
        return report

    def _misdescribed(self, reviewer: Reviewer, base: str, models: Models) -> Iterator[Complaint]:
        from revlsp.messages.misdescribed import misdescribed_commits  # Few checks need it.

        for one in misdescribed_commits(reviewer, base, self.head, models):
            commit = f'The commit "{one.credit.subject}" ({who(one.credit)})'
            change = f"it changes the meaning ({one.revision.verdict.reason})"
            yield Complaint(one.path, one.revision.line, f"{commit} is misdescribed: {change}.")


def _seen_from(folder: Path, root: Path, path: str) -> str:
    return Path(os.path.relpath(root / path, folder)).as_posix()

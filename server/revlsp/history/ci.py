"""The base of a pull request or a push, from the environment of a CI job."""

import json
import os
from pathlib import Path

from revlsp.errors import RevlspError
from revlsp.history.commits import lookup
from revlsp.history.git import Git


def in_ci() -> bool:
    return os.environ.get("CI", "").lower() not in ("", "0", "false")


def ci_base(git: Git) -> str:
    """Return the first candidate that is present, or else one for the error to name."""
    # A push that creates a branch gives zeros as its previous commit.
    candidates = [one for one in _github() or _gitlab() if one and one.strip("0")]
    if not candidates:
        raise RevlspError(
            "A CI checkout does not say whose changes to check, and this job names no pull request "
            "or previous commit. Pass --base REV, such as --base origin/main."
        )
    return next((one for one in candidates if lookup(git, one)), candidates[0])


def _github() -> list[str | None]:
    path = os.environ.get("GITHUB_EVENT_PATH")
    try:
        event = json.loads(Path(path).read_bytes()) if path else {}
    except (OSError, ValueError) as error:
        raise RevlspError(f"Cannot read GITHUB_EVENT_PATH ({error}). Pass --base REV.") from error
    target = event.get("pull_request", {}).get("base", {})
    # The branch comes first: the event's hash can be older than the merge that was checked out.
    if branch := os.environ.get("GITHUB_BASE_REF") or target.get("ref"):
        return [f"origin/{branch}", target.get("sha"), branch]
    previous = target.get("sha") or event.get("merge_group", {}).get("base_sha")
    return [previous] if (previous := previous or event.get("before")) else []


def _gitlab() -> list[str | None]:
    base = os.environ.get("CI_MERGE_REQUEST_DIFF_BASE_SHA")
    if branch := os.environ.get("CI_MERGE_REQUEST_TARGET_BRANCH_NAME"):
        merged_onto = os.environ.get("CI_MERGE_REQUEST_TARGET_BRANCH_SHA")
        return [merged_onto, base, f"origin/{branch}", branch]
    return [base or os.environ.get("CI_COMMIT_BEFORE_SHA")]

"""The `prepare-commit-msg` hook: its script, and what it does to git's message file."""

import os
import re
import shlex
import sys
from pathlib import Path

from revlsp.errors import RevlspError
from revlsp.history.git import Git
from revlsp.inference.models import Models
from revlsp.messages.changeset import Changeset
from revlsp.messages.draft import Draft, comment_start
from revlsp.messages.message import write_messages
from revlsp.review.reviewer import Reviewer

BLANK_SOURCES = ("", "template")
"""What git says a message came from when the author has not given one."""

# The script decides before Python starts, so a rebase loses no time. -P keeps the working tree
# off Python's path, where a cloned repository could plant a module.
_SCRIPT = """\
#!/bin/sh
# Drafts the commit message. Remove it with `revlsp hook uninstall`.
case "$2" in "" | template) ;; *) exit 0 ;; esac
python={python}
if [ -x "$python" ]; then
    "$python" -P -m revlsp hook run -- "$1"
elif command -v revlsp >/dev/null; then
    revlsp hook run -- "$1"
fi
exit 0
"""
_OUR_SCRIPT = re.compile(".*".join(map(re.escape, _SCRIPT.split("{python}"))))


def install(git: Git) -> Path:
    path = _hook_path(git)
    if os.path.lexists(path) and not _is_ours(path):
        raise RevlspError(
            f"{path} is another hook, and was left as it is. To use both, add this line to it:\n"
            '    revlsp hook run -- "$1" "$2"'
        )
    script = _SCRIPT.format(python=shlex.quote(Path(sys.executable).as_posix()))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(os.fsencode(script))
        path.chmod(0o755)
    except OSError as error:
        raise RevlspError(f"Cannot write the hook {path}: {error.strerror}.") from error
    return path


def uninstall(git: Git) -> Path | None:
    """Return the hook that was removed, if there was one."""
    path = _hook_path(git)
    if not os.path.lexists(path):
        return None
    if not _is_ours(path):
        raise RevlspError(f"{path} is not as revlsp wrote it, and was left. Edit it by hand.")
    try:
        path.unlink()
    except OSError as error:
        raise RevlspError(f"Cannot remove the hook {path}: {error.strerror}.") from error
    return path


def prefill(file: Path, git: Git, models: Models) -> None:
    """Put a message on top of the file, unless the author's words are in it."""
    encoding = git.config("i18n.commitEncoding") or "utf-8"
    content = file.read_bytes()
    draft = Draft.parse(content.decode(encoding, errors="replace"), comment_start(git))
    if draft.lines:
        return
    if messages := write_messages(Changeset.staged(Reviewer(git), models), models):
        file.write_bytes(draft.opening(str(messages[0])).encode(encoding, "replace") + content)


def _hook_path(git: Git) -> Path:
    return git.path("hooks") / "prepare-commit-msg"


def _is_ours(path: Path) -> bool:
    return path.is_file() and bool(_OUR_SCRIPT.fullmatch(os.fsdecode(path.read_bytes())))

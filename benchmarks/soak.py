"""Edit 20 open documents at random, with commits and checkouts, then compare with `revlsp check`.

python -m benchmarks.soak --histories FOLDER
"""

import asyncio
import json
import random
import re
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import click

from benchmarks.lsp_client import Editor, become_busiest_author, check, started, working_copy
from revlsp.history.git import Git
from revlsp.lsp.buffer import Edit

_DOCUMENTS = 20
_BURST = 20
"""Edits to one document between two waits for its marks. The reviews between them go stale."""
_EDITS_PER_COMMIT = 400
_COMMITS_PER_CHECKOUT = 5
_REPORTS = 10
_SETTLE_SECONDS = 10
_WORD = re.compile(r"(?<= )[a-z]+(?= )")
_SENTENCE = re.compile(r"(?<=\. )[A-Z][\w ,\n]+\. ")
_TYPED = ("not", "never", "several", "café", "🎉", "12", "must", "quite")
_CO_AUTHOR = "Co-author <co-author@example.org>"

Marks = Counter[tuple[str, str, int, str]]
"""By path, view, line and type."""


@click.command(help=__doc__)
@click.option("--histories", "folder", type=click.Path(exists=True, path_type=Path), required=True)
@click.option("--edits", default=10_000, show_default=True)
@click.option("--seed", default=13, show_default=True)
def main(folder: Path, edits: int, seed: int) -> None:
    with working_copy(folder, "rust-book") as git:
        files = sorted(git.root.glob("src/ch*.md"))[:_DOCUMENTS]
        become_busiest_author(git, "src")
        shown = asyncio.run(soak(git, files, edits, random.Random(seed)))
        checked = checked_marks(git, files)
    click.echo(f"{shown.total()} diagnostics in the editor, {checked.total()} revisions in `check`")
    if differing := (shown - checked) + (checked - shown):
        raise click.ClickException(f"They differ in {sorted(differing)}")
    click.echo("They agree in path, view, line and type.")


async def soak(git: Git, files: Sequence[Path], edits: int, chance: random.Random) -> Marks:
    commits, began = [git.text("rev-parse", "HEAD")], time.perf_counter()
    async with started(suggestions=False) as editor:
        for file in files:
            editor.open(file)
        await editor.reviewed(*files)
        click.echo(f"edits, seconds, server MB\n0, 0, {editor.megabytes:.0f}")
        for done in range(_BURST, edits + 1, _BURST):
            await type_burst(editor, chance.choice(files), chance)
            # The last edits stay uncommitted, so that the outgoing view is not empty.
            if done % _EDITS_PER_COMMIT == 0 and done < edits:
                commits.append(commit(git, editor, chance))
                if len(commits) % _COMMITS_PER_CHECKOUT == 0:
                    git.run("checkout", "--quiet", "--detach", chance.choice(commits[:-1]))
                    editor.reload_all()
            if done % (edits // _REPORTS) == 0:
                click.echo(f"{done}, {time.perf_counter() - began:.0f}, {editor.megabytes:.0f}")
        editor.save_all()
        await asyncio.sleep(_SETTLE_SECONDS)  # For moves between files, which follow the edit.
        await editor.reviewed(*files)
        if editor.messages:
            raise click.ClickException(f"The server complained: {editor.messages}")
        return shown_marks(git, editor)


async def type_burst(editor: Editor, file: Path, chance: random.Random) -> None:
    """Type around one place, as a writer does."""
    place = chance.randrange(len(editor.buffers[file].text))
    for _ in range(_BURST):
        texts = [buffer.text for buffer in editor.buffers.values()]
        editor.edit(
            file, random_edit(editor.buffers[file].text, place, chance.choice(texts), chance)
        )
        await asyncio.sleep(chance.choice((0, 0, 0.005)))
    await editor.reviewed(file)


def random_edit(text: str, place: int, other: str, chance: random.Random) -> Edit:
    """Type or delete a word or a character, break a line, or cut or paste a sentence."""
    word = _WORD.search(text, place + chance.randrange(40)) or _WORD.search(text)
    start, end = word.span() if word else (0, 0)
    choices = [
        Edit(start, start, chance.choice(_TYPED) + " "),
        Edit(start, end, chance.choice(_TYPED)),
        Edit(start, end + 1, ""),
        Edit(end, end, chance.choice("se,")),
        Edit(end, end + 1, "\n"),
    ] * 4
    if sentence := _SENTENCE.search(text, place):
        pasted = chance.choice(_SENTENCE.findall(other) or ["It ends here. "])
        choices += [Edit(*sentence.span(), ""), Edit(sentence.end(), sentence.end(), pasted)]
    return chance.choice(choices)


def commit(git: Git, editor: Editor, chance: random.Random) -> str:
    editor.save_all()
    author = chance.choice(([], [f"--author={_CO_AUTHOR}"]))
    git.run("commit", "--quiet", "--all", "--no-gpg-sign", "--message=Edit", *author)
    return git.text("rev-parse", "HEAD")


def shown_marks(git: Git, editor: Editor) -> Marks:
    return Counter(
        (
            file.relative_to(git.root).as_posix(),
            (one.data or {}).get("view", ""),
            one.range.start.line + 1,
            str(one.code),
        )
        for file, buffer in editor.buffers.items()
        for one in editor.diagnostics[buffer.uri]
    )


def checked_marks(git: Git, files: Sequence[Path]) -> Marks:
    reports = (
        check(git, "--format=json", *view, *map(str, files)) for view in ([], ["--incoming"])
    )
    return Counter(
        (file["path"], file["view"], revision["line"], revision["type"])
        for report in reports
        for file in json.loads(report)["files"]
        for revision in file["revisions"]
    )


if __name__ == "__main__":
    main()

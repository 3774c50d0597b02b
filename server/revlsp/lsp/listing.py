"""The revisions of whole repositories, for a client's list."""

import asyncio
from collections import defaultdict
from contextlib import suppress
from functools import partial

from revlsp.errors import RevlspError
from revlsp.history.git import NoRepositoryError
from revlsp.inference.models import Json
from revlsp.lsp import convert
from revlsp.lsp.analysis import Analysis, review_views
from revlsp.lsp.buffer import Buffer, real_path
from revlsp.lsp.locations import path_in
from revlsp.lsp.repository import Repository
from revlsp.lsp.workspace import Workspace
from revlsp.revisions.revision import FileReview


async def list_revisions(workspace: Workspace, uri: str | None) -> Json:
    """List one file, the repository around a folder, or without a URI, every repository."""
    if uri is not None:
        repository = await workspace.repository(uri)
        path = path_in(repository.git, uri)
        return await _list(
            workspace, repository, [] if (repository.git.root / path).is_dir() else [path]
        )
    listing: Json = {"files": [], "skipped": []}
    listed = set()
    for place in await _places(workspace):
        try:
            with suppress(NoRepositoryError):
                if (repository := await workspace.repository(place)) not in listed:
                    listed.add(repository)
                    for key, entries in (await _list(workspace, repository, [])).items():
                        listing[key] += entries
        except RevlspError as error:  # One broken repository does not hide the others.
            listing["skipped"].append({"uri": place, "path": ".", "reason": str(error)})
    return listing


async def _places(workspace: Workspace) -> list[str]:
    """The workspace folders, the repositories directly inside them, and those of open files."""
    places = list(workspace.editor.folders)
    for folder in filter(None, map(real_path, workspace.editor.folders)):
        inner = await asyncio.to_thread(sorted, folder.glob("*/.git"))
        places += (path.parent.as_uri() for path in inner)
    return places + [document.buffer.uri for document in workspace.documents if document.repository]


async def _list(workspace: Workspace, repository: Repository, paths: list[str]) -> Json:
    report = await repository.survey(partial(review_views, paths, workspace.buffers(repository)))
    by_path: defaultdict[str, list[FileReview]] = defaultdict(list)
    for review in report.files:
        by_path[review.path].append(review)
    uri, encoding = partial(workspace.uri, repository), workspace.editor.encoding
    analyses = [
        Analysis(Buffer(uri(path), reviews[0].document.source, encoding), reviews=tuple(reviews))
        for path, reviews in by_path.items()
        if any(review.revisions or review.notice for review in reviews)
    ]
    root = uri("")
    return {
        "files": await asyncio.to_thread(lambda: [convert.file(one, root) for one in analyses]),
        "skipped": [
            {"uri": uri(one.path), "path": one.path, "reason": one.reason} for one in report.skipped
        ],
    }

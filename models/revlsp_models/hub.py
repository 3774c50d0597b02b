"""Base models: from the Hugging Face hub at a pinned commit, or from the user's own folder."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from revlsp.errors import RevlspError

# No pickled weights and no code, so that nothing downloaded can run.
_WANTED = ["*.json", "*.model", "*.txt", "model.safetensors"]
_UNWANTED = ["*/*"]
_DESCRIPTIONS = ("config.json", "tokenizer.json", "tokenizer_config.json")
_USUAL_CURE = "Check the connection and the free disk space and try again"


@dataclass(frozen=True, slots=True)
class BaseModel:
    name: str
    commit: str
    on_demand: bool = False
    """Few users need it, so it is fetched ahead only when they ask for everything."""


def fetch(model: BaseModel) -> Path:
    return locate(model) or download(model)


def locate(model: BaseModel) -> Path | None:
    """Find a whole copy without using the network."""
    if not (own := os.environ.get("REVLSP_MODELS")):
        snapshot = _snapshot_folder(model)
        return snapshot if _is_whole(snapshot) else None
    folder = Path(own, model.name)
    if not _is_whole(folder):
        raise RevlspError(
            f"REVLSP_MODELS is set, but {folder} lacks {', '.join(_DESCRIPTIONS)} or a whole "
            f"model.safetensors. Copy {model.name} there, or unset the variable to download it."
        )
    return folder


def download(model: BaseModel, on_bytes: Callable[[int, int], None] | None = None) -> Path:
    """Download what is missing or damaged, telling `on_bytes` the bytes done and their total."""
    from huggingface_hub import constants, get_hf_file_metadata, hf_hub_url, snapshot_download

    if constants.HF_HUB_OFFLINE:
        raise _failure(model, "HF_HUB_OFFLINE is set", cure="Unset it")
    weights = _snapshot_folder(model) / "model.safetensors"
    try:
        # Without a network this fails at once, where the download would retry for half a minute.
        get_hf_file_metadata(hf_hub_url(model.name, "config.json", revision=model.commit))
        snapshot_download(
            model.name,
            revision=model.commit,
            allow_patterns=_WANTED,
            ignore_patterns=_UNWANTED,
            force_download=weights.exists() and not _is_readable(weights),
            tqdm_class=_reporting_bar(on_bytes) if on_bytes else None,
        )
    except Exception as error:
        # The hub, its HTTP client and its Rust transport share no exception class.
        raise _failure(model, str(error).partition("\n")[0] or type(error).__name__) from error
    if not _is_whole(weights.parent):
        raise _failure(model, "the hub is out of reach, or sent only a part")
    return weights.parent


def _snapshot_folder(model: BaseModel) -> Path:
    from huggingface_hub import constants
    from huggingface_hub.file_download import repo_folder_name

    repository = repo_folder_name(repo_id=model.name, repo_type="model")
    return Path(constants.HF_HUB_CACHE, repository, "snapshots", model.commit)


def _is_whole(folder: Path) -> bool:
    described = all((folder / name).is_file() for name in _DESCRIPTIONS)
    return described and _is_readable(folder / "model.safetensors")


def _is_readable(weights: Path) -> bool:
    """The header must account for the file's whole length, so a cut file fails."""
    from safetensors import SafetensorError, safe_open

    try:
        with safe_open(weights, framework="numpy"):
            return True
    except (OSError, SafetensorError):
        return False


def _reporting_bar(on_bytes: Callable[[int, int], None]) -> Any:
    from tqdm import tqdm

    class ReportingBar(tqdm):  # type: ignore[type-arg]
        def display(self, *_: object, **__: object) -> None:
            # The hub also draws a bar of files, and one of bytes received before decompression.
            if self.unit == "B" and not self.desc.startswith("Download"):
                on_bytes(int(self.n), int(self.total or 0))

    return ReportingBar


def _failure(model: BaseModel, cause: str, cure: str = _USUAL_CURE) -> RevlspError:
    return RevlspError(
        f"Cannot download the model {model.name}: {cause.rstrip('.')}. {cure}, "
        "or set REVLSP_MODELS to a folder that holds it."
    )

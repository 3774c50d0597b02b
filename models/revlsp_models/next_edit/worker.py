"""Serves the task `next_edit`.

An item is `{"words", "thorough", "shares", "personal"}`, where `personal` is null or the
`{"path", "stamp"}` of a personal model. An answer lists its `changes`, the likeliest first, each
as `[start, end, text, confidence]`.
"""

import json
from functools import lru_cache
from itertools import groupby
from pathlib import Path

from revlsp.inference.models import Json
from revlsp_models.host import Host, Worker
from revlsp_models.next_edit.model import BASES, QUICK, THOROUGH, NextEditModel, general_path

BASE_MODELS = (BASES["t5-small"],)


def load(host: Host) -> Worker:
    return _NextEditWorker(host)


class _NextEditWorker:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._model = lru_cache(maxsize=2)(self._load)

    def answer(self, items: list[Json]) -> list[Json]:
        return [answer for _, alike in groupby(items, _manner) for answer in self._answer([*alike])]

    def _answer(self, items: list[Json]) -> list[Json]:
        first = items[0]
        model = self._model(**first["personal"] or {})
        predictions = model.predict(
            [item["words"] for item in items],
            model.voice(first["shares"]),
            THOROUGH if first["thorough"] else QUICK,
        )
        return [
            {"changes": [[*change, round(confidence, 4)] for change, confidence in sentence]}
            for sentence in predictions
        ]

    def _load(self, path: str | None = None, stamp: str | None = None) -> NextEditModel:
        """`stamp` changes with the file, so that a model trained anew is loaded anew."""
        file = Path(path) if path else general_path(self._host)
        return NextEditModel.load(file, self._host).frozen()


def _manner(item: Json) -> str:
    return json.dumps(item | {"words": None})

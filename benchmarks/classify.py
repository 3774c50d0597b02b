"""Running `revlsp classify`, so that a figure is that of the command which users get."""

import json
import subprocess
import sys
from collections.abc import Sequence

from revlsp_models.datasets import Row


def classify(rows: Sequence[Row], *options: str) -> list[Row]:
    pairs = "".join(json.dumps({"old": row["old"], "new": row["new"]}) + "\n" for row in rows)
    command = [sys.executable, "-m", "revlsp", "classify", *options, "-"]
    done = subprocess.run(command, input=pairs.encode(), stdout=subprocess.PIPE, check=True)
    return [json.loads(line) for line in done.stdout.splitlines()]

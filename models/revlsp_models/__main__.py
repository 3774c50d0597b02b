"""`python -P -m revlsp_models WIRE_VERSION NAME`, as a client starts it."""

import os
import sys

from revlsp.errors import RevlspError
from revlsp.inference.identity import WIRE_VERSION
from revlsp_models.process.server import serve


def main() -> None:
    if len(sys.argv) != 3 or sys.argv[1] != WIRE_VERSION:
        sys.exit("revlsp was updated while it was running. Restart it, or your editor.")
    os.umask(0o077)
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")
    try:
        serve(sys.argv[2])
    except (OSError, RevlspError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()

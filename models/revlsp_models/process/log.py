"""The log: everything that the process or its libraries print, and never a request's text."""

import faulthandler
import os
import sys
import time
import traceback
from contextlib import suppress

from revlsp.inference.folders import log_file, make_private

LARGEST_BYTES = 2**20
_APPEND = os.O_WRONLY | os.O_CREAT | os.O_APPEND


def capture_output() -> None:
    """Redirect the descriptors themselves, since compiled libraries write straight to them."""
    try:
        make_private(log_file().parent)
        descriptor = os.open(log_file(), _APPEND, 0o600)
    except OSError:
        descriptor = os.open(os.devnull, _APPEND)
    os.dup2(descriptor, 1)
    os.dup2(descriptor, 2)
    os.close(descriptor)
    sys.stdout = sys.stderr
    faulthandler.enable()


def trim() -> None:
    with suppress(OSError):
        if os.fstat(2).st_size > LARGEST_BYTES:
            os.ftruncate(2, 0)
            write("The log was full, and starts afresh.")


def write(message: str) -> None:
    line = f"{time.strftime('%Y-%m-%d %H:%M:%S')} [{os.getpid()}] {message}\n"
    with suppress(OSError):
        os.write(2, line.encode(errors="backslashreplace"))


def write_failure(what: str, error: BaseException) -> None:
    """Record where it failed, without the exception's message, which may quote the text."""
    frames = "".join(traceback.format_tb(error.__traceback__))
    write(f"{what}: {type(error).__name__}\n{frames.rstrip()}")

"""`revlsp serve`."""

import logging
import os
import sys

import click


@click.command()
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)
def serve() -> None:
    """Run the language server on standard input and output."""
    # The protocol gets copies of the two streams, so that no library or child process can print
    # into it or read from it.
    requests, responses = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    logging.basicConfig(stream=sys.stderr, format="%(levelname)s %(name)s: %(message)s")
    # It warns of every request that is cancelled after its answer.
    logging.getLogger("pygls").setLevel(logging.ERROR)

    from revlsp.lsp.server import create_server  # Slow to import, and `--help` comes here too.

    create_server().start_io(requests, responses)
    # A thread may be minutes into a long history. What it writes, it writes atomically.
    os._exit(0)

"""The `revlsp` command. A subcommand's module is imported only when it is used."""

import gc
import traceback
from importlib import import_module
from typing import Any

import click

from revlsp.errors import RevlspError

_COMMANDS = (
    "check",
    "diff",
    "read",
    "classify",
    "describe",
    "hook",
    "suggest",
    "train",
    "serve",
    "doctor",
)


class _Failure(click.ClickException):
    exit_code = 2


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"revlsp.cli.{cmd_name}"), cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except RevlspError as error:
            raise _Failure(str(error)) from error
        except (click.ClickException, click.exceptions.Exit, click.Abort, BrokenPipeError):
            raise
        except Exception as error:
            # Python would exit with 1, which here means that all was checked.
            traceback.print_exc()
            raise _Failure("revlsp failed on a fault of its own. Please report it.") from error


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="revlsp")
def main() -> None:
    """Show where the meaning of co-written prose changed."""
    # Parsing makes many small objects and no cycles, so collecting often is wasted work.
    gc.set_threshold(50_000)

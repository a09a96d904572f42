"""The `heatcheck` command. Each subcommand is imported only when it is called, to start quickly."""

import argparse
import io
import sys
from importlib import import_module

from heatcheck import VERSION

_COMMANDS = {
    "serve": "run the server",
    "link": "print a new link that signs the GM in",
    "do": "send typed commands to the running server",
    "homebrew": "check a homebrew file, or load it into a table",
    "odds": "print the exact odds of a Push",
    "table": "make, list, export, import and delete tables",
    "backup": "copy all tables to one file, while the server runs",
}


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # A Windows terminal may not have every character.

    parser = argparse.ArgumentParser(
        prog="heatcheck", description="The Heat rules of Salvage Union and Exodus NDS, for Foundry VTT."
    )
    parser.add_argument("--version", action="version", version=f"heatcheck {VERSION}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in _COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        if sys.argv[1:2] == [name]:
            module = import_module(f"heatcheck.cli.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    if len(sys.argv) == 1:
        parser.print_help()
        return

    args = parser.parse_args()
    try:
        args.run(args)
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        sys.stderr.close()
    except OSError as error:
        sys.exit(f"heatcheck: {error.filename or 'error'}: {error.strerror or error}.")
    except Exception as error:
        from heatcheck.engine.refusal import Refusal
        from heatcheck.store.database import StoreError, describe
        from heatcheck.store.schema import UnusableDatabase

        if isinstance(error, StoreError):
            sys.exit(f"heatcheck: Nothing changed: {describe(error)}.")
        if isinstance(error, Refusal | UnusableDatabase):
            sys.exit(f"heatcheck: {error}")
        raise

"""`heatcheck backup`."""

import argparse
from pathlib import Path

from heatcheck.cli.folder import DATABASE, add_data_option, data_folder, open_store
from heatcheck.engine.refusal import Refusal


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="the file to make")
    add_data_option(parser)


def run(args: argparse.Namespace) -> None:
    if not (data_folder(args) / DATABASE).exists():
        raise Refusal("not_found", f"There is nothing to back up in {data_folder(args)}.")
    file = args.file.expanduser()
    with open_store(args) as store:
        file.touch(exist_ok=False)
        try:
            store.back_up(file)
        except BaseException:
            file.unlink()  # Half a backup is worse than none.
            raise
    print(f"Saved {file}. To restore it, copy it into an empty data folder as {DATABASE}.")

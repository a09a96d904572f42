"""`heatcheck serve`: its options, and claiming the port."""

import argparse
import errno
import socket

from heatcheck.cli.folder import add_data_option, add_table_option

DEFAULT_PORT = 8765
DEFAULT_RATE_LIMIT = 100


def _whole_number(text: str, most: int) -> int:
    if not (text.isascii() and text.isdigit()) or int(text) > most:
        raise argparse.ArgumentTypeError(f"“{text}” is not a whole number from 0 to {most}")
    return int(text)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--host", default="127.0.0.1", help="0.0.0.0 shares it on your network (default: %(default)s)"
    )
    parser.add_argument(
        "--port",
        type=lambda text: _whole_number(text, 65535),
        default=DEFAULT_PORT,
        help="default: %(default)s",
    )
    add_data_option(parser)
    add_table_option(parser)
    parser.add_argument(
        "--rate-limit",
        type=lambda text: _whole_number(text, 1_000_000),
        default=DEFAULT_RATE_LIMIT,
        metavar="N",
        help="commands a second for each seat; 0 lifts the limit (default: %(default)s)",
    )
    parser.add_argument(
        "--log-level",
        choices=("debug", "info", "error"),
        default="info",
        type=str.lower,
        help="debug adds a line for every command (default: %(default)s)",
    )


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=socket.SOMAXCONN)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            cause = "the port is in use. Is heatcheck running already? If not, choose another with --port"
        else:
            cause = f"cannot listen there ({str(error.strerror).partition(' (')[0]}); check --host and --port"
        raise OSError(error.errno, cause, f"{host}:{port}") from None


def run(args: argparse.Namespace) -> None:
    # The port comes first: clients that reconnect queue on it while the rest loads.
    with _listen(args.host, args.port) as listener:
        from heatcheck.cli.serving import serve_until_stopped

        serve_until_stopped(args, listener)

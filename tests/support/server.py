"""The real server, in a process of its own."""

import json
import socket
import subprocess
import sys
import time

HEATCHECK = [sys.executable, "-m", "heatcheck"]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def heatcheck(*arguments, **options):
    command = [*HEATCHECK, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120, check=False, **options)


class Server:
    """Keeps its port and its data across `kill` and `start`."""

    def __init__(self, folder, *options, program=HEATCHECK):
        folder.mkdir(parents=True, exist_ok=True)
        self.data = folder / "data"
        self.printed = folder / "stdout.txt"
        self.log = folder / "stderr.txt"
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.command = [*program, "serve", "--port", str(self.port), "--data", str(self.data), *options]
        self.process = None

    def start(self, **options):
        with self.printed.open("w") as printed, self.log.open("a") as log:
            self.process = subprocess.Popen(self.command, stdout=printed, stderr=log, **options)
        deadline = time.monotonic() + 30
        while "/#" not in self.printed.read_text(encoding="utf-8"):
            assert self.process.poll() is None, self.log.read_text(encoding="utf-8")
            assert time.monotonic() < deadline, "the server did not start"
            time.sleep(0.005)
        return self

    @property
    def sign_in_link(self):
        return next(word for word in self.printed.read_text(encoding="utf-8").split() if "/#" in word)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def run(self, *arguments, **options):
        """Run a command line against this server's data."""
        return heatcheck(*arguments, "--data", self.data, **options)

    def new_table(self, name="Test table"):
        """Return the new table's id and its GM's token."""
        made = json.loads(self.run("table", "new", name, "--json").stdout)
        return made["table"], made["gm_token"]

    def socket_url(self, table):
        return f"ws://127.0.0.1:{self.port}/tables/{table}"

    def console_link(self, table, token):
        return f"{self.url}/#{table}.{token}"

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()

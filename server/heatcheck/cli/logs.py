"""Log lines on standard error, written by a thread of their own.

Selecting text in a Windows terminal blocks whoever prints to it, and the game must not wait for that.
"""

import queue
import sys
import threading
import time
from contextlib import suppress
from typing import Any

LEVELS = ("debug", "info", "error")
MAX_WAITING_LINES = 10_000


class Logs:
    def __init__(self, level: str) -> None:
        self._wanted = LEVELS[LEVELS.index(level) :]
        self._waiting: queue.Queue[tuple[float, str, str, dict[str, Any]] | None] = queue.Queue(
            MAX_WAITING_LINES
        )
        self._thread = threading.Thread(target=self._write, daemon=True)
        self._thread.start()

    def __call__(self, level: str, event: str, **context: Any) -> None:
        if level in self._wanted:
            with suppress(queue.Full):
                self._waiting.put_nowait((time.time(), level, event, context))

    def finish(self) -> None:
        with suppress(queue.Full):
            self._waiting.put_nowait(None)
        self._thread.join(0.4)

    def _write(self) -> None:
        logger = None
        while line := self._waiting.get():
            when, level, event, context = line
            logger = logger or _logger()
            stamp = time.strftime("%Y-%m-%dT%H:%M:%S%z", time.localtime(when))
            with suppress(OSError):
                getattr(logger, level)(event, timestamp=stamp, **context)


def _logger() -> Any:
    import structlog  # Slow to import, so it waits for the first line.

    renderer: list[Any] = [structlog.processors.format_exc_info, structlog.processors.JSONRenderer()]
    if sys.stderr.isatty():
        # A plain traceback: a rich one would print local variables, tokens among them.
        plain = structlog.dev.plain_traceback
        renderer = [structlog.dev.ConsoleRenderer(colors=sys.platform != "win32", exception_formatter=plain)]
    return structlog.wrap_logger(
        structlog.WriteLogger(sys.stderr), processors=[structlog.processors.add_log_level, *renderer]
    ).bind()

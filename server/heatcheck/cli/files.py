"""Reading the files that people give to a command."""

import json
import sys
from pathlib import Path

from heatcheck.engine.refusal import Refusal


def read_text(name: str) -> str:
    """A file, or standard input for `-`, in any Unicode encoding that an editor or PowerShell saves."""
    data = sys.stdin.buffer.read() if name == "-" else Path(name).expanduser().read_bytes()
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        raise Refusal(
            "invalid", f"{name} is not Unicode text (byte {error.start}). Save it as UTF-8."
        ) from None

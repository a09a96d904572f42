"""Telling one tool's file from another's."""

import json
from typing import Any

from heatcheck.engine.refusal import Refusal
from heatcheck.engine.ruleset import Reading
from heatcheck.engine.state import Table
from heatcheck.rulesets.salvage_union.imports import foundry, itun
from heatcheck.rulesets.salvage_union.imports.record import quoted

_EXPECTED = "a Foundry `salvage-union` actor or an In The Union Now export"


def read(text: str, table: Table) -> tuple[Reading, ...]:
    """At least one unit, or a refusal that says why the file gives none."""
    data = _decode(text.removeprefix("\ufeff"))
    if not isinstance(data, dict):
        raise Refusal("invalid", f"This file holds {quoted(data)}, not {_EXPECTED}.")
    if foundry.is_document(data):
        return (foundry.read_actor(data, table),)
    if itun.is_export(data):
        return itun.read_export(data, table)
    raise Refusal(
        "invalid", f"This file is not {_EXPECTED}: it has neither `type` and `system`, nor `entities`."
    )


def _decode(text: str) -> Any:
    if not text.strip():
        raise Refusal("invalid", f"This file is empty; it should be {_EXPECTED}.")
    try:
        return json.loads(text)  # Unlike msgspec, it gives the line of a mistake.
    except json.JSONDecodeError as error:
        cause = f"is not valid JSON ({error.msg}, at line {error.lineno}, column {error.colno})"
        if "\0" in text:
            cause = "is not UTF-8 text"
    except RecursionError:
        cause = "is nested too deeply"
    except ValueError:
        cause = "holds a number with thousands of digits"
    raise Refusal("invalid", f"This file {cause}; it should be {_EXPECTED}.")

"""The rulesets that this server plays. A new game is one more entry here and in the protocol."""

from functools import reduce
from operator import or_
from typing import Any

from heatcheck.rulesets.exodus.ruleset import RULESET as EXODUS
from heatcheck.rulesets.salvage_union.ruleset import RULESET as SALVAGE_UNION

RULESETS = (SALVAGE_UNION, EXODUS)

KINDS = {kind.unit: kind for ruleset in RULESETS for kind in ruleset.kinds}
KIND_OF_SPEC = {kind.spec: kind for kind in KINDS.values()}
UNIT_HANDLERS = {action: entry for ruleset in RULESETS for action, entry in ruleset.handlers.items()}

ANY_UNIT: Any = reduce(or_, KINDS)

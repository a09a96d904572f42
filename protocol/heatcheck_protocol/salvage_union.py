"""Salvage Union: mechs, pilots and what they do."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, UnsetType

from heatcheck_protocol.base import Input, UnitAction, UnitEvent, UnitSpec, UnitValues
from heatcheck_protocol.values import MAX_PARTS, Amount, Face, Id, Name, Ref
from heatcheck_protocol.views import UnitView

Slot = Literal["system", "module"]
Condition = Literal["intact", "damaged", "destroyed"]
MechStatus = Literal["active", "shutdown", "disabled", "destroyed"]


class PartSpec(Input, frozen=True, kw_only=True):
    """A System or Module. One named as published gear gets that gear's effects."""

    id: Id | None = None
    name: Name
    slot: Slot | None = None
    hot: Amount | None = None
    weapon: bool | None = None


class MechSpec(UnitSpec, frozen=True, kw_only=True, tag="mech"):
    """A mech, by its numbers or by a published chassis."""

    chassis: Name | None = None
    pattern: Name | None = None
    heat_capacity: Amount | None = None
    sp_max: Amount | None = None
    heat: Amount = 0
    parts: Annotated[tuple[PartSpec | Name, ...], Meta(max_length=MAX_PARTS)] = ()


class PilotSpec(UnitSpec, frozen=True, kw_only=True, tag="pilot"):
    """A pilot on foot, who has no Heat and cannot Push."""


class MechValues(UnitValues, frozen=True, kw_only=True):
    """What `unit.set` may change on a mech. `conditions` is by part id."""

    heat: Annotated[Amount, Meta(title="Heat")] | UnsetType = UNSET
    sp: Annotated[Amount, Meta(title="SP")] | UnsetType = UNSET
    ep: Annotated[Amount, Meta(title="EP")] | UnsetType = UNSET
    conditions: dict[str, Condition] | UnsetType = UNSET


class OutsideRoll(Input, frozen=True, kw_only=True):
    """A d20 rolled elsewhere, and the id of the message that shows it."""

    die: Face
    id: Id


class MechRoll(UnitAction, frozen=True, kw_only=True, tag="mech.roll"):
    """Roll a d20 that can then be Pushed."""


class MechUse(UnitAction, frozen=True, kw_only=True, tag="mech.use"):
    """Use a part: add its Heat and, for a weapon, roll the attack."""

    part: Ref
    target: Ref | None = None


class MechPush(UnitAction, frozen=True, kw_only=True, tag="mech.push"):
    """Push the open roll. `effect` is `reroll` or a part's id; `roll` is the id of the roll's card."""

    effect: Ref = "reroll"
    roll: Ref | None = None
    outside: OutsideRoll | None = None


class MechVent(UnitAction, frozen=True, kw_only=True, tag="mech.vent"):
    """Shut down for an hour, to end it at 0 Heat."""


class MechHeat(UnitEvent, frozen=True, kw_only=True, tag="mech.heat"):
    """Force Heat on a mech."""

    amount: Amount


class MechDamage(UnitEvent, frozen=True, kw_only=True, tag="mech.damage"):
    """Deal SP damage, given undoubled."""

    amount: Amount
    attack: bool = True


class MechView(UnitView, frozen=True, kw_only=True):
    """A mech in full."""

    heat: int

"""Pilots on foot: they can be targeted and caught in a blast, and have no Heat (S11, SR16)."""

from heatcheck.engine.ruleset import Head, Kind
from heatcheck.engine.state import Identity, Table
from heatcheck.rulesets.salvage_union.mech import Pilot
from heatcheck_protocol.base import UnitValues
from heatcheck_protocol.salvage_union import PilotSpec
from heatcheck_protocol.views import Form, UnitView


def _build(_spec: PilotSpec, identity: Identity, _table: Table) -> Pilot:
    identity = identity.copy()
    identity["name"] = identity["name"] or "Pilot"
    return Pilot(**identity)


def _view(_pilot: Pilot, _table: Table, head: Head) -> UnitView:
    return UnitView(
        **head, summary="Pilot on foot", offers=(), roll=None, outside_roll=None, notes=(), chart=None
    )


_FORM = Form(
    title="Add a pilot", submit="Add", action={"type": "unit.add", "unit": {"kind": "pilot"}}, fields=()
)

PILOT = Kind(
    unit=Pilot,
    label="Pilot",
    spec=PilotSpec,
    values=UnitValues,
    build=_build,
    fresh=lambda pilot, _table: pilot,
    downtime=lambda pilot, _table: pilot,
    override=lambda _play, pilot, _values: pilot,
    view=_view,
    coarse=lambda _pilot, _table: (),
    overrides=lambda _pilot, _table: (),
    add_form=lambda _table, _draft: _FORM,
    edit_fields=lambda _pilot, _table: (),
)

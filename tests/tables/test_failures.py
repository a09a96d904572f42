"""Failed writes and faulty rules."""

import json
import sqlite3

import pytest

from heatcheck.tables import commands, unit_views
from heatcheck.tables.lobby import create_table
from heatcheck_protocol.salvage_union import MechVent
from tests.support.table import Seat, Table
from tests.support.units import mech


@pytest.fixture
def logged():
    return []


@pytest.fixture
def table(tmp_path, logged):
    table = Table(tmp_path / "db", log=lambda level, event, **context: logged.append((level, event, context)))
    table.gm.do("unit.add", unit=mech(visibility="open"))
    return table


def fail(*_):
    raise sqlite3.OperationalError("disk I/O error")


def heat(number):
    action = {"type": "unit.set", "unit": "mule", "values": {"heat": number}}
    return json.dumps({"type": "command", "id": f"heat{number}", "action": action}).encode()


def test_nobody_hears_of_a_command_before_it_is_on_disk(table, gm):
    ana = table.player("ana")
    heard = len(gm.frames), len(ana.frames)

    gm.session.receive(heat(5))
    assert (len(gm.frames), len(ana.frames)) == heard
    table.hub.flush()

    assert ana.units["mule"]["heat"] == 5


def test_a_failed_commit_refuses_its_whole_batch_on_every_table_and_then_recovers(table, gm, monkeypatch):
    other_id, other_token = create_table(table.store, "Other")
    other = Seat(table, other_token, table_id=other_id)
    other.do("unit.add", unit=mech())
    ana = table.player("ana")
    with monkeypatch.context() as broken:
        broken.setattr(table.store, "commit", fail)
        for seat, number in ((gm, 5), (other, 6), (gm, 7)):
            seat.session.receive(heat(number))
        latecomer = Seat(table, ana.token)

    assert [(it["code"], it["ack"]) for it in gm.frames[-2:]] == [
        ("unavailable", "heat5"),
        ("unavailable", "heat7"),
    ]
    assert (other.frames[-1]["code"], latecomer.closed, ana.units["mule"]["heat"]) == ("unavailable", True, 0)
    assert Seat(table, gm.token).units == gm.units

    assert gm.tell(heat(5))[0]["type"] == "update"
    table.restart()
    assert table.gm.units["mule"]["heat"] == 5


def test_a_full_disk_refuses_commands_until_there_is_room(table, gm):
    table.store._db.execute("PRAGMA max_page_count = 1")
    answers = [gm.attempt("unit.add", unit=mech(f"m{number}")) for number in range(30)]
    assert "full" in answers[-1]["message"]
    assert Seat(table, gm.token).units == gm.units

    table.store._db.execute("PRAGMA max_page_count = 100000")
    gm.do("unit.add", unit=mech("after"))
    table.restart()

    assert table.gm.units == gm.units


def test_a_bug_in_a_rule_refuses_that_command_and_harms_no_other(table, gm, logged, monkeypatch):
    def half_done(play, unit, _):
        play.remove(unit.id)
        raise KeyError("a secret of the code")

    monkeypatch.setitem(commands.UNIT_HANDLERS, MechVent, (commands.UNIT_HANDLERS[MechVent][0], half_done))
    gm.session.receive(heat(5))

    refusal = gm.refused("mech.vent", unit="mule")

    assert (refusal["code"], "secret" in refusal["message"]) == ("unavailable", False)
    assert Seat(table, gm.token).units["mule"]["heat"] == gm.units["mule"]["heat"] == 5
    (context,) = (context for level, _, context in logged if level == "error")
    assert (context["table"], context["seat"], context["command"]) == (table.id, "gm", refusal["ack"])


def test_a_state_that_cannot_be_drawn_is_never_stored(table, gm, monkeypatch):
    draw = unit_views.veiled_view
    monkeypatch.setattr("heatcheck.tables.picture.veiled_view", lambda unit, table: draw(unit, table) / 0)

    assert gm.refused("unit.set", unit="mule", values={"visibility": "veiled"})["code"] == "unavailable"

    assert Seat(table, gm.token).units == gm.units


def test_an_idle_table_leaves_memory_and_comes_back(table, gm):
    table.hub.sweep()
    gm.close()
    table.hub.sweep()
    table.hub.sweep()
    assert table.hub.rooms == {}

    assert Seat(table, gm.token).units == gm.units

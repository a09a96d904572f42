import re

import pytest

from tests.rules.salvage_union.gear_page import PAGE
from tests.rules.salvage_union.mechs import FAIL, HIT, MISS, SAFE, outcomes, text

KETTLE = re.search(
    r"```toml\n(.*?)```", PAGE.with_name("homebrew.md").read_text(encoding="utf-8"), re.DOTALL
)[1]


@pytest.fixture
def load(gm):
    return lambda toml: gm.do("homebrew.set", name="brew.toml", text=toml)


def test_the_example_in_the_docs_plays_with_its_own_odds(load, field):
    load(KETTLE)
    mech = field(chassis="Kettle", pattern="Lancer")
    assert mech.offer("use:sun-lance")["odds"] == "Heat 0 → 3: 15% overload, 3.75% meltdown"
    mech.use("sun-lance", HIT)
    assert outcomes(mech.do("keep", FAIL, 6)) == ["steam"]
    assert (mech.heat, mech.heat_capacity, mech.sp, mech.part("sun-lance")["uses"]) == (1, 13, 13, 2)


def test_a_change_to_published_gear_reaches_mechs_already_fielded(load, field):
    mech = field("mech", "Red Laser", "Offensive Protocols")
    load('[gear.x]\nname = "red laser"\neffects = [{ kind = "attack", damage = 4, tech_level = 2 }]')
    mech.use("red-laser", HIT)
    (card,) = mech.push(SAFE, effect="offensive-protocols")
    assert (mech.heat, card["offers"][0]["label"]) == (2, "Apply 6 SP")


def test_a_mech_outlives_its_homebrew_and_its_heat_falls_with_its_capacity(table, gm, load, field):
    load(KETTLE + '[gear.fins]\nname = "Fins"\neffects = [{ kind = "capacity", amount = 5 }]')
    mech = field("mech", "Sun Lance", "Fins", chassis="Kettle", heat=12)
    mech.use("sun-lance", MISS)
    gm.do("homebrew.remove", name="brew.toml")
    table.restart()
    assert (mech.heat, mech.heat_capacity, mech.part("sun-lance")["hot"]) == (12, 12, 0)
    assert outcomes(mech.do("keep", FAIL, 20)) == ["overdrive"]


def test_a_table_that_rolls_on_itself_is_stopped(table, load, field):
    again = '{ kind = "overload_roll" }, ' * 2
    load(f'[tables.overload]\nname = "T"\nrows = [{{ faces = [1, 20], name = "R", effects = [{again}] }}]')
    mech = field()
    table.dice.d20 = lambda: 5
    assert "without end" in text(*mech.do("overload"))


@pytest.mark.parametrize(
    ("toml", "words"),
    [
        ('[gear.x]\nname = "X"\nhot = 2', "[gear.x]: Unknown field `hot`"),
        ("[gear.x]\nslot = 'module'", "[gear.x]: Missing field `name`"),
        ('[gear.x]\nname = "X"\neffects = [{ kind = "cool", amount = -1 }]', "`effects[0].amount`"),
        ('[gear.x]\nname = "X"\neffects = [{ kind = "boil" }]', "`effects[0].kind`"),
        ('[gear.x]\nname = "X"\neffects = [{ kind = "roll", table = "t" }]', "[gear.x]: `table` names “t”"),
        ('[gear.x]\nname = "X"\neffects = [{ kind = "table_swap" }]', "needs a `table`"),
        ('[gear.x]\nname = "X"\nmodes.a = { name = "A", effects = [{ kind = "armour" }] }', "`modes.a`"),
        ('[gear.x]\nname = "X"\neffects = [{ kind = "cool" }]\nmodes.a = { name = "A" }', "into a mode"),
        (
            '[chassis.x]\nname = "X"\nheat_capacity = 3\nabilities = ["Y"]',
            "[chassis.x]: `abilities` names “Y”",
        ),
        ('[patterns.x]\nname = "X"\nchassis = "Y"', "[patterns.x]: `chassis` names “Y”"),
        ('[tables.x]\nname = "X"\nrows = [{ faces = [1, 19], name = "A" }]', "20 is in 0 rows"),
        ('[tables.x]\nname = "X"\nrows = [{ faces = [1, 20], name = "Safe" }]', "cannot be “safe”"),
        ('[surroundings.fog]\nname = "Fog"', "radiation_storm"),
    ],
)
def test_a_mistake_names_the_file_the_entry_and_the_field_and_nothing_loads(gm, toml, words):
    message = gm.refused("homebrew.set", name="brew.toml", text=f"{KETTLE}\n{toml}")["message"]
    assert message.startswith("brew.toml, [")
    assert words in message
    assert gm.refused("unit.add", unit={"kind": "mech", "chassis": "Kettle"})["code"] == "not_found"

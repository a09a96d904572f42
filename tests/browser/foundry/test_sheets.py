"""Actors' sheets follow the server, and an edit of one reaches it once."""

from playwright.async_api import expect

from tests.browser.foundry.tab import API, eventually, press

LASER = "Actor.mule.Item.laser"


def play_salvage_union(world):
    world.about |= {"system": "salvage-union", "modules": ["salvage-union-combat-automation"]}
    numbers = {
        "heat": {"value": "1", "max": 6},
        "sp": {"value": 9, "max": 12},
        "energy-points": {"value": 4, "max": 4},
    }
    for actor in ("mule", "raider"):
        world.records[f"Actor.{actor}"] |= {"type": "mech", "system": numbers}
    laser = {"status": 0, "traits": ["Hot (1)"], "damage": "3 SP"}
    world.add("Item", "Actor.mule", _id="laser", name="Red Laser", type="system", system=laser)


def on_sheet(game, actor, *path):
    found = game.world.records[actor]["system"]
    for key in path:
        found = found[key]
    return found


async def test_a_salvage_union_sheet_is_read_mirrored_and_edited_with_no_echo(game):
    play_salvage_union(game.world)
    gm, ann = await game.start("ann")
    await expect(gm.page.locator("#notifications")).to_contain_text("the Heat counts twice")

    await gm.open_hud("mule")
    await press(gm.popup, "Read this actor's sheet")
    await expect(gm.dialog).to_contain_text("Red Laser")
    await gm.dialog.locator(".hc-main").click()
    await ann.select("mule")
    await ann.bar.get_by_role("button", name="Red Laser").click()
    await eventually(lambda: on_sheet(game, "Actor.mule", "heat", "value"), 2)

    unit = await ann.js(f"{API}.unit().id")
    await ann.update("Actor.mule", {"system.sp.value": "5"})
    await ann.update(LASER, {"system.status": 1})
    await expect(gm.cards).to_contain_text(["Red Laser", "SP 9 → 5", "Edited on the sheet by Ann"])
    await game.console.do("undo")
    await eventually(lambda: on_sheet(game, LASER, "status"), 0)

    await ann.update("Actor.mule", {"system.heat.value": -3})
    await eventually(lambda: on_sheet(game, "Actor.mule", "heat", "value"), 2)
    await game.has(unit, heat=2, sp=5)
    assert len(game.messages) == 3

    await gm.reload()
    await gm.is_online()
    await expect(gm.page.locator("#notifications")).to_be_empty()


async def test_any_system_mirrors_the_named_attribute_but_never_for_a_veiled_unit(game):
    for actor in ("mule", "raider"):
        game.world.records[f"Actor.{actor}"]["system"] = {"attributes": {"heat": {"value": 0}}}
    gm, ann = await game.start("ann")
    await game.mech("raider1", heat=7)
    await game.mech("mule", heat=3)

    await gm.set("mirrorPath", "attributes.heat")
    await eventually(lambda: on_sheet(game, "Actor.mule", "attributes", "heat", "value"), 3)
    await ann.update("Actor.mule", {"system.attributes.heat.value": 6})

    await ann.shows("mule", "HEAT 6/10")
    assert await ann.js("canvas.tokens.get('raider1').actor.system.attributes.heat.value") == 0

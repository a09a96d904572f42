"""Each `press` is one click, so these tests also hold the click budgets."""

import pytest
from playwright.async_api import expect

from tests.browser.console.screen import PHONE, button, press


@pytest.fixture
async def crew(table):
    """The GM, an engineer on a phone and a gunner, whose scout draws 8 of 6 in the sample fight."""
    engineer, gunner = await table.player("Ana", device=PHONE), await table.player("Bo")
    gm = await table.gm()
    await press(gm.page, "Sample fight: Exodus")
    await gm.sees("Frigate", "Heat", 0)
    scout = await gm.unit("Scout").get_attribute("data-hc-unit")
    await table.hand.do("unit.set", unit=scout, values={"owners": ["ana", "bo"], "engineer": "ana"})
    await table.hand.do("turn.start", units=[scout], round=1)
    for system in ("Screen", "Jammer"):
        await engineer.row("Scout", system).get_by_role("switch").tap()
    await press(gunner.row("Scout", "Laser Battery"), "Fire")
    await engineer.sees("Scout", "Power", 8)
    return gm, engineer, gunner


async def test_an_overdraw_goes_to_the_engineer_who_settles_it_with_one_tap(crew):
    gm, engineer, gunner = crew
    await expect(engineer.prompts.locator(".hc-offer")).to_have_count(4)
    await expect(gm.prompts).to_contain_text("Waiting for Ana")
    await expect(gm.prompts.locator(".hc-offer")).to_have_count(4)
    await expect(gunner.prompts.locator(".hc-offer")).to_have_count(0)
    remedy = button(engineer.prompts, "Heat +4")
    await expect(remedy).to_be_in_viewport(ratio=1)

    await remedy.tap()

    for screen in crew:
        await screen.sees("Scout", "Heat", 7)
        await expect(screen.prompts).to_have_count(0)
    await expect(engineer.unit("Scout").locator(".hc-notes")).to_contain_text("this round ends at Heat 5")
    assert await engineer.page.evaluate("document.documentElement.scrollWidth") == 390


async def test_shutting_a_system_down_takes_two_taps(crew):
    _, engineer, _ = crew

    await engineer.choose("Shut a system down", "Jammer", within=engineer.prompts)

    await engineer.sees("Scout", "Power", 6)
    await expect(engineer.row("Scout", "Jammer").get_by_role("switch")).not_to_be_checked()


async def test_one_click_ends_the_round_and_one_more_answers_each_check(crew):
    gm, engineer, gunner = crew
    await press(gm.prompts, "Heat +4")
    await press(gunner.row("Scout", "Laser Battery"), "Fire")
    await press(gm.unit("Frigate"), "Fore Laser Battery")
    await gm.sees("Scout", "Heat", 10)

    await press(gm.page, "End round 1")
    await gm.sees("Frigate", "Heat", 0)
    await press(engineer.prompts, "Passed")

    await gm.sees("Scout", "Heat", 8)
    await expect(engineer.page.locator(".hc-chart-dot")).to_have_count(1)


async def test_a_ship_is_built_from_a_scale_a_tick_and_rows(table):
    gm = await table.gm()
    form = gm.dialog

    await gm.choose("Add a unit", "Add ship")
    await gm.dialog.get_by_label("Name").first.fill("Corvette")
    await press(form, "Add a row")
    for cell in ("Deflector", "Screen", "1", "4"):
        await gm.page.keyboard.type(cell)
        await gm.page.keyboard.press("Tab")
    await press(form, "Add a row")
    await form.get_by_label("Scale", exact=True).select_option(label="Scale 4")
    await form.get_by_label("Military hull").check()
    await expect(form).to_contain_text("Power Capacity 13")
    await press(form, "Add ship")

    await expect(gm.unit("Corvette").get_by_role("meter", name="Power")).to_have_attribute(
        "aria-valuetext", "0 of 13"
    )
    await press(gm.unit("Corvette"), "All of")
    await expect(gm.unit("Corvette").locator(".hc-row-label")).to_have_text(["Laser Battery", "Deflector"])
    await expect(gm.row("Corvette", "Deflector")).to_contain_text("Heat 1 · Pwr 4")


async def test_a_refused_form_says_why_and_keeps_what_was_typed(table):
    gm = await table.gm()
    await gm.choose("Add a unit", "Add ship")
    await gm.dialog.get_by_label("Name").first.fill("Corvette")

    await gm.dialog.get_by_label("Pwr").fill("-1")
    await press(gm.dialog, "Add ship")

    await expect(gm.dialog.get_by_role("alert")).to_contain_text("power")
    await expect(gm.dialog.get_by_label("Name").first).to_have_value("Corvette")

"""The module's dock, HUD button and windows among Foundry's own interface and keys."""

from playwright.async_api import expect

from tests.browser.foundry.tab import press


async def test_the_dock_covers_neither_the_players_nor_the_floating_chat_box(game):
    [gm] = await game.start()
    await game.mech("mule")
    await gm.select("mule")
    await expect(gm.bar).to_be_visible()

    await gm.js("ui.chat.float()")

    # Foundry floats the chat box only in a window at least this wide.
    size = gm.page.viewport_size
    await gm.page.set_viewport_size({"width": 1324, "height": 700})
    row = [
        await gm.page.locator(part).bounding_box()
        for part in ("#players", "#heatcheck-dock", "#chat-message")
    ]
    await gm.page.set_viewport_size(size)
    edges = [edge for box in row for edge in (box["x"], box["x"] + box["width"])]
    assert edges == sorted(edges)


async def test_keys_work_after_using_the_hud_and_tab_walks_a_window(game):
    _, ann = await game.start("ann")
    await game.mech("mule")
    await ann.open_hud("mule")
    await press(ann.popup, "Roll")
    await expect(ann.cards).to_have_count(1)

    await ann.page.keyboard.press("h")
    buttons = ann.page.locator(".heatcheck-page button:visible")
    await expect(buttons.first).to_be_visible()
    await ann.js("[...foundry.applications.instances.values()][0].minimize()")
    await ann.page.keyboard.press("h")

    await buttons.first.focus()
    await ann.page.keyboard.press("Tab")
    await expect(buttons.nth(1)).to_be_focused()

"""In Chromium: from a click to six screens, the console's cold load, and overlays in the stand-in."""

import asyncio
import tempfile
from pathlib import Path
from statistics import median

from playwright.async_api import async_playwright

from tests.benchmarks.published import PATTERNS
from tests.benchmarks.report import print_table, quantile
from tests.browser.foundry.game import Browsers, Game
from tests.browser.foundry.standin.host import Host
from tests.browser.foundry.standin.world import PLAYER
from tests.support.chromium import launch
from tests.support.client import Client
from tests.support.server import Server
from tests.support.units import mech, ship

CLICKS = 60
LOADS = 9
SCREEN = {"viewport": {"width": 1100, "height": 700}}

# Each screen notes when its newest card first changes, and the start of the frame that then draws it.
# The gauge changes in the same update. Times are on the machine's clock, so that pages can be compared.
WATCH = """([selector, id]) => {
  const now = () => performance.timeOrigin + performance.now();
  const newest = () => [...document.querySelectorAll(selector)].at(-1)?.getAttribute(id);
  let last = newest();
  globalThis.shown = [];
  new MutationObserver(() => {
    if (last === (last = newest())) return;
    const inPage = now();
    requestAnimationFrame(() => shown.push([inPage, now()]));
  }).observe(document.body, { childList: true, subtree: true });
}"""
CLICK_MANY_TIMES = """async ([selector, count]) => {
  const clicks = [];
  while (clicks.length < count) {
    const buttons = [...document.querySelectorAll(selector)];
    const button = buttons.find((it) => it.textContent.startsWith("Test Laser"));
    clicks.push(performance.timeOrigin + performance.now());
    button.click();
    await new Promise((resolve) => setTimeout(resolve, 350 + Math.random() * 17));
  }
  return clicks;
}"""
ADD_CHAT_BUTTON = """() => {
  const button = Object.assign(document.createElement("button"), { textContent: "Test Laser" });
  button.onclick = () => ChatMessage.create({ content: `<p>Mule fires, and rolls ${Math.random()}.</p>` });
  document.querySelector("#hotbar").append(button);
}"""
WHEN_USABLE = """
  globalThis.usable = new Promise((resolve) => {
    const watcher = new MutationObserver(() => {
      if (!document.querySelector(".hc-unit .hc-offer") || !document.querySelector(".hc-card")) return;
      watcher.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
    });
    watcher.observe(document, { childList: true, subtree: true });
  });
"""
TYPE_AND_TIME = """async (line) => {
  const input = Object.assign(document.querySelector(".hc-command input"), { value: line });
  const drawn = new Promise((resolve) => {
    const watcher = new MutationObserver(() => {
      watcher.disconnect();
      requestAnimationFrame(() => setTimeout(resolve));
    });
    watcher.observe(document.querySelector(".hc-roster"), { characterData: true, subtree: true });
  });
  const began = performance.now();
  input.form.requestSubmit();
  await drawn;
  return performance.now() - began;
}"""
DRAG = """() => {
  const dragged = canvas.tokens.placeables[0].clone();
  const overlays = canvas.tokens.placeables.map(overlayOf).filter(Boolean);
  const renderer = canvas.paint();
  const frames = { script: [[], []], whole: [[], []] };
  const painted = paintings;
  for (let frame = 0; frame < 400; frame++) {
    const on = frame % 2;
    for (const overlay of overlays) overlay.renderable = Boolean(on);
    const began = performance.now();
    dragged.document.x = frame;
    dragged.refresh({ refreshPosition: true });
    renderer.render(canvas.stage);
    frames.script[on].push(performance.now() - began);
    renderer.gl.readPixels(0, 0, 1, 1, renderer.gl.RGBA, renderer.gl.UNSIGNED_BYTE, new Uint8Array(4));
    frames.whole[on].push(performance.now() - began);
  }
  return { ...frames, overlays: overlays.length, repainted: paintings - painted };
}"""
TIRELESS = {"heat_capacity": 999}


async def click_to_screens(name, pages, cards, buttons, card_id="data-hc-card"):
    for page in pages:
        await page.evaluate(WATCH, [cards, card_id])
    clicks = await pages[1].evaluate(CLICK_MANY_TIMES, [buttons, CLICKS])
    shown = [await page.evaluate("shown") for page in pages]
    assert {len(times) for times in shown} == {CLICKS}, [len(times) for times in shown]
    row = [name, len(pages)]
    for moment in (0, 1):
        took = [max(times[number][moment] for times in shown) - click for number, click in enumerate(clicks)]
        row += [quantile(took, 0.5), quantile(took, 0.95)]
    return row


async def in_the_console(browser, server, screens):
    table, token = server.new_table()
    gm = await Client.join(server.socket_url(table), token)
    tokens = [
        token,
        *[(await gm.do("seat.add", seat=f"p{n}", name=f"P{n}"))["token"] for n in range(screens - 1)],
    ]
    await gm.do("unit.add", unit=mech(owners=["p0"], **TIRELESS))
    for number in range(11):
        await gm.do("unit.add", unit={"kind": "mech", "visibility": "open", **PATTERNS[number]})
    pages = [await browser.new_page(**SCREEN) for _ in tokens]
    for page, key in zip(pages, tokens, strict=True):
        await page.goto(server.console_link(table, key))
        await page.wait_for_selector(".hc-card")
    row = await click_to_screens("Console", pages, ".hc-feed .hc-card", ".hc-unit button")
    for page in pages:
        await page.close()
    return row


async def open_game(browser, host, server, *, relayed):
    game = Game(Browsers(browser), host, host.origin, 14, relayed)
    await game.use(server, *server.new_table())
    return game


async def close_game(game):
    await game.console.close()
    for context in game.browsers.contexts.values():
        await context.close()


async def seated_game(browser, host, server, screens, *, relayed):
    game = await open_game(browser, host, server, relayed=relayed)
    more = ["cy", "di", "ed"]
    for user in more:
        game.world.add("User", _id=user, name=user.title(), role=PLAYER)
    return game, await game.start(*["ann", "bo", *more][: screens - 1])


async def in_foundry(browser, host, server, screens, *, relayed):
    game, tabs = await seated_game(browser, host, server, screens, relayed=relayed)
    await game.mech("mule", parts=mech()["parts"], **TIRELESS)
    await tabs[1].select("mule")
    await tabs[1].bar.wait_for()
    name = f"Foundry stand-in, {'relayed' if relayed else 'direct'}"
    row = await click_to_screens(
        name, [tab.page for tab in tabs], ".chat-log .hc-card", "#heatcheck-dock button"
    )
    await close_game(game)
    return row


async def plain_chat(browser, host, server, screens):
    """For comparison: what an ordinary message costs in the stand-in, with heatcheck idle."""
    game, tabs = await seated_game(browser, host, server, screens, relayed=False)
    await tabs[1].js(ADD_CHAT_BUTTON)
    pages = [tab.page for tab in tabs]
    row = await click_to_screens(
        "A plain chat message in the stand-in", pages, ".chat-message", "#hotbar button", "data-message-id"
    )
    await close_game(game)
    return row


async def overlays(browser, host, server):
    game = await open_game(browser, host, server, relayed=False)
    tokens = [f"t{number}" for number in range(200)]
    for number, token in enumerate(tokens):
        place = {"x": number % 20 * 100, "y": 300 + number // 20 * 100}
        game.world.add("Token", "Scene.yard", _id=token, name=token, actorId="raider", **place)
    for number, token in enumerate(tokens):
        await game.mech(token, heat=number % 11, heat_capacity=10 + number % 7)
    (gm,) = await game.start()
    await gm.js("canvas.pan({scale: 0.5})")
    frames = await gm.js(DRAG)
    await close_game(game)
    rows = []
    for name, key in {"Script and draw calls": "script", "With rasterising in software": "whole"}.items():
        without, with_them = (sum(times) / len(times) for times in frames[key])
        rows.append([name, without, with_them, f"{(with_them - without) / (1000 / 60):.1%}"])
    print_table(
        [f"A frame with {frames['overlays']} overlays, ms", "Without", "With", "Added, of 16.7 ms"], rows
    )
    print(f"\nGauges painted again during the drag: {frames['repainted']}.")


async def cold_load(browser, server):
    table, token = server.new_table()
    gm = await Client.join(server.socket_url(table), token)
    for number in range(50):
        await gm.do("unit.add", unit={"kind": "mech", "id": f"m{number}", **PATTERNS[number]})
    for number in range(10_000):
        await gm.do("mech.roll", unit=f"m{number % 50}")
        gm.frames.clear()
    times = []
    for _ in range(LOADS):
        page = await browser.new_page(viewport={"width": 1440, "height": 900})
        await page.add_init_script(WHEN_USABLE)
        await asyncio.sleep(1)
        await page.goto(server.console_link(table, token))
        times.append(await page.evaluate("usable"))
        await page.close()
    print(f"\nConsole with an empty cache, 50 units and 10,000 cards: usable in {median(times):.0f} ms.")


async def crowd_in_the_console(browser, server, count):
    table, token = server.new_table()
    gm = await Client.join(server.socket_url(table), token)
    for number in range(count):
        await gm.do("unit.add", unit=ship(f"s{number}", heat=4 + number % 5))
    await gm.do("combat.start")
    page = await browser.new_page(viewport={"width": 1440, "height": 900})
    await page.goto(server.console_link(table, token))
    times = {"end round": [], "undo": []}
    for _ in range(LOADS):
        for line, its in times.items():
            await asyncio.sleep(1)
            its.append(await page.evaluate(TYPE_AND_TIME, line))
    await page.close()
    return [count, *map(median, times.values())]


async def measure():
    host = Host()
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder), "--rate-limit", "0") as server:
        async with async_playwright() as playwright, host.listening() as host.origin:
            browser = await launch(playwright)
            await cold_load(browser, server)
            crowds = [await crowd_in_the_console(browser, server, count) for count in (20, 200)]
            print_table(["Vehicles in the console", "End of a round until it is drawn, ms", "Undo"], crowds)
            rows = []
            for screens in (6, 2):
                rows.append(await in_the_console(browser, server, screens))
                rows += [
                    await in_foundry(browser, host, server, screens, relayed=way) for way in (False, True)
                ]
                rows.append(await plain_chat(browser, host, server, screens))
            heading = [
                "Click to the last screen, ms",
                "Screens",
                "In the page, p50",
                "p95",
                "Its frame, p50",
                "p95",
            ]
            print_table(heading, rows)
            await overlays(browser, host, server)

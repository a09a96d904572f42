"""The console at a large table: its cold load, and a change to every unit."""

import asyncio
from statistics import median

from tests.benchmarks.published import PATTERNS
from tests.benchmarks.report import print_table
from tests.support.client import Client
from tests.support.units import ship

LOADS = 9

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


async def measure(browser, server):
    await cold_load(browser, server)
    rows = [await crowd_in_the_console(browser, server, count) for count in (20, 200)]
    print_table(["Vehicles in the console", "End of a round until it is drawn, ms", "Undo"], rows)

"""From a click to the last screen."""

from tests.benchmarks.browser.games import close_game, seated_game
from tests.benchmarks.published import PATTERNS
from tests.benchmarks.report import print_table, quantile
from tests.support.client import Client
from tests.support.units import mech

CLICKS = 60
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


async def measure(browser, host, server):
    rows = []
    for screens in (6, 2):
        rows.append(await in_the_console(browser, server, screens))
        rows += [await in_foundry(browser, host, server, screens, relayed=way) for way in (False, True)]
        rows.append(await plain_chat(browser, host, server, screens))
    heading = ["Click to the last screen, ms", "Screens", "In the page, p50", "p95", "Its frame, p50", "p95"]
    print_table(heading, rows)

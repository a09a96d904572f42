/** The strip over the board: the offline marker, the catch-up, cards that are not in chat, questions, and the action bar. */

/** @import { Card } from "../../../protocol/protocol.js" */
/** @import { Clock } from "./clock.js" */
/** @import { FoundrySession } from "./session.js" */
import { liveCard } from "../ui/card.js";
import { button, h, iconButton, morph } from "../ui/dom.js";
import { offlineMarker } from "../ui/offline.js";
import { promptList } from "../ui/prompts.js";
import { t } from "../ui/text.js";
import { unitHead, unitInBrief, unitWidget } from "../ui/unit.js";
import { messageId } from "./messages.js";
import { mount } from "./mount.js";
import { settingChanges } from "./settings.js";
import { showUnit } from "./windows.js";

const MOST_CARDS = 2;
/** They cover the board, and the log keeps them. */
const CARD_MS = 20_000;
/**
 * How long chat has to show a card. A public one may never come, if the writer's computer has just died;
 * a secret one may come all the same, in outline.
 */
const POSTING_MS = { public: 2000, other: 200 };

/**
 * @param {FoundrySession} session
 * @param {Clock} clock
 * @param {() => void} showPairing
 */
export function showDock(session, clock, showPairing) {
  const table = h("div", "heatcheck-dock-table", catchUp(session, clock), cardsOutsideChat(session), promptList(session).element, selectedUnit(session));
  const dock = h("aside", { id: "heatcheck-dock", class: "hc-root", "aria-label": "heatcheck" }, outage(session, showPairing), table);
  const arrange = () => {
    dock.dataset.place = game.settings.get("heatcheck", "dock");
    table.hidden = session.client.status === "stopped";
  };
  settingChanges.on("dock", arrange);
  session.client.on("status", arrange);
  arrange();
  document.body.append(dock);
}

/**
 * @param {FoundrySession} session
 * @param {() => void} showPairing
 */
function outage(session, showPairing) {
  const { link, client } = session;
  const marker = offlineMarker(session, { explain: () => link.explain() });
  const pair = button(t("Foundry.Pairing.Open"), showPairing, { hidden: true });
  const redraw = () => {
    marker.redraw();
    pair.hidden = !game.user.isGM || (Boolean(client.copy.table) && !link.needsCode);
  };
  client.on("status", redraw);
  link.on("explanation", redraw);
  return h("div", "heatcheck-outage", marker.element, pair);
}

/**
 * @param {FoundrySession} session
 * @param {Clock} clock
 */
function catchUp(session, clock) {
  /** @param {boolean} skip */
  const choose = (skip) => async (/** @type {HTMLButtonElement} */ pressed) => {
    pressed.disabled = true;
    await clock.catchUp({ skip });
    pressed.disabled = false;
  };
  const element = h("div", "heatcheck-catch-up");
  function redraw() {
    const { missed } = clock;
    const question = h(
      "section",
      "hc-prompt hc-prompt-mine",
      h("b", "hc-prompt-unit", t("Foundry.Clock.Title")),
      h("p", "hc-prompt-text", [...missed, t("Foundry.Clock.Paused")].join(" ")),
      h("div", "hc-offers", button(t("Foundry.Clock.Run"), choose(false), { kind: "hc-main" }), button(t("Foundry.Clock.Skip"), choose(true))),
    );
    morph(element, missed.length > 0 && question);
  }
  settingChanges.on("clock", redraw);
  session.client.on("status", redraw);
  for (const hook of /** @type {const} */ (["updateCombat", "deleteCombat", "updateWorldTime"])) Hooks.on(hook, redraw);
  return element;
}

/**
 * The latest cards that chat does not have: secret ones, and those made with no GM online.
 * @param {FoundrySession} session
 */
function cardsOutsideChat(session) {
  const element = h("div", { class: "heatcheck-aside", role: "log" });
  /** @type {Set<string>} Messages that have yet to come. One that came and was deleted is not missing. */
  const awaited = new Set();

  /** @param {Card} card @param {string} id */
  function show(card, id) {
    if (!awaited.delete(id)) return;
    const dismiss = iconButton("close", t("Close"), () => entry.remove());
    const entry = h("div", { "data-message": id }, mount(() => liveCard(session, card)), h("span", "hc-tag", t("Foundry.NotInChat")), dismiss);
    const timer = setInterval(() => {
      if (entry.matches(":hover")) return;
      entry.remove();
      clearInterval(timer);
    }, CARD_MS);
    element.append(entry);
    if (element.childElementCount > MOST_CARDS) element.firstElementChild?.remove();
  }

  session.shown.on("card", ({ card, isPublic }) => {
    const id = messageId(card);
    if (card.quiet || game.messages.has(id)) return;
    awaited.add(id);
    setTimeout(() => show(card, id), isPublic ? POSTING_MS.public : POSTING_MS.other);
  });
  Hooks.on("createChatMessage", ({ id }) => {
    awaited.delete(id ?? "");
    element.querySelector(`[data-message="${id}"]`)?.remove();
  });
  return element;
}

/** @param {FoundrySession} session */
function selectedUnit(session) {
  const element = h("div", "heatcheck-bar");
  /** @type {string | undefined} */
  let shown;

  /** @param {string} id */
  function bar(id) {
    const more = () => button(t("Foundry.More"), () => showUnit(session, id), { kind: "hc-quiet" });
    return unitWidget(session, id, "hc-unit", (unit) => [unitHead(session, unit, more()), h("div", "heatcheck-brief", unitInBrief(session, unit))]);
  }

  function follow() {
    const unit = game.settings.get("heatcheck", "actionBar") ? session.selected() : undefined;
    const id = unit?.offers && unit.id;
    if (id !== shown) element.replaceChildren(...(id ? [mount(() => bar(id))] : []));
    shown = id;
  }

  session.client.on("change", follow);
  settingChanges.on("actionBar", follow);
  for (const hook of /** @type {const} */ (["controlToken", "canvasReady", "updateUser"])) Hooks.on(hook, follow);
  return element;
}

/** @import { Card } from "../../protocol/protocol.js" */
/** @import { Client } from "../scripts/client/client.js" */
/** @import { Key } from "./keyring.js" */
import { commandBox } from "../scripts/ui/command.js";
import { button, h } from "../scripts/ui/dom.js";
import { cardFeed } from "../scripts/ui/feed.js";
import { offlineMarker } from "../scripts/ui/offline.js";
import { isMine, promptList } from "../scripts/ui/prompts.js";
import { Session } from "../scripts/ui/session.js";
import { tableControls, tableWidget } from "../scripts/ui/table.js";
import { t } from "../scripts/ui/text.js";
import { Roster } from "./roster.js";
import { seatTools, topBar } from "./top-bar.js";

const TONES = ["plain", "good", "warning", "danger", "critical"];

/**
 * The whole console for one seat. A narrow screen shows one part at a time, by tabs.
 * @param {Client} client
 * @param {Key} key
 */
export function tablePage(client, key) {
  /** @type {Session} */
  const session = new Session(client, { selected: () => roster.selected });
  const roster = new Roster(session);
  const commands = commandBox(session);
  const tabs = ["units", "log", "table"].map((name) =>
    button(t(`Console.Tab.${name}`), () => show(name), { kind: "hc-tab", value: name }),
  );
  const doors = tableWidget(session, "hc-offers", () => client.copy.isGm && seatTools(session, key));
  const page = h(
    "div",
    "hc-page",
    topBar(session, key),
    offlineMarker(session).element,
    roster.element,
    promptList(session).element,
    h("aside", { class: "hc-side", "aria-label": t("Feed.Title") }, cardFeed(session).element, commands),
    h("section", "hc-manage", tableControls(session).element, doors.element),
    latestCard(session, () => show("log")),
    h("nav", "hc-tabs", tabs),
  );

  /** @param {string} name */
  function show(name) {
    page.dataset.hcTab = name;
    for (const tab of tabs) tab.ariaPressed = String(tab.value === name);
  }

  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || /** @type {Element} */ (event.target).matches("input, select, textarea")) return;
    event.preventDefault();
    show("log");
    commands.querySelector("input")?.focus();
  });
  client.on("change", ({ prompts }) => prompts && showTitle(session));
  show("units");
  return page;
}

/**
 * The browser's tab counts the questions that this seat owes.
 * @param {Session} session
 */
function showTitle(session) {
  const owed = session.copy.prompts.filter((prompt) => isMine(session, prompt)).length;
  document.title = t(owed ? "Console.TitleOwed" : "Console.Title", { owed, table: session.copy.table?.name ?? "" });
}

/**
 * Where the log is out of sight: the gravest card of the last thing that happened.
 * @param {Session} session
 * @param {() => void} openLog
 */
function latestCard(session, openLog) {
  /** @type {Card | undefined} */
  let card;
  const gravity = (/** @type {Card} */ each) => (each.quiet ? -1 : TONES.indexOf(each.tone ?? "plain"));
  session.client.on("change", ({ cards, reset }) => {
    const latest = cards.filter(({ seq }) => !reset || seq === cards.at(-1)?.seq);
    card = latest.toSorted((one, other) => gravity(other) - gravity(one))[0] ?? card;
  });
  const draw = () =>
    card &&
    h(
      "button",
      {
        type: "button",
        class: `hc-latest-card hc-tone-${card.tone ?? "plain"} ${card.undone ? "hc-undone" : ""}`,
        onclick: openLog,
      },
      h("b", "hc-card-title", [card.name, card.title].filter(Boolean).join(" · ")),
      h("span", "hc-card-line", card.lines?.join(" ")),
    );
  return session.live(h("div", { class: "hc-latest", "aria-live": "polite" }), ({ cards }) => cards.length > 0, draw)
    .element;
}

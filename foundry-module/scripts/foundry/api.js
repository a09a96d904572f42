/** What macros and other modules may use. docs/foundry.md describes it. */

/** @import { FoundrySession } from "./session.js" */
import { textAction } from "../ui/command.js";
import { showUnit } from "./windows.js";

/**
 * @param {FoundrySession} session
 * @param {() => void} showMain
 */
export function publishApi(session, showMain) {
  const { client, copy, shown } = session;
  /** @param {Parameters<FoundrySession["attempt"]>[0]} action @param {{dice?: number[], force?: boolean, blind?: boolean}} [options] */
  const send = (action, options) => session.send(action, { label: String(action.type), ...options });
  // Views are copied on the way out, so that no macro can bend this tab's picture of the table.
  const api = {
    get status() {
      return client.status;
    },
    units: () => structuredClone([...copy.units.values()]),
    /** @param {Token.Implementation | TokenDocument.Implementation | Actor.Implementation} [holder] */
    unit: (holder) => structuredClone(holder ? session.unitOf("actor" in holder ? holder.actor : holder) : session.selected()),
    send,
    run: (/** @type {string} */ line) => session.send(textAction(session, line), { label: line }),
    open: (/** @type {string | undefined} */ unit) => (unit ? showUnit(session, unit) : showMain()),
  };
  Object.assign(game.modules.get("heatcheck"), { api });

  client.on("status", (status) => Hooks.callAll("heatcheck.status", status));
  shown.on("card", ({ card }) => Hooks.callAll("heatcheck.card", structuredClone(card)));
  shown.on("change", ({ units }) => {
    for (const id of units) Hooks.callAll("heatcheck.unit", id, structuredClone(copy.units.get(id) ?? null));
  });
}

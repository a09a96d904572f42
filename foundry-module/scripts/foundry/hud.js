/** The token HUD: a unit's actions, or for the GM the ways to give a token a unit. */

/** @import { UnitView } from "../../../protocol/protocol.js" */
/** @import { FoundrySession } from "./session.js" */
import { h } from "../ui/dom.js";
import { openForm } from "../ui/form.js";
import { openMenu } from "../ui/offers.js";
import { pickOne } from "../ui/overlay.js";
import { t } from "../ui/text.js";
import { withRowName } from "../ui/unit.js";
import { isMechSheet } from "./salvage-union.js";
import { actorOf } from "./session.js";
import { corrections, placement } from "./units.js";
import { showUnit } from "./windows.js";

/** @param {FoundrySession} session */
export function joinHud(session) {
  Hooks.on("renderTokenHUD", (hud, html) => {
    const token = hud.object?.document;
    const actor = token?.actor;
    if (!token || !actor || !session.copy.table || session.client.status === "stopped") return;
    if (!session.copy.isGm && !session.unitOf(actor)?.offers) return;
    // The HUD stays open while its token gains a unit, so the unit is looked up on each click.
    const onclick = (/** @type {Event} */ event) => {
      const anchor = /** @type {HTMLElement} */ (event.currentTarget);
      const unit = session.unitOf(actor);
      if (unit) showActions(session, unit, anchor);
      else pickOne(anchor, t("Foundry.Hud.Add", { name: token.name }), waysToAdd(session, token, actor));
    };
    const label = t("Foundry.Hud.Label");
    // The HUD is a form, and Foundry ignores every keybinding while a form's button has focus, unless told not to.
    const props = { type: "button", class: "control-icon", "aria-label": label, "data-tooltip": label, "data-keyboard-focus": "false", onclick };
    html.querySelector(".col.right")?.append(h("button", props, h("i", { class: "fa-solid fa-fire", inert: true })));
  });
}

/**
 * @param {FoundrySession} session
 * @param {UnitView} unit
 * @param {HTMLElement} anchor
 */
function showActions(session, { id, name, offers = [], rows = [], roll, turn_offers = [], overrides = [] }, anchor) {
  const named = offers.map((offer) => withRowName(offer, rows));
  const first = named.filter((offer) => offer.primary || !offer.row);
  const menus = [
    { id: "more", label: t("Foundry.Hud.More"), menu: named.filter((offer) => !first.includes(offer)) },
    { id: "overrides", label: t("Unit.Overrides"), menu: overrides },
  ];
  const all = [...(roll?.offers ?? []), ...first, ...turn_offers, ...menus.filter(({ menu }) => menu.length)];
  if (all.length) openMenu(session, name, all, anchor, { unit: id });
  else showUnit(session, id);
}

/**
 * @param {FoundrySession} session
 * @param {TokenDocument.Implementation} token
 * @param {Actor.Implementation} actor
 */
function waysToAdd(session, token, actor) {
  const unit = placement(session, token, actor);
  const units = [...session.copy.units.values()];
  const forms = (session.copy.table?.add_offers ?? []).flatMap(({ label, form }) =>
    form ? [{ label, choose: () => openForm(session, form, { draft: { unit } }) }] : [],
  );
  const readSheet = () => openForm(session, "unit.import", { draft: { unit, text: JSON.stringify(actor.toObject()) } });
  const twins = units.filter((other) => actorOf(other)?.id === actor.id).slice(0, 1).map(({ id, name }) => ({
    label: t("Foundry.Hud.Copy", { name }),
    choose: () => session.send({ type: "unit.copy", source: id, unit }),
  }));
  const loose = units.filter((other) => !actorOf(other)).map((other) => ({
    label: t("Foundry.Hud.Attach", { name: other.name }),
    choose: () => session.send({ type: "unit.set", unit: other.id, values: { actor: unit.actor, ...corrections(session, other, actor) } }),
  }));
  return [...twins, ...(isMechSheet(actor) ? [{ label: t("Foundry.Hud.Sheet"), choose: readSheet }] : []), ...forms, ...loose];
}

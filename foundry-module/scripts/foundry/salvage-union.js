/** The one place that knows a game: the sheets of Foundry's `salvage-union` system. */

/** @import { UnitView } from "../../../protocol/protocol.js" */
/** @import { Cell } from "./sheets.js" */
import { t } from "../ui/text.js";
import { isFirstTime } from "./settings.js";

/** @typedef {UnitView & {parts?: {id: string, name: string, condition: string}[]}} Mech */

const NUMBERS = { heat: "system.heat.value", sp: "system.sp.value", ep: "system.energy-points.value" };
/** An item's `system.status` is a position in this list. */
const CONDITIONS = ["intact", "damaged", "destroyed"];

/** @param {Actor.Implementation} actor */
export const isMechSheet = (actor) => game.system.id === "salvage-union" && ["mech", "npc-mech"].includes(actor.type);

/**
 * @param {Mech} mech
 * @param {Actor.Implementation} actor
 * @returns {Cell[]}
 */
export function mechCells(mech, actor) {
  if (!mech.parts) return [];
  const numbers = Object.entries(NUMBERS).flatMap(([field, path]) => {
    const value = Reflect.get(mech, field);
    const values = (/** @type {number} */ edited) => ({ [field]: edited });
    return value === null ? [] : [{ document: actor, path, value, values }];
  });
  const spare = new Set(actor.items.filter((item) => !mech.parts?.some(({ id }) => id === item.id)));
  const parts = mech.parts.flatMap(({ id, name, condition }) => {
    const item = actor.items.get(id) ?? [...spare].find((one) => one.name.toLowerCase() === name.toLowerCase());
    if (!item) return [];
    spare.delete(item);
    const values = (/** @type {number} */ status) => ({ conditions: { [id]: CONDITIONS[status] } });
    return [{ document: item, path: "system.status", value: CONDITIONS.indexOf(condition), values }];
  });
  return [...numbers, ...parts];
}

export function warnOfDoubleHeat() {
  const rival = "salvage-union-combat-automation";
  if (game.modules.get(rival)?.active && isFirstTime(rival)) ui.notifications?.warn(t("Foundry.DoubleHeat"), { permanent: true });
}

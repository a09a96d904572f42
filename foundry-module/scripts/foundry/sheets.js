/** One number: the writer copies the server's values to actors' sheets, and edits of a sheet to the server. */

/** @import { UnitView } from "../../../protocol/protocol.js" */
/** @import { Writer } from "../link/writer.js" */
/** @import { FoundrySession } from "./session.js" */
import { asName } from "../link/seats.js";
import { t } from "../ui/text.js";
import { isMechSheet, mechCells } from "./salvage-union.js";
import { actorOf } from "./session.js";
import { settingChanges } from "./settings.js";

/**
 * A number that a document shows at `path`. `values` turns an edit of it into the values of a `unit.set`.
 * @typedef {object} Cell
 * @property {Actor.Implementation | Item.Implementation} document
 * @property {string} path
 * @property {number} value What the server holds.
 * @property {(edited: number) => Record<string, unknown>} values
 */

/** Marks the mirror's own updates, so that they do not come back as edits. */
const MIRRORED = { heatcheck: true };

/**
 * Every browser receives every sheet, so only an open unit has cells.
 * @param {UnitView | undefined} unit
 * @returns {Cell[]}
 */
function cellsOf(unit) {
  const actor = actorOf(unit);
  if (!actor || unit?.visibility !== "open") return [];
  const cells = isMechSheet(actor) ? mechCells(unit, actor) : namedCell(unit, actor);
  return cells.filter((cell) => read(cell.document, cell) !== undefined);
}

/**
 * @param {UnitView} unit
 * @param {Actor.Implementation} actor
 * @returns {Cell[]}
 */
function namedCell(unit, actor) {
  const named = game.settings.get("heatcheck", "mirrorPath").trim();
  const gauge = unit.gauges?.find(({ on_token }) => on_token);
  if (!named || !gauge) return [];
  // Foundry lists a bar's attribute with neither `system.` nor `.value`.
  const path = named.startsWith("system.") ? named : `system.${named}`;
  const isBar = foundry.utils.hasProperty(actor, `${path}.value`);
  const values = (/** @type {number} */ value) => ({ [gauge.field ?? ""]: value });
  return [{ document: actor, path: isBar ? `${path}.value` : path, value: gauge.value, values }];
}

/**
 * Sheets keep some numbers as text.
 * @param {object} source
 * @param {Cell} cell
 */
function read(source, { path }) {
  const found = foundry.utils.getProperty(source, path);
  return found === undefined ? undefined : Number(found);
}

/**
 * @param {FoundrySession} session
 * @param {Writer} writer
 */
export function mirrorSheets(session, writer) {
  const { copy } = session;

  /** @param {string} id */
  async function write(id) {
    if (session.shown.holds(id)) return;
    const stale = cellsOf(copy.units.get(id)).filter((cell) => read(cell.document, cell) !== cell.value);
    for (const [document, cells] of Map.groupBy(stale, (cell) => cell.document)) {
      await /** @type {any} */ (document).update(Object.fromEntries(cells.map(({ path, value }) => [path, value])), { ...MIRRORED });
    }
  }

  /** @param {Iterable<string>} ids */
  const writeAll = (ids = copy.units.keys()) => [...ids].forEach((id) => writer.run(() => write(id)));

  /**
   * @param {Cell["document"]} document
   * @param {object} changes
   * @param {object} options
   * @param {string} userId
   */
  function edited(document, changes, options, userId) {
    const id = session.unitOf(document.documentName === "Item" ? document.parent : document)?.id;
    if (!id || "heatcheck" in options) return;
    const reason = t("Foundry.SheetEdit", { user: asName(game.users.get(userId)?.name ?? "") });
    writer.runOrKeep(async () => {
      const values = cellsOf(copy.units.get(id)).flatMap((cell) => {
        const value = cell.document === document ? read(changes, cell) : undefined;
        return value === undefined || value === cell.value ? [] : [cell.values(value)];
      });
      if (!values.length) return;
      await writer.send({ type: "unit.set", unit: id, values: Object.assign({}, ...values), reason });
      // Puts back an edit that the server did not take.
      writeAll([id]);
    });
  }

  session.shown.on("change", ({ units }) => writeAll(units));
  writer.on("elected", () => writeAll());
  settingChanges.on("mirrorPath", () => writeAll());
  Hooks.on("updateActor", edited);
  Hooks.on("updateItem", edited);
}

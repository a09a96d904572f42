/** Keeps units in step with their actors and tokens: who owns them, who sees them, copies and deletions. */

/** @import { UnitView } from "../../../protocol/protocol.js" */
/** @import { Writer } from "../link/writer.js" */
/** @import { FoundrySession } from "./session.js" */
import { asName } from "../link/seats.js";
import { actorOf } from "./session.js";

/**
 * Who a token's new unit is.
 * @param {FoundrySession} session
 * @param {TokenDocument.Implementation} token
 * @param {Actor.Implementation} actor
 */
export function placement(session, token, actor) {
  const owners = ownersOf(session, actor);
  const name = asName(actor.isToken ? token.name : actor.name);
  return { actor: actor.uuid, name, owners, visibility: visibilityOf(actor, owners, "veiled") };
}

/**
 * The seats of the players who own the actor.
 * @param {FoundrySession} session
 * @param {Actor.Implementation} actor
 */
function ownersOf({ copy }, actor) {
  const players = game.users.filter((user) => !user.isGM && actor.testUserPermission(user, "OWNER"));
  return players.map((user) => user.id).filter((id) => copy.seatView(id));
}

/**
 * @param {Actor.Implementation} actor
 * @param {string[]} owners
 * @param {UnitView["visibility"]} otherwise
 */
function visibilityOf(actor, owners, otherwise) {
  if (owners.length) return "open";
  // Foundry's list also has drag previews, and tokens of deleted scenes.
  const isPlaced = (/** @type {TokenDocument.Implementation} */ token) => game.scenes.get(token.parent?.id ?? "")?.tokens.get(token.id ?? "") === token;
  const tokens = actor.getDependentTokens({ linked: true }).filter(isPlaced);
  // A token left in view on an old scene must not give away an ambush on this one.
  const inPlay = tokens.filter((token) => token.parent?.active);
  return tokens.length && (inPlay.length ? inPlay : tokens).every((token) => token.hidden) ? "hidden" : otherwise;
}

/**
 * The values that would bring a unit in step with its actor. What a GM chose in heatcheck stands until
 * Foundry says otherwise: only a reveal lifts `hidden`, and only a change of ownership takes an owner away.
 * @param {FoundrySession} session
 * @param {UnitView} unit
 * @param {Actor.Implementation} actor
 * @param {{revealed?: boolean, reowned?: boolean}} [news]
 */
export function corrections(session, unit, actor, { revealed, reowned } = {}) {
  const seats = unit.owners.flatMap((id) => session.copy.seatView(id) ?? []);
  const kept = seats.filter((seat) => !(reowned && seat.foundry)).map(({ id }) => id);
  const owners = [...new Set([...kept, ...ownersOf(session, actor)])].sort();
  const veil = unit.owners.length > 0 || (revealed && unit.visibility === "hidden");
  const visibility = visibilityOf(actor, owners, veil ? "veiled" : unit.visibility);
  const isInStep = visibility === unit.visibility && String(owners) === String(unit.owners.toSorted());
  return isInStep ? null : { owners, visibility };
}

/**
 * @param {FoundrySession} session
 * @param {Writer} writer
 */
export function followTokens(session, writer) {
  /** @type {Set<string | null>} Actors whose tokens have come into view. */
  const revealed = new Set();
  /** @type {Set<string | null>} Actors whose ownership has changed, by id, which their unlinked tokens share. */
  const reowned = new Set();

  /** One command for all units, so that hiding thirty tokens is not thirty commands. */
  async function align() {
    const entries = [...session.copy.units.values()].flatMap((unit) => {
      const actor = actorOf(unit);
      const values = actor && corrections(session, unit, actor, { revealed: revealed.has(unit.actor), reowned: reowned.has(actor.id) });
      return values ? [[unit.id, values]] : [];
    });
    revealed.clear();
    reowned.clear();
    if (entries.length) await writer.send({ type: "units.set", values: Object.fromEntries(entries) });
  }

  /** @param {TokenDocument.Implementation} token */
  function tokenShownOrHidden(token) {
    const uuid = token.actor?.uuid;
    if (!uuid || !session.unitOf({ uuid })) return;
    if (!token.hidden) writer.runOrKeep(() => revealed.add(uuid));
    writer.run(align);
  }

  /**
   * Foundry moves a token to another scene by deleting it and naming its replacement.
   * @param {{id: string | null, uuid: string | null}} deleted A token, a scene or an actor.
   * @param {object} options
   */
  function removeUnitsIn({ id, uuid }, options) {
    const replacement = /** @type {{replacements?: Record<string, string>}} */ (options).replacements?.[id ?? ""];
    writer.runOrKeep(async () => {
      const heir = /** @type {TokenDocument.Implementation | null} */ (replacement ? fromUuidSync(replacement) : null)?.actor;
      for (const unit of [...session.copy.units.values()]) {
        if (!`${unit.actor}.`.startsWith(`${uuid}.`) || actorOf(unit)) continue;
        const action = heir ? { type: "unit.set", values: { actor: heir.uuid } } : { type: "unit.remove" };
        await writer.send({ ...action, unit: unit.id });
      }
    });
    writer.run(align);
  }

  let seats = "";
  session.client.on("change", ({ table }) => {
    const now = table ? JSON.stringify(session.copy.table?.seats.map(({ id, role }) => [id, role])) : seats;
    if (now !== seats) writer.run(align);
    seats = now;
  });
  writer.on("elected", () => writer.run(align));
  Hooks.on("updateActor", ({ id }, changes) => {
    // Foundry's ownership dialog replaces the whole field, under the key `==ownership`.
    if (!Object.keys(changes).some((key) => key.endsWith("ownership"))) return;
    writer.runOrKeep(() => reowned.add(id));
    writer.run(align);
  });
  Hooks.on("updateToken", (token, changes) => void ("hidden" in changes && tokenShownOrHidden(token)));
  Hooks.on("createToken", tokenShownOrHidden);
  Hooks.on("updateScene", (scene, changes) => {
    if (changes.active) scene.tokens.filter((token) => token.actorLink).forEach(tokenShownOrHidden);
  });
  for (const hook of /** @type {const} */ (["deleteToken", "deleteScene", "deleteActor"])) Hooks.on(hook, removeUnitsIn);
  copyPastedTokens(session);
}

/**
 * Only the tab that pastes knows what was copied, so it sends the command, writer or not.
 * @param {FoundrySession} session
 */
function copyPastedTokens(session) {
  /** @type {{actorId: string | null, source?: string}[]} */
  let pasting = [];
  Hooks.on("pasteToken", (tokens, _data, { cut }) => {
    const copied = cut || !session.copy.isGm ? [] : tokens.filter((token) => !token.document.actorLink);
    pasting = copied.map((token) => ({ actorId: token.document.actorId, source: session.unitOf(token.actor)?.id }));
  });
  Hooks.on("createToken", (token, _options, userId) => {
    const index = pasting.findIndex(({ actorId }) => actorId === token.actorId);
    if (index < 0 || userId !== game.user.id || !token.actor?.isToken) return;
    const [{ source }] = pasting.splice(index, 1);
    if (source) session.send({ type: "unit.copy", source, unit: placement(session, token, token.actor) });
  });
}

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
 * The players who own the actor. Seats that are not Foundry's, such as a phone's, keep what they have.
 * @param {FoundrySession} session
 * @param {Actor.Implementation} actor
 * @param {string[]} [now]
 */
function ownersOf({ copy }, actor, now = []) {
  const players = game.users.filter((user) => !user.isGM && actor.testUserPermission(user, "OWNER"));
  const seated = players.map((user) => user.id).filter((id) => copy.seatView(id));
  return [...now.filter((id) => copy.seatView(id) && !copy.seatView(id)?.foundry), ...seated].sort();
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
  return tokens.length && tokens.every((token) => token.hidden) ? "hidden" : otherwise;
}

/**
 * The values that would bring a unit in step with its actor. Only a reveal lifts `hidden`, and nothing but a
 * hidden token or the loss of its owners lowers `open`, so a GM's own choice stands.
 * @param {FoundrySession} session
 * @param {UnitView} unit
 * @param {Actor.Implementation} actor
 * @param {boolean} [revealed]
 */
export function corrections(session, unit, actor, revealed = false) {
  const owners = ownersOf(session, actor, unit.owners);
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

  /** One command for all units, so that hiding thirty tokens is not thirty commands. */
  async function align() {
    const entries = [...session.copy.units.values()].flatMap((unit) => {
      const actor = actorOf(unit);
      const values = actor && corrections(session, unit, actor, revealed.has(unit.actor));
      return values ? [[unit.id, values]] : [];
    });
    revealed.clear();
    if (entries.length) await writer.send({ type: "units.set", values: Object.fromEntries(entries) });
  }

  /** @param {TokenDocument.Implementation} token */
  function tokenShownOrHidden(token) {
    const uuid = token.actor?.uuid;
    if (!uuid || !session.unitOf({ uuid })) return;
    if (!token.hidden) writer.runOrKeep(() => revealed.add(uuid));
    writer.run(align);
  }

  /** @param {{uuid: string | null}} deleted A token, a scene or an actor. */
  function removeUnitsIn({ uuid }) {
    writer.runOrKeep(async () => {
      for (const unit of [...session.copy.units.values()]) {
        const isGone = `${unit.actor}.`.startsWith(`${uuid}.`) && !actorOf(unit);
        if (isGone) await writer.send({ type: "unit.remove", unit: unit.id });
      }
    });
  }

  let seats = "";
  session.client.on("change", ({ table }) => {
    const now = table ? JSON.stringify(session.copy.table?.seats.map(({ id, role }) => [id, role])) : seats;
    if (now !== seats) writer.run(align);
    seats = now;
  });
  writer.on("elected", () => writer.run(align));
  Hooks.on("updateActor", (_actor, changes) => {
    // Foundry's ownership dialog replaces the whole field, under the key `==ownership`.
    if (Object.keys(changes).some((key) => key.endsWith("ownership"))) writer.run(align);
  });
  Hooks.on("updateToken", (token, changes) => void ("hidden" in changes && tokenShownOrHidden(token)));
  Hooks.on("createToken", tokenShownOrHidden);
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

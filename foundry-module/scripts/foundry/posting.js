/** The writer puts the players' version of each card in chat. */

/** @import { Card } from "../../../protocol/protocol.js" */
/** @import { Writer } from "../link/writer.js" */
/** @import { FoundrySession } from "./session.js" */
import { staticCard } from "../ui/card.js";
import { publicly } from "./generation.js";
import { cardIn, messageId, rollsOf } from "./messages.js";
import { actorOf } from "./session.js";

/**
 * @param {FoundrySession} session
 * @param {Writer} writer
 */
export function postCards({ client, copy }, writer) {
  // A queue of its own, so that no card waits for the server to answer something else.
  const run = writer.queue();
  let joinedAt = 0;

  /** @param {Card} card */
  async function post(card) {
    const _id = messageId(card);
    const message = game.messages.get(_id);
    // As one string, because an update merges objects and would keep fields that the card has lost.
    const flags = { card: JSON.stringify(card) };
    // An invisible word joiner keeps Foundry from reading `[[1d6]]` or `@UUID[…]` in a name as markup.
    const data = { content: staticCard(card).outerHTML.replaceAll("[", "\u2060["), rolls: rollsOf(card) };
    if (cardIn(message)) return message?.update({ ...data, flags: { heatcheck: flags } });
    if (card.quiet || card.undone) return;
    await message?.delete();
    const actor = actorOf(copy.units.get(card.unit ?? ""));
    // Given no actor, Foundry would speak as the writer's selected token, which may be a hidden one.
    const speaker = { ...(actor && ChatMessage.getSpeaker({ actor })), alias: card.name || "heatcheck" };
    const late = card.seq <= joinedAt;
    const source = { ...data, _id, speaker, flags: { heatcheck: { ...flags, late } }, ...(late && { sound: null }) };
    return ChatMessage.create(source, { keepId: true, ...publicly() });
  }

  client.on("welcome", ({ seq }) => (joinedAt = seq));
  client.on("post", ({ seq, cards }) => {
    for (const card of cards) run(() => post(card));
    run(() => client.posted(seq));
  });
}

/** The writer gives each Foundry user a seat, and vouches for those who claim their own. */

/** @import { Client } from "../client/client.js" */
/** @import { Writer } from "./writer.js" */
import { hear, tell } from "./messages.js";

/** A name as the server takes it. @param {string} name */
export const asName = (name) => [...name.replace(/\p{Cc}/gu, " ").trim()].slice(0, 100).join("") || "?";

/** @param {{id: string, name: string, role: string}[]} seats */
const roster = (seats) => JSON.stringify(seats.map(({ id, name, role }) => [id, name, role]).sort());

/**
 * @param {Client} client
 * @param {Writer} writer
 */
export function seatUsers(client, writer) {
  const seats = () => client.copy.table?.seats.filter((seat) => seat.foundry) ?? [];
  const admitted = () => roster(seats().filter((seat) => !seat.revoked));
  let announced = "";

  async function sync() {
    const users = game.users
      .filter((user) => user.role > CONST.USER_ROLES.NONE)
      .map((user) => ({ id: user.id, name: asName(user.name), role: /** @type {"gm" | "player"} */ (user.isGM ? "gm" : "player") }));
    if (roster(users) !== roster(seats())) await writer.send({ type: "seats.sync", users });
  }

  /** Those who were waiting for a seat, or for a relay, try again at once. @param {"lease" | "seats"} kind */
  function announce(kind) {
    if (kind === "lease" || admitted() !== announced) tell({ kind });
    announced = admitted();
  }

  writer.on("elected", () => writer.run(() => sync().then(() => announce("lease"))));
  client.on("change", ({ table }) => table && writer.run(() => announce("seats")));
  for (const hook of /** @type {const} */ (["createUser", "updateUser", "deleteUser"])) {
    Hooks.on(hook, () => writer.run(sync));
  }
  hear({ nonce: ({ text }, sender) => writer.run(() => void client.vouch(text, sender.id)) });
}

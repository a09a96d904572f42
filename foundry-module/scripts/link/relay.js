/** The writer's end of the relay: it opens each player's connection for them, and pipes the frames. */

/** @import { Writer } from "./writer.js" */
import { hear, tell } from "./messages.js";
import { pairedAddress } from "./pairing.js";

/** A tab that vanishes cannot close its pipe, so a user's oldest one gives way. */
const PIPES_FOR_EACH_USER = 4;

/** @typedef {{id: string, user: User.Stored, socket: WebSocket}} Pipe */

/** @param {Writer} writer */
export function relayForPlayers(writer) {
  /** @type {Set<Pipe>} */
  const pipes = new Set();
  const pipesOf = (/** @type {User.Implementation} */ user) => [...pipes].filter((pipe) => pipe.user.id === user.id);
  const find = (/** @type {string} */ id, /** @type {User.Stored} */ user) => pipesOf(user).find((pipe) => pipe.id === id);

  /** @param {Pipe | undefined} pipe */
  function close(pipe) {
    if (!pipe || !pipes.delete(pipe)) return;
    pipe.socket.close();
    tell({ kind: "closed", pipe: pipe.id }, [pipe.user.id]);
  }

  /** @param {string} id @param {User.Stored} user */
  function open(id, user) {
    if (!writer.leading || user.isGM || find(id, user)) return;
    close(pipesOf(user).at(-PIPES_FOR_EACH_USER));
    const pipe = { id, user, socket: new WebSocket(pairedAddress()) };
    pipes.add(pipe);
    pipe.socket.onopen = () => tell({ kind: "opened", pipe: id }, [user.id]);
    pipe.socket.onclose = () => close(pipe);
    pipe.socket.onmessage = ({ data: text }) => {
      const frame = JSON.parse(text);
      if (user.isGM || frame.token || frame.role === "gm") close(pipe);
      else tell({ kind: "down", pipe: id, text }, [user.id]);
    };
  }

  /** @param {Pipe | undefined} pipe @param {string} text */
  function forward(pipe, text) {
    if (pipe?.socket.readyState !== WebSocket.OPEN) return;
    const frame = playersFrame(text, pipe.user.id);
    // Encoded afresh, so that the server reads exactly what was checked.
    if (frame) pipe.socket.send(JSON.stringify(frame));
    else close(pipe);
  }

  hear({
    open: ({ pipe }, user) => open(pipe, user),
    up: ({ pipe, text }, user) => forward(find(pipe, user), text),
    close: ({ pipe }, user) => close(find(pipe, user)),
  });
  writer.on("resigned", () => pipes.forEach(close));
  Hooks.on("userConnected", (user, connected) => void (connected || pipesOf(user).forEach(close)));
}

/**
 * The frame, unless it is one that a relayed player may not send.
 * @param {string} text
 * @param {string} seat
 */
function playersFrame(text, seat) {
  try {
    const frame = JSON.parse(text);
    const isOwnClaim = frame.claim === seat && !frame.token && !frame.remember && !frame.writer;
    return frame.type !== "hello" || isOwnClaim ? frame : null;
  } catch {
    return null;
  }
}

/** @import { Download, Reply, Upload } from "../../../protocol/protocol.js" */
/** @import { Client, Refusal } from "./client.js" */

/** Small enough to fit a frame even if JSON escapes every character. */
const PART_LENGTH = 150_000;
const PAUSE_MS = 250;

/**
 * A long transfer outruns the seat's rate limit, so each part waits for its turn.
 * @param {Client} client
 * @param {Download | Upload} request
 * @returns {Promise<Reply | Refusal>}
 */
async function patiently(client, request) {
  for (;;) {
    const reply = await client.query(request);
    if (reply.type !== "refused" || reply.code !== "rate_limited") return reply;
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  }
}

/**
 * Fetch every part of the log or the export.
 * @param {Client} client
 * @param {Pick<Download, "what" | "unit">} request
 * @returns {Promise<Reply | Refusal>} A reply's `text` is the whole.
 */
export async function download(client, request) {
  let text = "";
  for (let part = 0; ; part += 1) {
    const reply = await patiently(client, { type: "download", ...request, part });
    if (reply.type === "refused") return reply;
    text += reply.text ?? "";
    if (!reply.more) return { ...reply, text };
  }
}

/**
 * Send an export, to be made a new table.
 * @param {Client} client
 * @param {string} text
 * @returns {Promise<Reply | Refusal>}
 */
export async function upload(client, text) {
  for (let part = 0, start = 0; ; part += 1) {
    let end = start + PART_LENGTH;
    const splitsPair = (text.codePointAt(end - 1) ?? 0) > 0xffff;
    if (splitsPair) end -= 1;
    const more = end < text.length;
    const reply = await patiently(client, { type: "upload", text: text.slice(start, end), part, more });
    if (reply.type === "refused" || !more) return reply;
    start = end;
  }
}

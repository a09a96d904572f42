// Default settings, but for the rate limit. Options: a fight from fights.mjs, `beats`, and `slowdisk`.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import WebSocket from "ws";
import { FIGHTS } from "./fights.mjs";

let tables;

export function command({ port, dir, options, rooms }) {
  const python = process.env.HEATCHECK_PYTHON;
  const names = Array.from({ length: rooms }, (_, i) => `r${i}`);
  const made = execFileSync(python, ["-m", "heatcheck", "table", "new", ...names, "--data", dir, "--json"]);
  tables = made.toString().trim().split("\n").map((line) => JSON.parse(line));
  const program = options.includes("slowdisk") ? ["../slow_disk.py"] : ["-m", "heatcheck"];
  return [python, ...program, "serve", "--port", port, "--data", dir, "--rate-limit", 0];
}

function until(socket, wanted) {
  return new Promise((resolve, reject) => socket.on("message", function listen(data) {
    const frame = JSON.parse(data);
    if (frame.type === "refused") reject(new Error(frame.message));
    if (wanted(frame)) socket.off("message", listen), resolve(frame);
  }));
}

export async function open({ port, room, options, onChange, onAck }) {
  const { table, gm_token } = tables[room];
  async function join(token) {
    const socket = new WebSocket(`ws://127.0.0.1:${port}/tables/${table}`);
    await once(socket, "open");
    socket.send(JSON.stringify({ type: "hello", protocol: 1, token, heartbeat: options.includes("beats") }));
    await until(socket, (frame) => frame.type === "welcome");
    return socket;
  }

  const gm = await join(gm_token);
  let sent = 0;
  const send = (action, dice) => gm.send(JSON.stringify({ type: "command", id: `c${++sent}`, action, dice }));
  const setUp = (action) => (send(action), until(gm, (frame) => frame.ack === `c${sent}`));

  const fight = FIGHTS[options.find((option) => option in FIGHTS) ?? "pushes"];
  const tokens = [];
  for (let p = 0; p < 5; p++) tokens.push((await setUp({ type: "seat.add", seat: `p${p}`, name: `Player ${p}` })).token);
  for (let u = 0; u < 12; u++) {
    const who = { id: `unit-${u}`, name: `Unit ${u}`, owners: [`p${u % 5}`] };
    await setUp({ type: "unit.add", unit: { ...who, ...fight.unit(room * 12 + u) } });
  }

  const sockets = [gm, ...await Promise.all(tokens.map(join))];
  for (const socket of sockets) socket.on("message", (data) => {
    const frame = JSON.parse(data);
    if (frame.type === "refused") throw new Error(frame.message);
    if (frame.type !== "update") return;
    onChange();
    if (frame.ack) onAck();
  });

  const steps = Array(12).fill(0);
  return {
    push: (index) => send(...fight.move(`unit-${index}`, steps[index]++, 1 + sent % 20)),
    close() { for (const socket of sockets) socket.terminate(); },
  };
}

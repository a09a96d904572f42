// Starts a server and plays rooms of six clients and twelve units on it. The first argument is NAME[+OPTION...].
// drivers/NAME.mjs exports:
//   command({port, dir, options, rooms}) -> argv of a one-process server on 127.0.0.1:port
//   async open({port, room, options, onChange, onAck}) -> {push(unit), close()}
// push() sends one command. onChange() is called as each client gets the change, and onAck() on the sender's ack.
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import os from "node:os";
import { setTimeout as sleep } from "node:timers/promises";

const [peer, ...options] = process.argv[2].split("+");
const driver = await import(`./drivers/${peer}.mjs`);

export const now = () => performance.now();
export const quantile = (values, q) => values.toSorted((a, b) => a - b)[Math.floor(values.length * q)];

const scratch = fs.mkdtempSync(`${os.tmpdir()}/heatcheck-load-`);
const children = [];
process.on("exit", () => {
  for (const child of children) child.kill("SIGKILL");
  fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
});
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));
setTimeout(() => { throw new Error("the benchmark timed out"); }, 400_000);

export function finish(figures) {
  console.log(JSON.stringify(figures));
  process.exit(0);
}

export async function start(rooms) {
  const probe = net.createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await new Promise((done) => probe.close(done));
  const [program, ...args] = driver.command({ port, dir: fs.mkdtempSync(`${scratch}/`), options, rooms });
  const child = spawn(program, args.map(String), { env: { NODE_ENV: "production" }, stdio: "ignore" });
  children.push(child);
  for (;; await sleep(4)) {
    if (child.exitCode !== null) throw new Error(`${peer}: the server exited`);
    const socket = net.connect(port, "127.0.0.1");
    if (await once(socket, "connect").then(() => socket.destroy(), () => false)) break;
  }
  const proc = (file) => fs.readFileSync(`/proc/${child.pid}/${file}`, "utf8");
  return {
    port,
    rssKiB: () => Number(proc("status").match(/VmRSS:\s+(\d+)/)[1]),
    cpuSeconds() { // user + system, all threads
      const fields = proc("stat").split(") ")[1].split(" ");
      return (Number(fields[11]) + Number(fields[12])) / 100;
    },
    stop() { child.kill("SIGKILL"); return once(child, "exit"); },
  };
}

// play() resolves, once the command is acked, with the milliseconds until the last of six clients had it.
async function openRoom(port, room) {
  let changes, acked, sent, took, done, count = 0;
  const check = () => { if (acked && changes === 6) done(took); };
  const link = await driver.open({
    port, room, options,
    onChange() {
      if (++changes > 6) throw new Error("more than six changes for one command");
      took = now() - sent;
      check();
    },
    onAck() { acked = true; check(); },
  });
  const play = () => new Promise((resolve) => {
    [changes, acked, done, sent] = [0, false, resolve, now()];
    link.push(count++ % 12);
  });
  return { play, close: link.close };
}

export async function openRooms(port, count) {
  const rooms = [];
  while (rooms.length < count) {
    rooms.push(...await Promise.all(Array.from({ length: 10 }, (_, i) => openRoom(port, rooms.length + i))));
  }
  return rooms;
}

// Throughput with 50 busy rooms, latency with one, and (unless the second argument is "quick") memory with 500.
import { setTimeout as sleep } from "node:timers/promises";
import { finish, now, openRooms, quantile, start } from "./harness.mjs";

async function closedLoop(server, rooms, ms) {
  const [began, cpu, times] = [now(), server.cpuSeconds(), []];
  await Promise.all(rooms.map(async (room) => { while (now() - began < ms) times.push(await room.play()); }));
  return { times, cpu: server.cpuSeconds() - cpu };
}

let server = await start(50);
let rooms = await openRooms(server.port, 50);
await closedLoop(server, rooms, 2500);
const busy = await closedLoop(server, rooms, 3500);
for (const room of rooms.splice(1)) room.close();
await sleep(200);
await closedLoop(server, rooms, 200);
const solo = await closedLoop(server, rooms, 1500);
rooms[0].close();
await server.stop();

const figures = {
  commands_per_cpu_s: busy.times.length / busy.cpu,
  p50_ms: quantile(solo.times, 0.5),
  p99_ms: quantile(solo.times, 0.99),
};
if (process.argv[3] === "quick") finish(figures);

server = await start(500);
await sleep(1000);
const idle = server.rssKiB();
rooms = await openRooms(server.port, 500);
await Promise.all(rooms.map((room) => room.play()));
finish({ ...figures, idle_mib: idle / 1024, room_kib: (server.rssKiB() - idle) / 500 });

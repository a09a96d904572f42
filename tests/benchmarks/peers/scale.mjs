// 2,000 tables of six, each sending a command every so many seconds. The pace rises until p99 passes 20 ms.
import { setTimeout as sleep } from "node:timers/promises";
import { finish, now, openRooms, quantile, start } from "./harness.mjs";

const TABLES = 2000;
const server = await start(TABLES);
const rooms = await openRooms(server.port, TABLES);

async function pace(seconds, lasting) {
  const [began, cpu, times] = [now(), server.cpuSeconds(), []];
  await Promise.all(rooms.map(async (room) => {
    for (let due = Math.random() * seconds * 1000; due < lasting * 1000; due += seconds * 1000) {
      await sleep(Math.max(0, began + due - now()));
      times.push(await room.play());
    }
  }));
  return {
    commands_per_s: TABLES / seconds,
    p50_ms: quantile(times, 0.5),
    p99_ms: quantile(times, 0.99),
    cpu_share: (server.cpuSeconds() - cpu) / lasting,
    mib: server.rssKiB() / 1024,
  };
}

const steps = [await pace(5, 25)];
for (const seconds of [2, 1, 2 / 3, 0.5, 0.4]) {
  if (steps.at(-1).p99_ms < 20) steps.push(await pace(seconds, 8));
}
finish(steps);

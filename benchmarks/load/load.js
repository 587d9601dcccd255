// Plays whole games on a server, one request in flight in each lane, and prints what it counted.
// Each line of input starts a round: {"server": "madn", "urls": [...], "lanes": 16, "seconds": 10}
// One process plays all rounds, so that compiling this program is part of the warm-up only.
import { createInterface } from "node:readline";

import { hangUp } from "./http.js";

async function round(options) {
  const { playGame } = await import(`./${options.server}.js`);
  const start = performance.now();
  const end = start + options.seconds * 1000;
  const waits = [];
  const gameLengths = [];

  async function lane(number) {
    const url = options.urls[number % options.urls.length];
    while (performance.now() < end) {
      let length = 0;
      const timed = async (move) => {
        const sent = performance.now();
        const answer = await move();
        waits.push(performance.now() - sent);
        length += 1;
        return answer;
      };
      const goesOn = () => options.finish || performance.now() < end;
      if (await playGame({ ...options, url, timed, goesOn })) gameLengths.push(length);
    }
  }

  const watchdog = setTimeout(() => {
    throw new Error("The server has stopped answering.");
  }, (options.seconds + 30) * 1000);
  await Promise.all(Array.from({ length: options.lanes }, (_, number) => lane(number)));
  clearTimeout(watchdog);
  hangUp();

  const seconds = (performance.now() - start) / 1000;
  waits.sort((a, b) => a - b);
  const p95 = waits[Math.floor(waits.length * 0.95)] ?? 0;
  return { moves: waits.length, seconds, p95, gameLengths };
}

for await (const line of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(await round(JSON.parse(line))));
}
process.exit();

import assert from "node:assert/strict";
import { test } from "node:test";

import { start } from "./installed.js";

const HARD = "k1+P4n1/2L+P2sL1/r4+P+P1P/+BpP+Pl1+Rg1/NP1S+PP+p1g/2L+p1g+P1+P/Ps1G1+P1N1/1sN1P4/B8 b - 1";

/** For the stacks, the network, the histories and the segments that small allocations have broken into. */
const BESIDE_THE_TABLE = 64;

/** Sets each size, does the work after it, and gives the megabytes that the engine then has. */
async function megabytesAfter(context, sizes, work) {
  const instantiate = context.mock.method(WebAssembly, "instantiate");
  const client = await start({ variant: "shogi" });
  for (const size of sizes) {
    assert.deepEqual(await client.send(`setoption name USI_Hash value ${size}`, "isready").until(/^readyok/), ["readyok"]);
    await work(client);
  }
  const { exports } = await instantiate.mock.calls[0].result;
  const megabytes = exports.memory.buffer.byteLength / 2 ** 20;
  context.diagnostic(`${megabytes.toFixed()} MB`);
  return megabytes;
}

const search = (client) => client.send("position startpos", "go nodes 20000").expect(/^bestmove \d/);

for (const sizes of [
  [512, 1, 256, 400, 512],
  [32, 64, 128, 256, 300],
]) {
  test(`USI_Hash ${sizes.join(", ")} takes about as much memory as the largest`, async (context) => {
    assert.ok((await megabytesAfter(context, sizes, search)) < sizes.at(-1) + BESIDE_THE_TABLE);
  });
}

test("go mate grows into the hash table's memory", async (context) => {
  const megabytes = await megabytesAfter(context, [128, 1, 100, 128], async (client) => {
    await search(client);
    // Enough for the larger of the solver's tables to reach its full size.
    await client.send(`position sfen ${HARD}`, "go mate infinite nodes 400000").expect(/^checkmate timeout/);
    await search(client);
  });
  assert.ok(megabytes < 128 + BESIDE_THE_TABLE);
});

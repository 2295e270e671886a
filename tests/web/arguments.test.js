import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { runInNewContext } from "node:vm";

import { createEngine, folder, start } from "./installed.js";

const GAME = "[pawns:minishogi]\nstartFen = 4k/4p/5/P4/K4[-] w\n";
const WRONG = [undefined, null, 7, true, Symbol("wrong"), ["isready"], new Blob([GAME]), Promise.resolve("isready")];

test("a file is copied from any kind of buffer, so that the client may use that again", async () => {
  const padded = () => Uint8Array.from(Buffer.from(`[[${GAME}[[`)).buffer;
  const inOtherRealm = (bytes) => runInNewContext("new Uint8Array(bytes).buffer", { bytes });
  for (const data of [
    Buffer.from(padded(), 2, GAME.length),
    new DataView(padded(), 2, GAME.length),
    new Uint16Array(padded(), 2, GAME.length / 2),
    padded().slice(2, -2),
    inOtherRealm(Buffer.from(GAME)),
  ]) {
    const client = await start();
    client.engine.FS.writeFile("games.ini", data);
    new Uint8Array(data.buffer ?? data).fill(0);
    client.send("setoption name VariantPath value games.ini", "setoption name USI_Variant value pawns");
    assert.deepEqual((await client.send("go perft 1").until(/^Nodes/)).slice(3), ["Nodes searched: 3"]);
  }
});

test("a wrong argument is refused at the call, and the commands around it are served", async () => {
  const client = await start({ variant: "shogi" });
  const { postMessage, addMessageListener, ask, FS } = client.engine;
  const refusal = (name) => ({ name: "TypeError", message: new RegExp(`${name}.* must be .*, not \\w+$`) });
  for (const wrong of WRONG) {
    client.send("isready");
    assert.throws(() => postMessage(wrong), refusal("command"));
    assert.throws(() => addMessageListener(wrong), refusal("listener"));
    assert.throws(() => FS.mkdir(wrong), refusal("path"));
    assert.throws(() => FS.mkdirTree(wrong), refusal("path"));
    assert.throws(() => FS.writeFile(wrong, GAME), refusal("path"));
    assert.throws(() => FS.writeFile("games.ini", wrong), refusal("data"));
    await assert.rejects(ask(wrong, {}), refusal("name"));
    await assert.rejects(ask("position", wrong));
    const lines = await client.send("go perft 1").until(/^Nodes/);
    assert.deepEqual([lines[0], lines.at(-1)], ["readyok", "Nodes searched: 30"]);
  }
  await assert.rejects(ask("games"), refusal("games"));
});

test("a wrong option is named, and one that is null or unknown is passed over", async () => {
  const names = ["wasmBinary", "locateFile", "variant", "storage", "onTable", "onAbort", "printErr"];
  for (const name of names) {
    await assert.rejects(createEngine({ [name]: 7 }), { name: "TypeError", message: new RegExp(`${name} must be`) });
  }
  await assert.rejects(createEngine({ storage: { get() {} } }), /storage.set must be a function/);
  await assert.rejects(createEngine({ solverMemory: "64" }), /solverMemory must be a number/);
  for (const solverMemory of [-1, NaN, 4096]) await assert.rejects(createEngine({ solverMemory }), RangeError);
  await assert.rejects(createEngine("shogi"), /must be an object/);
  const client = await start({ ...Object.fromEntries(names.map((name) => [name, null])), wasmMemory: 7 });
  await client.send("usi").expect(/^usiok/);
});

test("whatever arrives in the place of engine.wasm is named", async (context) => {
  const wasm = readFileSync(join(folder, "node_modules/raion/engine.wasm"));
  const cases = [
    [Buffer.from("<!doctype html><title>Log in</title>"), 'is not WebAssembly: it starts with "<!doctype html>'],
    [Buffer.alloc(0), "is not WebAssembly: it is empty"],
    [wasm.subarray(0, wasm.length >> 1), "is damaged"],
    [wasm.subarray(0, 8), "is WebAssembly, but not Raion's"],
  ];
  const server = createServer(({ url }, response) => {
    const [body] = cases[url.split("/")[1]] ?? [];
    response.writeHead(body ? 200 : 404, { connection: "close" }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  context.after(() => server.close());
  const address = (path) => `http://127.0.0.1:${server.address().port}/${path}/engine.wasm`;
  const saying = (start) => (error) => error.message.startsWith(start);

  for (const [index, [wasmBinary, cause]] of cases.entries()) {
    await assert.rejects(createEngine({ locateFile: () => address(index) }), saying(`${address(index)} ${cause}`));
    await assert.rejects(createEngine({ wasmBinary }), saying(`wasmBinary ${cause}`));
  }
  await assert.rejects(createEngine({ locateFile: () => address("gone") }), saying(`cannot load ${address("gone")}: status 404`));
  await assert.rejects(createEngine({ locateFile: () => "gone.wasm" }), /cannot load file:.*gone.wasm: ENOENT/);
});

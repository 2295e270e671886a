// The package's entry. Its declarations are published, and Node's rules for those need extensions.

import { check, checkOptions, copyOfBytes } from "./arguments";
import { loadModule } from "./module";
import { Session } from "./session";
import type { Engine, EngineOptions } from "./types.js";

export type * from "./questions.js";
export type * from "./types.js";

/** Starts an engine in the calling thread. It works in short turns, so the thread stays responsive. */
export default async function createEngine(options: EngineOptions = {}): Promise<Engine> {
  checkOptions(options);
  const session = new Session(options);
  await session.start(await loadModule(options));
  return {
    postMessage(command) {
      check(command, "string", "a command");
      session.post(command);
    },
    addMessageListener(listener) {
      check(listener, "function", "a listener");
      session.listeners.add(listener);
    },
    removeMessageListener: (listener) => void session.listeners.delete(listener),
    terminate: () => session.end(),
    async ask(name, question) {
      check(name, "string", "a question's name");
      check(question, "object", `the question "${name}"`);
      return session.ask(name, question);
    },
    FS: {
      // A file needs no directory.
      mkdir: (path) => check(path, "string", "a path"),
      mkdirTree: (path) => check(path, "string", "a path"),
      writeFile(path, data) {
        check(path, "string", "a path");
        const isText = typeof data === "string";
        session.files.write(path, isText ? new TextEncoder().encode(data) : copyOfBytes(data, "data that is no string"));
      },
    },
  };
}

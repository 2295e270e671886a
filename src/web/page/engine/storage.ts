// The page stores the tables for its worker. For a page from disk, WebKit gives the worker a database that
// ends with the browser.

import { discard } from "../../engine/garbage";
import { browserStorage } from "../../engine/storage";
import type { TableStorage } from "../../engine/types";
import { causeOf, type StorageReply, type StorageRequest } from "./messages";

const database = browserStorage();

/** The worker's end. */
export function storageThrough(post: (request: StorageRequest, transfer: Transferable[]) => void): TableStorage {
  const request = (name: string, bytes?: Uint8Array<ArrayBuffer>): Promise<Uint8Array | undefined> =>
    new Promise((resolve, reject) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data }: MessageEvent<StorageReply>) => {
        port1.close();
        if ("cause" in data) reject(data.cause);
        else resolve(data.bytes);
      };
      post({ kind: "storage", name, bytes, port: port2 }, [port2, ...buffers(bytes)]);
    });
  return { get: (name) => request(name), set: async (name, bytes) => void (await request(name, bytes)) };
}

/** The page's end. */
export async function serveStorage({ name, bytes, port }: StorageRequest): Promise<void> {
  try {
    const stored = bytes ? void (await database.set(name, bytes)) : await database.get(name);
    port.postMessage({ bytes: stored } satisfies StorageReply, buffers(stored));
  } catch (error) {
    port.postMessage({ cause: causeOf(error) } satisfies StorageReply);
  }
  if (bytes) discard(bytes);
}

/** A table is handed over, since a copy would take as much memory again. */
function buffers(bytes: Uint8Array | undefined): Transferable[] {
  return bytes ? [bytes.buffer] : [];
}

// Gives out turns, one at a time, and between them lets the thread see its messages.

/** Short enough for a page's own thread, and long enough that switching costs nothing. */
const TURN_MILLIS = 8;

export class Scheduler {
  private last: Promise<unknown> = Promise.resolve();
  private turnEnds = 0;
  private isClosed = false;

  /** Does `work` after `delay` milliseconds, and after all that waits already. Never, once closed. */
  async turn<T>(delay: number, work: () => Promise<T>): Promise<T> {
    if (delay > 0) await new Promise((resolve) => setTimeout(resolve, delay));
    const turn = this.last.then(async () => {
      await nextTask();
      if (this.isClosed) return new Promise<never>(() => undefined);
      this.turnEnds = performance.now() + TURN_MILLIS;
      return work();
    });
    this.last = turn.catch(() => undefined);
    return turn;
  }

  isTurnOver(): boolean {
    return performance.now() >= this.turnEnds;
  }

  close(): void {
    this.isClosed = true;
  }
}

/** A browser delays a chain of timers, but not a message. Node serves its input only between immediates. */
function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    if (typeof setImmediate === "function") return void setImmediate(resolve);
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

// Gives out turns, one at a time, and between them lets the thread see its messages.

/** Short enough for a page's own thread, and long enough that switching costs nothing. */
const TURN_MILLIS = 8;

export class Scheduler {
  private last: Promise<unknown> = Promise.resolve();
  private turnEnds = 0;
  private isClosed = false;
  /** Whether some work in the foreground has used its whole turn, since the background's last. */
  private isContended = false;

  /** Does `work` after all that waits already. Never, once closed. */
  foreground<T>(work: () => Promise<T>): Promise<T> {
    return this.turn(() => work().finally(() => (this.isContended ||= this.isTurnOver())));
  }

  /** Such a turn may be long. So that a stop never waits for two, a busy foreground gets as much time after it. */
  async background<T>(work: () => Promise<T>): Promise<T> {
    const result = await this.turn(work);
    const { isContended } = this;
    this.isContended = false;
    if (isContended) await sleep(performance.now() - this.turnEnds + 3 * TURN_MILLIS);
    return result;
  }

  private turn<T>(work: () => Promise<T>): Promise<T> {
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

export function sleep(millis: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, millis));
}

/** One serves all turns, since a new one for each would pile up megabytes between collections. */
let channel: MessageChannel | undefined;
const waiting: (() => void)[] = [];

/** A browser delays a chain of timers, but not a message. Node serves its input only between immediates. */
function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    if (typeof setImmediate === "function") return void setImmediate(resolve);
    channel ??= new MessageChannel();
    channel.port1.onmessage ??= () => waiting.shift()?.();
    waiting.push(resolve);
    channel.port2.postMessage(null);
  });
}

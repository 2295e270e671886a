// Calls into an instance that can be suspended. Binaryen's Asyncify saves the locals of the calls
// that are under way; the stack that Rust keeps in memory is switched here.

import { type Scheduler, sleep } from "./scheduler";

export interface CoroutineExports {
  memory: WebAssembly.Memory;
  __stack_pointer: WebAssembly.Global;
  new_stack(bytes: number): number;
  asyncify_start_unwind(data: number): void;
  asyncify_stop_unwind(): void;
  asyncify_start_rewind(data: number): void;
  asyncify_stop_rewind(): void;
}

/** For the saved locals, and above them for Rust's stack. The mate solver goes 2,000 calls deep. */
const LOCALS_BYTES = 2 << 20;
const STACK_BYTES = 6 << 20;

/** Why a coroutine is suspended: for so many milliseconds, or for an answer from storage. */
type Wait = number | Promise<number>;

export class Coroutines {
  private readonly spareStacks: number[] = [];
  private stack = 0;
  private wait: Wait | undefined;
  /** While a coroutine is rewound, what the import that suspended it is to return. */
  private reply: number | undefined;

  constructor(
    private readonly exports: CoroutineExports,
    private readonly scheduler: Scheduler,
    private readonly ground: "foreground" | "background",
  ) {}

  /**
   * Runs `call` in turns until it returns. It is called again for each turn, and only its last result means anything.
   * If it is no longer `wanted`, the instance is of no more use.
   */
  async run<T>(call: () => T, wanted: () => boolean = () => true): Promise<T | undefined> {
    const { exports, scheduler } = this;
    const stack = this.spareStacks.pop() ?? exports.new_stack(LOCALS_BYTES + STACK_BYTES) >>> 0;
    new Uint32Array(exports.memory.buffer, stack, 2).set([stack + 8, stack + LOCALS_BYTES]);
    let pointer = stack + LOCALS_BYTES + STACK_BYTES;
    let [reply, delay]: [number | undefined, number] = [undefined, 0];

    const resume = async (): Promise<{ result: T } | undefined> => {
      const outer: number = exports.__stack_pointer.value;
      [this.stack, this.reply, exports.__stack_pointer.value] = [stack, reply, pointer];
      if (reply !== undefined) exports.asyncify_start_rewind(stack);
      const result = call();
      [pointer, exports.__stack_pointer.value] = [exports.__stack_pointer.value, outer];
      const wait = this.takeWait();
      if (wait === undefined) return { result };
      exports.asyncify_stop_unwind();
      [reply, delay] = typeof wait === "number" ? [0, wait] : [await wait, 0];
      // One that waits for storage may hold a lock, so it keeps its turn.
      return typeof wait === "number" ? undefined : resume();
    };
    while (wanted()) {
      if (delay > 0) await sleep(delay);
      const end = await scheduler[this.ground](resume);
      if (end) {
        this.spareStacks.push(stack);
        return end.result;
      }
    }
    return undefined;
  }

  /** For an import. With 0 it suspends only a coroutine whose turn is over. */
  pause(millis: number): void {
    if (this.reply !== undefined) this.finishRewind();
    else if (millis > 0 || this.scheduler.isTurnOver()) this.suspend(millis);
  }

  /** For an import that must return what `work` gives. */
  block(work: () => Promise<number>): number {
    if (this.reply !== undefined) return this.finishRewind();
    this.suspend(work());
    return 0;
  }

  private suspend(wait: Wait): void {
    this.wait = wait;
    this.exports.asyncify_start_unwind(this.stack);
  }

  private takeWait(): Wait | undefined {
    const { wait } = this;
    this.wait = undefined;
    return wait;
  }

  private finishRewind(): number {
    const reply = this.reply ?? 0;
    this.reply = undefined;
    this.exports.asyncify_stop_rewind();
    return reply;
  }
}

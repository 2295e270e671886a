// One engine: its instance, its client's commands and questions, and its end.

import { Files } from "./files";
import { type Instance, instantiate, type Owner, type Shared } from "./instance";
import type { Questions } from "./questions";
import { Scheduler } from "./scheduler";
import { Solver } from "./solver";
import { storageFor } from "./storage";
import type { EngineOptions, Listener, TableNews } from "./types";

/** These share the tutor, and may take a while. The others need not wait for them. */
const SLOW_QUESTIONS: readonly string[] = ["judge", "puzzle", "attempt"];

const DEFAULT_SOLVER_MEGABYTES = 512;

export class Session {
  readonly listeners = new Set<Listener>();
  readonly files: Files;
  private readonly scheduler = new Scheduler();
  private instance: Instance | undefined;
  private commands: string[] = [];
  private commandsTaken = 0;
  private isExchangeDue = false;
  private answer = "";
  /** The last question of each queue. */
  private readonly asked: Record<"quick" | "slow", Promise<unknown>> = {
    quick: Promise.resolve(),
    slow: Promise.resolve(),
  };
  private readonly unanswered = new Set<(cause: Error) => void>();
  /** The causes that the client has heard. Each names its table. */
  private readonly refusals = new Set<string>();

  constructor(private readonly options: EngineOptions) {
    this.files = new Files(storageFor(options));
  }

  async start(module: WebAssembly.Module): Promise<void> {
    const solverMemory = (this.options.solverMemory ?? DEFAULT_SOLVER_MEGABYTES) * 2 ** 20;
    const shared = { module, scheduler: this.scheduler, files: this.files, solverMemory };
    const instance = await instantiate(shared, { owner: this.owner(shared) });
    const { variant } = this.options;
    if (!instance.exports.start(variant == null ? 0 : instance.lend(variant))) {
      throw new Error(`"${variant}" is no built-in game`);
    }
    this.instance = instance;
  }

  post(command: string): void {
    if (!this.instance) return;
    this.commands.push(command);
    this.exchange();
  }

  ask<Name extends keyof Questions>(name: Name, question: Questions[Name][0]): Promise<Questions[Name][1]> {
    return new Promise((resolve, reject) => {
      const json = JSON.stringify({ [name]: question });
      const queue = SLOW_QUESTIONS.includes(name) ? "slow" : "quick";
      if (!this.instance) throw new Error("the engine has ended");
      this.unanswered.add(reject);
      this.asked[queue] = this.asked[queue].then(async () => {
        const handle = this.instance?.lend(json) ?? 0;
        const answer = await this.run(({ exports }) => (exports.ask(handle), this.answer));
        if (answer === undefined) return;
        this.unanswered.delete(reject);
        const result = JSON.parse(answer) as { Ok: Questions[Name][1] } | { Err: string };
        if ("Ok" in result) resolve(result.Ok);
        else reject(new Error(result.Err));
      });
    });
  }

  end(): void {
    this.scheduler.close();
    this.listeners.clear();
    [this.instance, this.commands] = [undefined, []];
    this.unanswered.forEach((reject) => reject(new Error("the engine has ended")));
    this.unanswered.clear();
  }

  private owner(shared: Shared): Owner {
    const solver = new Solver(shared, (news) => this.tell(news));
    return {
      nextCommand: () => {
        const command = this.commands[this.commandsTaken++];
        if (command === undefined) [this.commands, this.commandsTaken] = [[], 0];
        return command;
      },
      // Not from within the instance, which a listener's exception would leave half done.
      say: (line) => queueMicrotask(() => [...this.listeners].forEach((listener) => listener(line))),
      answer: (json) => (this.answer = json),
      complain: (text) => this.options.printErr?.(text),
      spawn: (work) => queueMicrotask(() => void this.run(({ exports }) => exports.run(work))),
      tableReady: (variant) => this.tell({ variant, state: "ready" }),
      tableRefused: (variant, cause) => {
        if (!this.refusals.has(cause)) this.tell({ variant, state: "failed", cause });
        this.refusals.add(cause);
      },
      startSolver: (table, fileName) => solver.start(table, fileName),
    };
  }

  /** Runs a job or a question. After each of its turns there may be something to say. */
  private async run<T>(call: (instance: Instance) => T): Promise<T | undefined> {
    return this.guard((instance) =>
      instance.coroutines.run(() => {
        const result = call(instance);
        queueMicrotask(() => this.exchange());
        return result;
      }),
    );
  }

  private exchange(): void {
    if (this.isExchangeDue) return;
    this.isExchangeDue = true;
    void this.guard(async ({ exports, coroutines }) => {
      const isOpen = await coroutines.run(() => {
        this.isExchangeDue = false;
        return exports.exchange();
      });
      if (!isOpen) this.end();
    });
  }

  private async guard<T>(work: (instance: Instance) => Promise<T>): Promise<T | undefined> {
    try {
      return this.instance && (await work(this.instance));
    } catch (error) {
      this.end();
      setTimeout(() => {
        if (!this.options.onAbort) throw error;
        this.options.onAbort(error);
      });
      return undefined;
    }
  }

  private tell(news: TableNews): void {
    queueMicrotask(() => this.instance && this.options.onTable?.(news));
  }
}

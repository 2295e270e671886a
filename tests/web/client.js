// Drives an engine that has the browser's interface, a line at a time.

export class Client {
  #lines = [];
  #wake = () => {};

  constructor(engine) {
    this.engine = engine;
    engine.addMessageListener((line) => {
      this.#lines.push(line);
      this.#wake();
    });
  }

  send(...commands) {
    commands.forEach((command) => this.engine.postMessage(command));
    return this;
  }

  /** The lines up to and including the first that matches. */
  async until(pattern) {
    for (let read = 0; ; read++) {
      while (read === this.#lines.length) await new Promise((wake) => (this.#wake = wake));
      if (pattern.test(this.#lines[read])) return this.#lines.splice(0, read + 1);
    }
  }

  async expect(pattern) {
    return (await this.until(pattern)).at(-1);
  }

  /** What has been said and not yet read. */
  get unread() {
    return this.#lines;
  }
}

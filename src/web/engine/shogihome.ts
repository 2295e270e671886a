// ShogiHome's entry. It plays 9x9 only, and never names a variant.

import createEngine, { type Engine, type EngineOptions } from "./index";

export default function createShogiEngine(options: EngineOptions = {}): Promise<Engine> {
  return createEngine({ variant: "shogi", ...options });
}

import { useEffect, useState } from "preact/hooks";
import { causeOf } from "../../engine/messages";

/** Neither while the answer is awaited. */
export interface Answer<T> {
  value?: T;
  cause?: string;
}

/** Asks again when one of `inputs` changes, and never gives the answer to earlier ones. */
export function useAnswer<T>(ask: () => Promise<T>, inputs: unknown[]): Answer<T> {
  const [last, setLast] = useState<{ inputs: unknown[]; answer: Answer<T> } | null>(null);
  useEffect(() => {
    let isWanted = true;
    const keep = (answer: Answer<T>): unknown => isWanted && setLast({ inputs, answer });
    ask().then(
      (value) => keep({ value }),
      (error: unknown) => keep({ cause: causeOf(error) }),
    );
    return () => void (isWanted = false);
  }, inputs);
  return last?.inputs.every((input, index) => input === inputs[index]) ? last.answer : {};
}

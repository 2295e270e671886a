// Raion's strength, by pictures and by number.

import type { JSX } from "preact";
import { TOP_LEVEL } from "../../engine/search";
import { words } from "../../state/settings";
import { Choice, Stepper } from "./controls";
import { Portrait } from "./drawings";

/** Each stands for the levels from its `lowest`. */
const STRENGTHS = [
  { lowest: 0, level: 1, animal: "🐤" },
  { lowest: 3, level: 5, animal: "🐰" },
  { lowest: 8, level: 10, animal: "🐶" },
  { lowest: 14, level: 16, animal: "🐘" },
  { lowest: TOP_LEVEL, level: TOP_LEVEL, animal: "🦁" },
];

interface LevelProps {
  level: number;
  onChange(level: number): void;
}

/** An animal that grows with its `rank`, from 0, over as many dots and one. */
export function Ranked({ animal, rank, label }: { animal: string; rank: number; label: string }): JSX.Element {
  return (
    <span class="ranked" style={{ "--rank": rank }} title={label}>
      <Portrait animal={animal} />
      <span aria-hidden="true">{"●".repeat(rank + 1)}</span>
      <span class="unseen">{label}</span>
    </span>
  );
}

export function Strengths({ level, onChange }: LevelProps): JSX.Element {
  const { strength, strengths } = words.value.setup;
  const current = STRENGTHS.findLastIndex(({ lowest }) => level >= lowest);
  return (
    <Choice
      kind="pictures"
      legend={`${strength} · ${strengths[current]}`}
      options={STRENGTHS}
      value={STRENGTHS[current]}
      name={(option) => `level-${option?.level}`}
      onChange={(option) => option && onChange(option.level)}
      label={(option) =>
        option && (
          <Ranked
            animal={option.animal}
            rank={STRENGTHS.indexOf(option)}
            label={strengths[STRENGTHS.indexOf(option)] ?? ""}
          />
        )
      }
    />
  );
}

export function ExactLevel({ level, onChange }: LevelProps): JSX.Element {
  return <Stepper label={words.value.setup.level} value={level} range={[0, TOP_LEVEL]} onChange={onChange} />;
}

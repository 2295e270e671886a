import type { JSX } from "preact";
import { variantOf } from "../../state/games";
import { learning, startOfGame, type Part } from "../../state/learn";
import { openLesson } from "../../state/lessons";
import { words } from "../../state/settings";
import { Button, GameSelect } from "../parts/controls";
import { Lessons } from "./lessons";
import { Puzzles } from "./puzzles";
import { RuleBook } from "./rules";

const PARTS = [
  ["lessons", "paw"],
  ["rules", "book"],
  ["puzzles", "star"],
] as const;

function show(part: Part): void {
  if (part === learning.value.part) openLesson(undefined);
  learning.update({ part });
}

export function Learn(): JSX.Element {
  const { part } = learning.value;
  const start = startOfGame.latest.value;
  return (
    <>
      <div class="subnav">
        {PARTS.map(([name, icon]) => (
          <Button
            key={name}
            label={words.value.learn[name]}
            icon={icon}
            isPressed={part === name}
            run={() => show(name)}
          />
        ))}
        {start && part !== "lessons" && (
          <GameSelect value={start.rules} onChange={(rules) => learning.update({ game: variantOf(rules) })} />
        )}
      </div>
      {part === "lessons" ? (
        <Lessons />
      ) : (
        start && (part === "rules" ? <RuleBook start={start} /> : <Puzzles start={start} />)
      )}
    </>
  );
}

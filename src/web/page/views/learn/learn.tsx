import type { JSX } from "preact";
import { chooseGame, lesson, startOfGame } from "../state/learn";
import { words } from "../state/settings";
import { Button, GameSelect } from "./controls";
import { Puzzles } from "./puzzles";
import { RuleBook } from "./rules";

export function Learn(): JSX.Element {
  const { variant, part } = lesson.value;
  const { learn } = words.value;
  const start = startOfGame.latest.value;
  return (
    <>
      <div class="subnav">
        <GameSelect value={variant} onChange={chooseGame} />
        <Button
          label={learn.rules}
          icon="book"
          isPressed={part === "rules"}
          run={() => lesson.update({ part: "rules" })}
        />
        <Button
          label={learn.puzzles}
          icon="star"
          isPressed={part === "puzzles"}
          run={() => lesson.update({ part: "puzzles" })}
        />
      </div>
      {start && (part === "rules" ? <RuleBook start={start} /> : <Puzzles start={start} />)}
    </>
  );
}

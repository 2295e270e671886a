import type { JSX } from "preact";
import type { ResolvedGame } from "../state/games";
import { feedback, isTrying, lesson, nextPuzzle, puzzled, showHint, solvedCount, tryMove } from "../state/learn";
import { words } from "../state/settings";
import { bySide, hintText, spokenMove } from "../words/naming";
import type { Action } from "./controls";
import { BoardHost } from "./drawings";
import { Icon } from "./icon";
import { Stage, type Speech } from "./stage";
import { TableStatus } from "./table-status";

const MOST_STARS = 60;

function Stars(): JSX.Element {
  return (
    <section class="card">
      <h2>{words.value.say.stars(solvedCount.value)}</h2>
      <div class="stars">
        {Array.from({ length: Math.min(solvedCount.value, MOST_STARS) }, (_, index) => (
          <Icon key={index} name="star" />
        ))}
      </div>
      <p class="quiet">{words.value.puzzle.about}</p>
      <TableStatus variant={lesson.value.variant} />
    </section>
  );
}

export function Puzzles({ start }: { start: ResolvedGame }): JSX.Element {
  const { puzzle: text, play, say } = words.value;
  const { attempt } = lesson.value;
  const { rules } = start;
  const resolved = attempt && puzzled.latest.value?.rules === rules ? puzzled.latest.value : null;
  const isSolved = attempt?.puzzle.solution.length === 0;
  const isOpen = attempt !== null && !isSolved && !isTrying.value && resolved === puzzled.current.value;
  const hinted =
    isOpen && feedback.value === "hint"
      ? resolved?.legal.find(({ text }) => text === attempt.puzzle.solution[0])
      : undefined;
  const side = (attempt && resolved && (resolved.steps[attempt.setAt]?.move.side ?? resolved.view.turn)) ?? "first";

  function speech(): Omit<Speech, "side"> {
    if (!attempt || !resolved) return { text: text.making };
    if (isSolved) return { text: attempt.hadHint ? text.solvedWithHint : text.solved, mood: "happy" };
    if (hinted) return { text: hintText(resolved, hinted) };
    if (feedback.value === "wrong") return { text: text.wrong, mood: "worried" };
    const movesLeft = Math.ceil(attempt.puzzle.solution.length / 2);
    if (attempt.puzzle.game.moves.length === attempt.setAt) return { text: say.task(movesLeft) };
    return {
      text: say.goOn(movesLeft),
      spoken: `${resolved.lastMove ? spokenMove(rules, resolved.lastMove, bySide) : ""} ${say.goOn(movesLeft)}`,
    };
  }

  const tools: Action[] = [
    { label: play.hint, icon: "hint", run: showHint, isOff: !isOpen },
    { label: isSolved ? text.next : text.skip, icon: "arrow", run: nextPuzzle, isMain: isSolved },
  ];
  const board = (
    <BoardHost
      rules={rules}
      view={resolved?.view ?? { ...start.view, pieces: [], hands: { first: [], second: [] } }}
      viewer={side}
      lastMove={resolved?.lastMove}
      arrows={hinted ? [{ kind: "advice", move: hinted }] : []}
      legal={isOpen ? resolved?.legal : []}
      onMove={tryMove}
    />
  );
  return (
    <Stage rules={rules} speech={{ side, ...speech() }} board={board} tools={tools} score={solvedCount.value}>
      <Stars />
    </Stage>
  );
}

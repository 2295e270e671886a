import type { JSX } from "preact";
import { originOf } from "../../../board/places";
import type { ResolvedGame } from "../../state/games";
import { learning } from "../../state/learn";
import * as puzzles from "../../state/puzzles";
import { words } from "../../state/settings";
import { hintText } from "../../words/coaching";
import { bySide, spokenMove } from "../../words/naming";
import { Choice, type Action } from "../parts/controls";
import { BoardHost, Emblem } from "../parts/drawings";
import { Finale } from "../parts/finale";
import { Icon } from "../parts/icon";
import { Ranked } from "../parts/levels";
import { Stage, type Speech } from "../parts/stage";
import { TableStatus } from "../parts/table-status";

const { feedback, isTrying, nextPuzzle, puzzled, reply, showHint, solvedCount, tryMove } = puzzles;

const MOST_STARS = 60;

/** For a win in one move, in two, and so on. */
const LEVELS = ["🐤", "🐰", "🐶", "🦁"];

function Levels(): JSX.Element {
  const { puzzle: text, say } = words.value;
  const label = (moves: number | null): JSX.Element =>
    moves === null ? (
      <span class="stars" title={text.byStars}>
        <Icon name="star" /> <span class="unseen">{text.byStars}</span>
      </span>
    ) : (
      <Ranked animal={LEVELS[moves - 1] ?? ""} rank={moves - 1} label={say.winIn(moves)} />
    );
  return (
    <div class="puzzle-levels">
      <Choice
        kind="pictures"
        legend={text.level}
        options={[null, ...LEVELS.map((_, index) => index + 1)]}
        value={learning.value.moves}
        name={(moves) => `moves-${moves ?? "stars"}`}
        onChange={puzzles.chooseLevel}
        label={label}
      />
    </div>
  );
}

function Stars({ start }: { start: ResolvedGame }): JSX.Element {
  return (
    <section class="card">
      <h2>{words.value.say.stars(solvedCount.value)}</h2>
      <div class="stars">
        {Array.from({ length: Math.min(solvedCount.value, MOST_STARS) }, (_, index) => (
          <Icon key={index} name="star" />
        ))}
      </div>
      <p class="quiet">{words.value.puzzle.about}</p>
      <TableStatus rules={start.rules} />
    </section>
  );
}

export function Puzzles({ start }: { start: ResolvedGame }): JSX.Element {
  const { puzzle: text, play, say } = words.value;
  const attempt = puzzles.attempt.value;
  const { rules } = start;
  const resolved = attempt && puzzled.latest.value?.rules === rules ? puzzled.latest.value : null;
  const isSolved = attempt?.puzzle.solution.length === 0;
  const isOpen = attempt !== null && !isSolved && !isTrying.value && resolved === puzzled.current.value;
  const hinted =
    isOpen && (feedback.value === "piece" || feedback.value === "move")
      ? resolved?.legal.find(({ text }) => text === attempt.puzzle.solution[0])
      : undefined;
  const side = (attempt && resolved && (resolved.steps[attempt.setAt]?.move.side ?? resolved.view.turn)) ?? "first";

  function speech(): Omit<Speech, "side"> {
    if (!attempt || !resolved) return { text: feedback.value === "none" ? text.none : text.making };
    if (isSolved) return { text: attempt.hadHint ? text.solvedWithHint : text.solved, mood: "happy" };
    if (hinted) return { text: hintText(resolved, hinted, feedback.value === "move") };
    if (feedback.value === "wrong") {
      const spoken = reply.value ? `${spokenMove(rules, reply.value, bySide)} ${text.wrong}` : undefined;
      return { text: reply.value ? text.reply : text.wrong, mood: "worried", spoken };
    }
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
      arrows={
        reply.value
          ? [{ kind: "threat", move: reply.value }]
          : hinted && feedback.value === "move"
            ? [{ kind: "advice", move: hinted }]
            : []
      }
      glow={hinted && feedback.value === "piece" ? originOf(hinted) : null}
      winner={isSolved ? side : null}
      legal={isOpen ? resolved?.legal : []}
      onMove={tryMove}
    />
  );
  return (
    <Stage
      {...{ rules, board, tools }}
      speech={{ side, ...speech() }}
      overlay={
        isSolved && (
          <Finale mood="happy" isHigh={false}>
            <Emblem name={attempt.hadHint ? "happy" : "star"} />
          </Finale>
        )
      }
      extra={<Levels />}
      score={solvedCount.value}
    >
      <Stars start={start} />
    </Stage>
  );
}

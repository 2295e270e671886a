import type { JSX } from "preact";
import type { Arrow } from "../../board/props";
import type { Side, Verdict } from "../../engine/questions";
import { bareRecord, analyse } from "../state/analysis";
import { playOn, showNextStep, toggleCoach, warning, type Warning } from "../state/coach";
import { dialog } from "../state/dialogs";
import { closeEditor } from "../state/editor";
import { opponent, truncated, type ResolvedGame } from "../state/games";
import {
  askForHint,
  awaitsHint,
  canUndo,
  declare,
  hint,
  match,
  personsTurn,
  played,
  playMove,
  resign,
  startMatch,
  undo,
  verdict,
} from "../state/play";
import { settings, words } from "../state/settings";
import { bySide, hintText, kingName, pieceName, spokenMove, verdictText } from "../words/naming";
import { Button, LevelSlider, type Action } from "./controls";
import { BoardHost } from "./drawings";
import { MoveList } from "./move-list";
import { Stage, type Speech } from "./stage";
import { TableStatus } from "./table-status";

function player(side: Side): string {
  const { raion } = match.value;
  return raion === null ? bySide(side) : words.value[side === raion ? "raion" : "you"];
}

function endSpeech({ rules, view }: ResolvedGame, verdict: Verdict): Speech {
  const { play, say } = words.value;
  const { winner, reason } = verdict;
  if (winner === null) return { side: view.turn, text: verdictText(rules, verdict, player) };
  const { raion } = match.value;
  const isLost = winner === raion;
  const headline = raion === null || isLost ? say.wins(player(winner)) : play.youWin;
  const resigned = isLost ? play.youResigned : play.raionResigned;
  const cause = raion !== null && reason === "resignation" ? resigned : say.ending(reason, kingName(rules));
  return { side: winner, text: `${headline} ${cause}`, mood: isLost ? undefined : "happy" };
}

function turnText(resolved: ResolvedGame): string {
  const { rules, view, steps, canDeclare } = resolved;
  const { play, say } = words.value;
  if (view.turn === match.value.raion || awaitsHint.value) return play.thinking;
  if (hint.value?.move) return hintText(resolved, hint.value.move);
  if (canDeclare) return play.mayDeclare;
  const turn =
    match.value.raion === null ? say.turnOf(bySide(view.turn)) : steps.length < 2 ? play.firstTurn : play.yourTurn;
  return view.check ? `${say.inCheck(kingName(rules))} ${turn}` : turn;
}

function speechOf(resolved: ResolvedGame): Speech {
  const speech = verdict.value
    ? endSpeech(resolved, verdict.value)
    : { side: resolved.view.turn, text: turnText(resolved) };
  return resolved.lastMove && !hint.value && !awaitsHint.value
    ? { ...speech, spoken: `${spokenMove(resolved.rules, resolved.lastMove, player)} ${speech.text}` }
    : speech;
}

function coachSpeech({ resolved: { rules, view }, harm, punishment, shown }: Warning): Speech {
  const piece = harm.kind === "dropsPiece" ? pieceName(rules, harm.face) : "";
  const text = words.value.say.harm(harm, { king: kingName(rules), piece });
  const move = punishment[Math.max(shown - 1, 0)]?.move;
  const reply = move ? spokenMove(rules, move, player) : "";
  const speech = { side: opponent(view.turn), mood: "worried" } as const;
  return shown > 0 ? { ...speech, text: reply } : { ...speech, text, spoken: `${text} ${reply}` };
}

function coachTools({ punishment, shown }: Warning): Action[] {
  const { play, analyse } = words.value;
  const label = shown === 0 ? play.showMe : shown < punishment.length ? play.showNext : analyse.back;
  return [
    { label: play.takeBack, icon: "undo", run: undo, isMain: true },
    { label, icon: "eye", run: showNextStep, isOff: punishment.length === 0 },
    { label: play.playOn, icon: "play", run: playOn },
  ];
}

function analyseMatch(): void {
  const { game, viewer, raion, level, ending } = match.value;
  const record = { ...bareRecord(game), verdict: ending };
  if (raion) record.names[raion] = `Raion ${level}`;
  closeEditor();
  analyse(record, game.moves.length, viewer);
}

function toolsOf({ view }: ResolvedGame): Action[] {
  const { play, flip, screens } = words.value;
  const { game, raion, level, viewer } = match.value;
  const opening: Action[] = [
    { label: play.newGame, icon: "new", run: () => (dialog.value = { name: "new" }) },
    { label: play.undo, icon: "undo", run: undo, isOff: !canUndo.value },
  ];
  const turnRound: Action = { label: flip, icon: "flip", run: () => match.update({ viewer: opponent(viewer) }) };
  if (verdict.value) {
    const again = (): void => startMatch({ game: truncated(game, 0), raion, level });
    return [
      ...opening,
      { label: play.again, icon: "again", run: again, isMain: true },
      turnRound,
      { label: screens.analyse, icon: "search", run: analyseMatch },
    ];
  }
  return [
    ...opening,
    { label: play.hint, icon: "hint", run: askForHint, isOff: view.turn === raion },
    { label: play.coach, icon: "coach", run: toggleCoach, isPressed: settings.value.hasCoach },
    turnRound,
    personsTurn.value?.canDeclare
      ? { label: play.declare, icon: "crown", run: () => declare(view.turn), isMain: true }
      : { label: play.resign, icon: "flag", run: () => resign(raion ? opponent(raion) : view.turn) },
  ];
}

function arrows(): Arrow[] {
  const threat = warning.value?.shown === 0 && warning.value.punishment[0]?.move;
  if (threat) return [{ kind: "threat", move: threat }];
  return hint.value?.move ? [{ kind: "advice", move: hint.value.move }] : [];
}

export function Play(): JSX.Element | null {
  const resolved = played.latest.value;
  if (!resolved) return null;
  const { rules, steps } = resolved;
  const { viewer, raion, level } = match.value;
  const { say, play, setup, moves } = words.value;
  const warned = warning.value;
  const { scene: view, move } = warned?.punishment[warned.shown - 1] ?? { scene: resolved.view, move: resolved.lastMove };
  // A check that the move gave would draw the eye from the threat.
  const shown = warned?.shown === 0 ? { ...view, check: null } : view;
  return (
    <Stage
      rules={rules}
      speech={warned ? coachSpeech(warned) : speechOf(resolved)}
      tools={warned ? coachTools(warned) : toolsOf(resolved)}
      board={
        <BoardHost
          {...{ rules, viewer, raion }}
          view={shown}
          lastMove={move}
          arrows={arrows()}
          legal={personsTurn.value?.legal}
          onMove={playMove}
        />
      }
    >
      <section class="card">
        <h2>{say.title(rules)}</h2>
        {raion ? (
          <LevelSlider level={level} onChange={(level) => match.update({ level })} />
        ) : (
          <p>{setup.withFriend}</p>
        )}
        <TableStatus variant={rules.id} />
      </section>
      <section class="card grows">
        <h2>{moves}</h2>
        {steps.length > 0 ? (
          <MoveList rules={rules} moves={steps.map(({ move }) => move)} ply={steps.length} />
        ) : (
          <p class="quiet">{play.noMoves}</p>
        )}
        <Button label={play.analyse} icon="search" run={analyseMatch} />
      </section>
    </Stage>
  );
}

// Lessons that need no reading: a piece glows, and a star shows where it should go.

import type { JSX } from "preact";
import { nameOf, originOf } from "../../../board/places";
import type { Move, PieceOnBoard, Rules } from "../../../engine/questions";
import { playSound } from "../../sounds";
import { builtIn } from "../../state/games";
import { progress } from "../../state/learn";
import { exercise, lesson, openLesson, step, tried } from "../../state/lessons";
import { showScreen, words } from "../../state/settings";
import { type Lesson, LESSONS } from "../../state/syllabus";
import { capitalised, kingName, pieceName } from "../../words/naming";
import type { Action } from "../parts/controls";
import { BoardHost, Emblem, King, Piece } from "../parts/drawings";
import { Cause, Finale } from "../parts/finale";
import { Icon } from "../parts/icon";
import { Stage } from "../parts/stage";
import { Spot, Strip } from "../parts/sketches";

function Picture({ lesson: { topic, face }, rules }: { lesson: Lesson; rules: Rules }): JSX.Element {
  const piece = <Piece rules={rules} face={face} />;
  const chick = (side: "first" | "second"): JSX.Element => (
    <Piece rules={rules} face="C" side={side} pointsUp={side === "first"} />
  );
  switch (topic) {
    case "move":
      return piece;
    case "capture":
      return <Strip from={piece} to={chick("second")} />;
    case "drop":
      return <Strip from={piece} to={<Spot kind="square" />} />;
    case "promotion":
      return <Strip from={chick("first")} to={piece} />;
    case "lion":
      return <Cause rules={rules} verdict={{ winner: "first", reason: "lion captured" }} />;
    case "try":
      return <Strip from={<King rules={rules} />} to={<Emblem name="star" />} />;
  }
}

function Card({ lesson }: { lesson: Lesson }): JSX.Element | null {
  const rules = builtIn.value.find(({ id }) => id === lesson.variant);
  if (!rules) return null;
  const { titles, done } = words.value.lessons;
  return (
    <button type="button" class="card" data-lesson={lesson.name} onClick={() => openLesson(lesson)}>
      <Picture lesson={lesson} rules={rules} />
      <b>{lesson.topic === "move" ? capitalised(pieceName(rules, lesson.face)) : titles[lesson.topic]}</b>
      {progress.value.lessons.includes(lesson.name) && (
        <span class="stars" role="img" aria-label={done}>
          <Icon name="star" />
        </span>
      )}
    </button>
  );
}

function Exercise(): JSX.Element | null {
  if (exercise.value?.lesson !== lesson.value) return null;
  const { lesson: now, resolved, wanted } = exercise.value;
  const { rules, view, legal, lastMove } = resolved;
  const { lessons: text, say } = words.value;
  const next = LESSONS[LESSONS.indexOf(now) + 1];
  const isShown = ({ face, side }: PieceOnBoard): boolean =>
    !rules.faces.some(({ id, isKing }) => isKing && id === face) || now.shownLions > Number(side === "second");
  const isOpen = wanted !== undefined && !tried.value && !lastMove;
  // One move for each square, so that no lesson asks which face should be up.
  const isOffered = (move: Move): boolean =>
    isOpen &&
    nameOf(originOf(move)) === nameOf(originOf(wanted)) &&
    legal.find(({ from, to, face }) => from === move.from && to === move.to && face === move.face) === move;
  const move = (move: Move): void => {
    playSound(move.text === wanted?.text ? "right" : "worried");
    tried.value = move;
  };
  const tools: Action[] = [
    { label: words.value.learn.lessons, icon: "grid", run: () => openLesson(undefined) },
    { label: text.again, icon: "again", run: () => openLesson(now), isOff: step.value === 0 },
    next
      ? { label: text.next, icon: "arrow", run: () => openLesson(next), isMain: !wanted }
      : { label: words.value.screens.play, icon: "play", run: () => showScreen("play"), isMain: !wanted },
  ];
  const task = wanted && say.lesson(now.topic, pieceName(rules, wanted.face), kingName(rules));
  return (
    <Stage
      {...{ rules, tools }}
      speech={task ? { side: "first", text: task } : { side: "first", text: text.done, mood: "happy" }}
      score={step.value}
      board={
        <BoardHost
          {...{ rules, lastMove }}
          view={{ ...view, check: null, pieces: view.pieces.filter(isShown) }}
          viewer="first"
          legal={legal.filter(isOffered)}
          glow={isOpen ? originOf(wanted) : null}
          star={wanted?.to ?? null}
          onMove={move}
        />
      }
      overlay={
        !wanted && (
          <Finale mood="happy" isHigh={false}>
            <Picture lesson={now} rules={rules} />
            <Emblem name="cup" />
          </Finale>
        )
      }
    />
  );
}

export function Lessons(): JSX.Element {
  if (lesson.value) return <Exercise />;
  return (
    <div class="lessons">
      {LESSONS.map((lesson) => (
        <Card key={lesson.name} lesson={lesson} />
      ))}
    </div>
  );
}

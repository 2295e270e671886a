// A game's rules in pictures, all made from what the engine says of it.

import type { ComponentChildren, JSX } from "preact";
import { isPromoted } from "../../board/piece";
import { handKinds } from "../../board/places";
import type { Rules } from "../../engine/questions";
import { dialog } from "../state/dialogs";
import type { ResolvedGame } from "../state/games";
import { words } from "../state/settings";
import { movementText } from "../words/movement";
import { capitalised, kingName, pieceName } from "../words/naming";
import { Button } from "./controls";
import { BoardHost, King, Moves, Piece } from "./drawings";
import { Spot, Strip, Zone } from "./sketches";

interface Of {
  rules: Rules;
}

function Card({
  title,
  kind = "",
  children,
}: {
  title: string;
  kind?: string;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <section class={`card ${kind}`}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}

function Goal({ rules, checks }: Of & { checks: number }): JSX.Element {
  const { learn, rule } = words.value;
  const king = kingName(rules);
  const attacker = handKinds(rules).at(-1);
  const arrival = rules.try?.winsWhenSafe
    ? rule.trySafe
    : rules.try?.winsAfterReply
      ? rule.tryAfterReply
      : rule.tryAtOnce;
  return (
    <Card title={learn.goal}>
      <Strip
        from={attacker && <Piece rules={rules} face={attacker.id} />}
        to={
          <Spot kind="aim">
            <King rules={rules} side="second" />
          </Spot>
        }
      />
      <p>{rules.goal === "checks" ? rule.checks(king, checks) : rule[rules.goal](king)}</p>
      {rules.try && (
        <>
          <Zone rules={rules} squares={rules.try.squares.first}>
            <King rules={rules} />
          </Zone>
          <p>{arrival(king)}</p>
        </>
      )}
    </Card>
  );
}

function Pieces({ rules }: Of): JSX.Element {
  const { learn, rule } = words.value;
  return (
    <Card title={learn.pieces} kind="wide">
      <p>
        {learn.marks} {rules.faces.some(({ slides }) => slides.length > 0) && learn.blocked}
      </p>
      <ul class="pieces">
        {rules.faces.map((face) => (
          <li key={face.id}>
            <Moves rules={rules} face={face.id} />
            <h3>{capitalised(pieceName(rules, face.id))}</h3>
            <p>
              {movementText(face, words.value)} {face.turnsInto && rule.turnsInto(pieceName(rules, face.turnsInto))}
            </p>
          </li>
        ))}
      </ul>
    </Card>
  );
}

function Hands({ rules }: Of): JSX.Element | null {
  const { learn } = words.value;
  const { squares, ofCaptures, withEitherFace } = rules.drops;
  const face = handKinds(rules)[0]?.id;
  if (!face) return null;
  const isAnywhere = squares.first.length === rules.files * rules.ranks;
  const inHand = (
    <Spot kind="hand">
      <Piece rules={rules} face={face} />
    </Spot>
  );
  const caught = (
    <Spot kind="aim">
      <Piece rules={rules} face={face} side="second" pointsUp={false} />
    </Spot>
  );
  return (
    <>
      <Card title={learn.taking}>
        {ofCaptures && <Strip from={caught} to={inHand} />}
        <p>{[learn.takes, ...(ofCaptures ? [learn.keeps, learn.turnsBack] : [])].join(" ")}</p>
      </Card>
      <Card title={learn.dropping}>
        <Strip
          from={inHand}
          to={isAnywhere ? <Spot kind="square" /> : <Zone rules={rules} squares={squares.first} />}
        />
        <p>
          {isAnywhere ? learn.drops : learn.dropsOnStars} {withEitherFace && learn.eitherFace}
        </p>
      </Card>
    </>
  );
}

function Promotion({ rules }: Of): JSX.Element {
  const { learn, rule } = words.value;
  const { zone, isForced, needsCapture, isReversible } = rules.promotion;
  const isAnywhere = zone.first.length === rules.files * rules.ranks;
  return (
    <Card title={learn.promotion}>
      {!isAnywhere && <Zone rules={rules} squares={zone.first} />}
      <div class="strips">
        {rules.faces.map(
          (face) =>
            face.turnsInto &&
            !isPromoted(face) && (
              <Strip
                key={face.id}
                icon={isReversible ? "swap" : "arrow"}
                from={<Piece rules={rules} face={face.id} />}
                to={<Piece rules={rules} face={face.turnsInto} />}
              />
            ),
        )}
      </div>
      <p>{needsCapture ? learn.turnsOnCapture : isAnywhere ? learn.turnsAlways : rule.promotes(isForced)}</p>
    </Card>
  );
}

function repetitionText({ count, results, punishesPerpetualCheck }: NonNullable<Rules["repetition"]>): string {
  const { learn, rule } = words.value;
  const alike = ({ draw: "draw", win: "makerLoses", loss: "makerWins" } as const)[results.first];
  const outcome = results.first === results.second ? alike : results.first === "win" ? "first" : "second";
  return `${rule.repetition(count, outcome)} ${punishesPerpetualCheck ? learn.perpetualCheck : ""}`;
}

function furtherRules(rules: Rules): string[] {
  const { learn, rule } = words.value;
  return [
    ...rules.faces.flatMap(({ id, mostPerFile, mayDropToMate }) => [
      mostPerFile !== null && rule.mostPerFile(pieceName(rules, id), mostPerFile),
      !mayDropToMate && rule.noDropMate(pieceName(rules, id)),
    ]),
    rules.forbidsDeadPieces && learn.noDeadPieces,
    rule.stalemate(rules.stalemate),
    rules.repetition !== null && repetitionText(rules.repetition),
    rules.declaration && learn.declaration,
  ].filter((text) => text !== false);
}

export function RuleBook({ start: { rules, view } }: { start: ResolvedGame }): JSX.Element {
  const { learn } = words.value;
  return (
    <div class="rule-book">
      <Card title={learn.start} kind="opening">
        <BoardHost rules={rules} view={view} viewer="first" />
        <p>{learn.turns}</p>
      </Card>
      <Goal rules={rules} checks={view.checksLeft?.first ?? 0} />
      <Pieces rules={rules} />
      <Hands rules={rules} />
      <Promotion rules={rules} />
      <Card title={learn.more} kind="further">
        <ul>
          {furtherRules(rules).map((text) => (
            <li key={text}>{text}</li>
          ))}
        </ul>
        <Button label={learn.play} icon="play" isMain run={() => (dialog.value = { name: "new", variant: rules.id })} />
      </Card>
    </div>
  );
}

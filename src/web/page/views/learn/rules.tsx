// A game's rules in pictures, all made from what the engine says of it.

import { type ComponentChildren, Fragment, type JSX } from "preact";
import { isOnPoints } from "../../../board/lines";
import { groupsOf, isHop, movesOf } from "../../../board/moves";
import { isPromoted } from "../../../board/piece";
import type { Face, Rules } from "../../../engine/questions";
import { openDialog } from "../../state/dialogs";
import type { ResolvedGame } from "../../state/games";
import { words } from "../../state/settings";
import { movementText } from "../../words/movement";
import { capitalised, kingName, pieceName } from "../../words/naming";
import {
  declarationText,
  dropText,
  furtherRules,
  goalText,
  promotionText,
  takingText,
  tryText,
} from "../../words/rule-book";
import { Button } from "../parts/controls";
import { BoardHost, King, Lines, Moves, Piece } from "../parts/drawings";
import { Spot, Strip, Zone } from "../parts/sketches";

interface Of {
  rules: Rules;
}

/** The kinds of piece that a picture may take for an example. */
function commoners(rules: Rules): Face[] {
  return rules.faces.filter((face) => !face.isKing && !isPromoted(face));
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
  const { learn } = words.value;
  const attacker = commoners(rules).at(-1);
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
      <p>{goalText(rules, checks)}</p>
      {rules.try && (
        <>
          <Zone rules={rules} squares={rules.try.squares.first}>
            <King rules={rules} />
          </Zone>
          <p>{tryText(rules, rules.try)}</p>
        </>
      )}
    </Card>
  );
}

/** A diagram and a sentence for each group of its moves. */
function PieceEntry({ rules, face }: Of & { face: Face }): JSX.Element {
  const { rule } = words.value;
  const groups = groupsOf(face);
  return (
    <li class={groups.length > 1 ? "several" : undefined}>
      {groups.map((group, index) => (
        <Fragment key={index}>
          <Moves rules={rules} face={face.id} group={group} />
          {index === 0 && <h3>{capitalised(pieceName(rules, face.id))}</h3>}
          <p>
            {movementText(group, words.value)}{" "}
            {index === groups.length - 1 && face.turnsInto && rule.turnsInto(pieceName(rules, face.turnsInto))}
          </p>
        </Fragment>
      ))}
    </li>
  );
}

function Pieces({ rules }: Of): JSX.Element {
  const { learn } = words.value;
  const moves = rules.faces.flatMap(movesOf);
  return (
    <Card title={learn.pieces} kind="wide">
      <p>
        {learn.marks} {moves.some(({ kind }) => kind === "slide") && learn.blocked}{" "}
        {moves.some(isHop) && learn.hopMarks}
      </p>
      <ul class="pieces">
        {rules.faces.map((face) => (
          <PieceEntry key={face.id} rules={rules} face={face} />
        ))}
      </ul>
    </Card>
  );
}

function Palaces({ rules }: Of): JSX.Element {
  const { learn, rule } = words.value;
  const confined = rules.faces.filter(({ region }) => region !== null);
  return (
    <Card title={learn.palace} kind="palaces half">
      <Lines rules={rules} />
      <p>{[learn.palaces, ...confined.map(({ id }) => rule.keepsToPalace(pieceName(rules, id)))].join(" ")}</p>
    </Card>
  );
}

function Borrowing({ rules }: Of): JSX.Element | null {
  const { learn, rule } = words.value;
  const byMoves = commoners(rules).sort(
    (one, other) => one.slides.length - other.slides.length || one.leaps.length - other.leaps.length,
  );
  const [face, lender] = [byMoves[0]?.id, byMoves.at(-1)?.id];
  if (!face || !lender) return null;
  const together = (
    <div class="column">
      <Piece rules={rules} face={face} lender={lender} />
      <Piece rules={rules} face={lender} />
    </div>
  );
  return (
    <Card title={learn.borrowing} kind="wide">
      <Strip from={<Piece rules={rules} face={face} />} to={together} />
      <p>{rule.borrows(kingName(rules))}</p>
    </Card>
  );
}

function Hands({ rules }: Of): JSX.Element | null {
  const { learn } = words.value;
  const { squares, ofCaptures } = rules.drops;
  const face = commoners(rules)[0]?.id;
  if (!face) return null;
  const isAnywhere = squares.first.length === rules.files * rules.ranks;
  const hasDrops = squares.first.length > 0;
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
      <Card title={learn.taking} kind={hasDrops ? "" : "half"}>
        <Strip from={ofCaptures ? caught : <Piece rules={rules} face={face} />} to={ofCaptures ? inHand : caught} />
        <p>{takingText(rules)}</p>
      </Card>
      {hasDrops && (
        <Card title={learn.dropping}>
          <Strip
            from={inHand}
            to={isAnywhere ? <Spot kind="square" /> : <Zone rules={rules} squares={squares.first} />}
          />
          <p>{dropText(rules)}</p>
        </Card>
      )}
    </>
  );
}

function Promotion({ rules }: Of): JSX.Element {
  const { learn } = words.value;
  const { zone, isReversible } = rules.promotion;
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
      <p>{promotionText(rules)}</p>
    </Card>
  );
}

function Declaration({ rules }: Of): JSX.Element {
  return (
    <Card title={words.value.learn.declaration} kind="wide">
      <Zone rules={rules} squares={rules.promotion.zone.first} />
      <p>{declarationText(rules)}</p>
    </Card>
  );
}

/** Each piece that must keep to some squares, in a game where those are not a palace. */
function Regions({ rules }: Of): JSX.Element {
  const { learn, rule } = words.value;
  const card = ({ id, region }: Face): JSX.Element | null =>
    region && (
      <Card key={id} title={learn.region}>
        <Zone rules={rules} squares={region.first}>
          <Piece rules={rules} face={id} />
        </Zone>
        <p>{rule.keepsToStars(pieceName(rules, id))}</p>
      </Card>
    );
  return <>{rules.faces.map(card)}</>;
}

export function RuleBook({ start: { rules, view } }: { start: ResolvedGame }): JSX.Element {
  const { learn } = words.value;
  const checks = view.checksLeft?.first ?? 0;
  return (
    <div class="rule-book">
      <Card title={learn.start} kind="opening">
        <BoardHost rules={rules} view={view} viewer="first" />
        <p>
          {learn.turns} {isOnPoints(rules) && learn.points}
        </p>
      </Card>
      <Goal rules={rules} checks={checks} />
      {rules.borrowsMoves && <Borrowing rules={rules} />}
      <Pieces rules={rules} />
      {isOnPoints(rules) ? <Palaces rules={rules} /> : <Regions rules={rules} />}
      <Hands rules={rules} />
      {rules.faces.some(({ turnsInto }) => turnsInto) && <Promotion rules={rules} />}
      {rules.declaration && <Declaration rules={rules} />}
      <Card title={learn.more} kind="further">
        <ul>
          {furtherRules(rules, checks).map((text) => (
            <li key={text}>{text}</li>
          ))}
        </ul>
        <Button label={learn.play} icon="play" isMain run={() => openDialog({ name: "new", rules })} />
      </Card>
    </div>
  );
}

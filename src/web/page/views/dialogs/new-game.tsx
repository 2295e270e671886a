// A new game is chosen by pictures. What only a grown-up needs is folded away.

import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { SIDES } from "../../../board/squares";
import type { FaceId, Handicap, Rules } from "../../../engine/questions";
import { ask } from "../../engine/client";
import { TIME_CONTROLS } from "../../records/time";
import { closeDialog, openDialog } from "../../state/dialogs";
import { choicesWith, newGame, opponent, resolveGame, variantOf, type ResolvedGame } from "../../state/games";
import { startMaking } from "../../state/maker";
import { match, startMatch } from "../../state/play";
import { words } from "../../state/settings";
import { refresh } from "../../storage/library";
import { handicapName, titleOf } from "../../words/naming";
import { Button, Choice, IconButton } from "../parts/controls";
import { King, Piece, Portrait, Thumbnail } from "../parts/drawings";
import { Icon } from "../parts/icon";
import { ExactLevel, Strengths } from "../parts/levels";
import { useAnswer } from "../parts/use-answer";
import { Dialog } from "./dialog";

/** A piece that tells a built-in game from those with a like board. */
const MASCOTS: Record<string, FaceId> = {
  twelvejanggi: "G",
  gorogoroplus: "N",
  shogi: "K",
  torishogi: "K",
  euroshogi: "N",
  checkshogi: "+R",
  annanshogi: "P",
  cannonshogi: "U",
  yarishogi: "B",
};

function GameCard({ rules }: { rules: Rules }): JSX.Element {
  const { value: start } = useAnswer(() => resolveGame(newGame(rules)), [rules]);
  const mascot = rules.definition === null && MASCOTS[rules.id];
  return (
    <>
      <span class="picture">
        {start && <Thumbnail rules={rules} pieces={start.view.pieces} />}
        {mascot && <Piece rules={rules} face={mascot} />}
      </span>
      <span>{titleOf(rules)}</span>
    </>
  );
}

function Games({ first, value, onChange }: { first: Rules; value: Rules; onChange(rules: Rules): void }): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const choices = choicesWith(first);
  useEffect(() => void refresh(), []);
  useLayoutEffect(
    () => frame.current?.querySelector(":checked")?.scrollIntoView({ block: "nearest", inline: "center" }),
    [choices.length],
  );
  return (
    <div ref={frame} class="game-strip">
      <Choice
        kind="games"
        legend={words.value.game}
        options={choices}
        value={value}
        name={({ id }) => id}
        onChange={onChange}
        label={(rules) => <GameCard rules={rules} />}
      />
    </div>
  );
}

function Handicaps({
  rules,
  value,
  onChange,
}: {
  rules: Rules;
  value: Handicap | null;
  onChange(next: Handicap | null): void;
}): JSX.Element {
  const { setup } = words.value;
  const { value: handicaps = [] } = useAnswer(() => ask("handicaps", variantOf(rules)), [rules]);
  const label = (handicap: Handicap | null): JSX.Element => (
    <span class="stacked">
      <span class="given">
        {handicap?.without.map((face, index) => (
          <Piece key={index} rules={rules} face={face} side="second" />
        ))}
      </span>
      {handicap ? handicapName(rules, handicap) : setup.none}
    </span>
  );
  return (
    <Choice
      kind="cards"
      legend={setup.handicap}
      options={[null, ...handicaps]}
      value={value}
      name={(it) => `without-${it?.without.join("") ?? "none"}`}
      onChange={onChange}
      label={label}
    />
  );
}

export function NewGame({ rules: first, from }: { rules: Rules; from?: ResolvedGame }): JSX.Element {
  const now = match.peek();
  const [rules, setRules] = useState(first);
  const [isAlone, setAlone] = useState(now.raion !== null);
  const [side, setSide] = useState(from?.view.turn ?? opponent(now.raion ?? "second"));
  const [level, setLevel] = useState(now.level);
  const [handicap, setHandicap] = useState<Handicap | null>(null);
  const [clock, setClock] = useState(
    TIME_CONTROLS.find((it) => JSON.stringify(it) === JSON.stringify(now.clock)) ?? null,
  );
  const [isOpen, setOpen] = useState(clock !== null);
  const { setup, sides, say, library, maker } = words.value;
  const start = (): void => {
    startMatch(from?.game ?? newGame(rules, handicap?.start), { raion: isAlone ? opponent(side) : null, level, clock });
    closeDialog();
  };
  const footer = (
    <>
      {!from && <IconButton label={library.title} icon="list" run={() => openDialog({ name: "library" })} />}
      {!from && <Button label={maker.title} icon="edit" run={() => (startMaking(), closeDialog())} />}
      <Button label={setup.start} icon="play" run={start} isMain />
    </>
  );
  const players = (isAlone: boolean): JSX.Element => (
    <>
      <span class="pair">
        <Icon name="person" />
        {isAlone ? <Portrait animal="🦁" /> : <Icon name="person" />}
      </span>
      {isAlone ? setup.withRaion : setup.withFriend}
    </>
  );
  return (
    <Dialog title={from ? setup.fromHere : setup.title} footer={footer}>
      {!from && <Games first={first} value={rules} onChange={(rules) => (setRules(rules), setHandicap(null))} />}
      <Choice legend={setup.opponent} options={[true, false]} value={isAlone} onChange={setAlone} label={players} />
      {isAlone && <Strengths level={level} onChange={setLevel} />}
      {isAlone && (
        <Choice
          legend={setup.side}
          options={SIDES}
          value={side}
          onChange={setSide}
          label={(side) => (
            <>
              <King rules={rules} side={side} /> {sides[side]}
            </>
          )}
        />
      )}
      <details class="more" open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary>{from ? setup.clock : setup.more}</summary>
        {isAlone && <ExactLevel level={level} onChange={setLevel} />}
        <Choice
          kind="cards"
          legend={setup.clock}
          options={[null, ...TIME_CONTROLS]}
          value={clock}
          name={(it) => `clock-${it ? Object.values(it).join("-") : "none"}`}
          onChange={setClock}
          label={(it) => (it ? say.timeControl(it.main / 60, it.byoyomi, it.increment) : setup.none)}
        />
        {!from && <Handicaps rules={rules} value={handicap} onChange={setHandicap} />}
      </details>
    </Dialog>
  );
}

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Game } from "../../engine/questions";
import { closeDialog } from "../state/dialogs";
import { games, newGame, opponent, rulesOf } from "../state/games";
import { match, startMatch, verdict } from "../state/play";
import { SIDES } from "../state/schemas";
import { words } from "../state/settings";
import { here } from "../state/analysis";
import { Button, Choice, LevelSlider } from "./controls";
import { Dialog } from "./dialog";
import { King } from "./drawings";

function GameCard({ variant }: { variant: string }): JSX.Element {
  const rules = rulesOf(variant);
  return (
    <>
      <span>{words.value.say.title(rules)}</span> <small>{`${rules.files}×${rules.ranks}`}</small>
    </>
  );
}

export function NewGame({ variant: wanted, from }: { variant?: string; from?: Game }): JSX.Element {
  const now = match.peek();
  const [variant, setVariant] = useState(from?.variant ?? wanted ?? now.game.variant);
  const [isAlone, setAlone] = useState(now.raion !== null);
  const [side, setSide] = useState((from && here.latest.peek()?.view.turn) ?? opponent(now.raion ?? "second"));
  const [level, setLevel] = useState(now.level);
  const { setup, sides, game } = words.value;
  const start = (): void => {
    startMatch({ game: from ?? newGame(variant), raion: isAlone ? opponent(side) : null, level });
    closeDialog();
  };
  const footer = (
    <>
      {now.game.moves.length > 0 && !verdict.value && <p class="quiet">{setup.replaces}</p>}
      <Button label={setup.start} icon="play" run={start} isMain />
    </>
  );
  return (
    <Dialog title={from ? setup.fromHere : setup.title} footer={footer}>
      <Choice
        legend={setup.opponent}
        options={[true, false]}
        value={isAlone}
        onChange={setAlone}
        label={(is) => (is ? setup.withRaion : setup.withFriend)}
      />
      {isAlone && <LevelSlider level={level} onChange={setLevel} />}
      {isAlone && (
        <Choice
          legend={setup.side}
          options={SIDES}
          value={side}
          onChange={setSide}
          label={(side) => (
            <>
              <King rules={rulesOf(variant)} side={side} /> {sides[side]}
            </>
          )}
        />
      )}
      {!from && (
        <Choice
          kind="cards"
          legend={game}
          options={games.value.map(({ id }) => id)}
          value={variant}
          onChange={setVariant}
          label={(id) => <GameCard variant={id} />}
        />
      )}
    </Dialog>
  );
}

// How a made game is won, and its other rules.

import type { JSX } from "preact";
import type { Rules } from "../../../engine/questions";
import { CHICK, HEN } from "../../maker/design";
import { changeDesign } from "../../state/maker";
import { words } from "../../state/settings";
import type { Design } from "../../storage/entries";
import { Spot, Strip } from "../parts/sketches";
import { Choice, Switch } from "../parts/controls";
import { Emblem, King, Piece } from "../parts/drawings";
import { Cause } from "../parts/finale";

export function Goal({ design, rules }: { design: Design; rules: Rules }): JSX.Element {
  const { maker } = words.value;
  const [lion, chick] = [<King rules={rules} side="second" />, <Piece rules={rules} face={CHICK} />];
  const pictures = {
    capture: <Spot kind="aim">{lion}</Spot>,
    checkmate: <Cause rules={rules} verdict={{ winner: "first", reason: "checkmate" }} />,
    checks: (
      <Spot kind="check">
        <King rules={rules} side="second" />
      </Spot>
    ),
  };
  const rule = (name: "hasTry" | "hasDrops" | "hasHens", picture: JSX.Element): JSX.Element => (
    <Switch
      label={
        <>
          {picture} <span>{maker[name]}</span>
        </>
      }
      isOn={design[name]}
      onChange={(isOn) => changeDesign({ ...design, [name]: isOn })}
    />
  );
  return (
    <div class="sheet goal-sheet">
      <Choice
        kind="pictures"
        legend={maker.steps.goal}
        options={["capture", "checkmate", "checks"] as const}
        value={design.goal}
        onChange={(goal) => changeDesign({ ...design, goal })}
        label={(goal) => (
          <span class="stacked">
            {pictures[goal]} {maker.goals[goal]}
          </span>
        )}
      />
      {rule("hasTry", <Strip from={<King rules={rules} />} to={<Emblem name="star" />} />)}
      {rule("hasDrops", <Strip from={chick} to={<Spot kind="square" />} />)}
      {design.pieces.some(({ face }) => face === CHICK) &&
        rule("hasHens", <Strip from={<Piece rules={rules} face={CHICK} />} to={<Piece rules={rules} face={HEN} />} />)}
    </div>
  );
}

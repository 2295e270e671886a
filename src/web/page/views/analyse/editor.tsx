import type { JSX } from "preact";
import { handKinds } from "../../../board/places";
import type { Rules } from "../../../engine/questions";
import { cursor } from "../../state/analysis";
import { brush, change, closeEditor, draftRules, editStart, finishEditing, tap } from "../../state/editor";
import { opponent, variantOf } from "../../state/games";
import { words } from "../../state/settings";
import type { Draft } from "../../storage/entries";
import { bySide, pieceName } from "../../words/naming";
import { GameSelect, IconButton, type Action } from "../parts/controls";
import { BoardHost, Piece } from "../parts/drawings";
import { Stage } from "../parts/stage";

function Palette({ rules }: { rules: Rules }): JSX.Element {
  const { editor, say } = words.value;
  const { side, face } = brush.value;
  return (
    <div class="palette" role="group" aria-label={editor.palette}>
      {rules.faces.map(({ id }) => (
        <button
          type="button"
          key={id}
          class="icon-button"
          aria-label={say.owned(side, pieceName(rules, id))}
          aria-pressed={id === face}
          onClick={() => (brush.value = { side, face: id })}
        >
          <Piece rules={rules} face={id} side={side} pointsUp={side === cursor.value.viewer} />
        </button>
      ))}
      <IconButton
        label={editor.eraser}
        icon="eraser"
        isPressed={face === null}
        run={() => (brush.value = { side, face: null })}
      />
      <IconButton label={editor.otherSide} icon="flip" run={() => (brush.value = { side: opponent(side), face })} />
    </div>
  );
}

export function Editor({ draft }: { draft: Draft }): JSX.Element | null {
  const { editor, cancel, say } = words.value;
  const { game, setup } = draft;
  const rules = draftRules();
  if (!rules) return null;
  const tools: Action[] = [
    { label: cancel, icon: "close", run: closeEditor },
    { label: editor.clear, icon: "eraser", run: () => change({ pieces: [], hands: { first: [], second: [] } }) },
    { label: editor.reset, icon: "again", run: () => void editStart(game) },
    { label: editor.turn, icon: "swap", run: () => change({ turn: opponent(setup.turn) }) },
    { label: editor.done, icon: "done", run: () => void finishEditing(draft), isMain: true },
  ];
  const help = handKinds(rules).length > 0 ? editor.help : editor.helpWithoutHands;
  const view = { ...setup, check: null, checksLeft: null };
  return (
    <Stage
      rules={rules}
      speech={{ side: setup.turn, text: `${help} ${say.turnOf(bySide(setup.turn))}` }}
      board={
        <BoardHost rules={rules} view={view} viewer={cursor.value.viewer} onTap={(place) => tap(rules, setup, place)} />
      }
      extra={<Palette rules={rules} />}
      tools={tools}
    >
      <GameSelect value={rules} onChange={(rules) => void editStart(variantOf(rules))} />
    </Stage>
  );
}

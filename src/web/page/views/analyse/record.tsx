// The record in Analyse: its players and headers, its tree of moves, and the comment on the move that is shown.

import type { JSX } from "preact";
import { SIDES } from "../../../board/squares";
import type { RecordTree, Rules } from "../../../engine/questions";
import { childrenOf, namesOf, playerOf, withName } from "../../records/tree";
import * as analysis from "../../state/analysis";
import { openDialog } from "../../state/dialogs";
import { goToNextMistake, judgements, lostAt, mistakes } from "../../state/review";
import { words } from "../../state/settings";
import { treeMoves } from "../../state/tree-moves";
import { lookUp } from "../../words/look-up";
import { bySide } from "../../words/naming";
import { Button } from "../parts/controls";
import { MoveList } from "../parts/move-list";

const { changeTree, node, tree } = analysis;

function Header({
  label,
  value,
  onInput,
}: {
  label: string;
  value: string;
  onInput(value: string): void;
}): JSX.Element {
  return (
    <label>
      <span>{label}</span>
      <input type="text" value={value} onInput={(event) => onInput(event.currentTarget.value)} />
    </label>
  );
}

function Headers({ tree }: { tree: RecordTree }): JSX.Element {
  const { headers: labels } = words.value;
  const names = namesOf(tree);
  const others = [...tree.headers.entries()].filter(([, [key]]) => !playerOf(key));
  return (
    <details class="headers">
      <summary>
        <span class="names">
          <bdi>☗ {names.first || bySide("first")}</bdi> <bdi>☖ {names.second || bySide("second")}</bdi>
        </span>
        <small>{others.map(([, [, value]]) => value).join(" · ")}</small>
      </summary>
      {SIDES.map((side) => (
        <Header
          key={side}
          label={bySide(side)}
          value={names[side]}
          onInput={(name) => changeTree(withName(tree, side, name))}
        />
      ))}
      {others.map(([index, [key, value]]) => (
        <Header
          key={index}
          label={lookUp(labels, key) ?? key}
          value={value}
          onInput={(value) => changeTree({ ...tree, headers: tree.headers.with(index, [key, value]) })}
        />
      ))}
    </details>
  );
}

function Comment(): JSX.Element {
  const { nodes } = tree.value;
  const { comment = "", bookmarks = [] } = nodes[node.value] ?? {};
  // An end, or an illegal move, has no position to be shown with.
  const next = nodes[childrenOf(tree.value)[node.value]?.[0] ?? -1];
  const notes = [...bookmarks.map((name) => `🔖 ${name}`), next?.move === undefined && next?.comment].filter(Boolean);
  const label = words.value.analyse.comment;
  return (
    <>
      <textarea
        class="comment"
        aria-label={label}
        placeholder={label}
        rows={Math.min(6, 1 + Math.ceil(comment.length / 40) + comment.split("\n").length - 1)}
        value={comment}
        onInput={(event) => analysis.writeComment(event.currentTarget.value)}
      />
      {notes.length > 0 && <p class="notes">{notes.join("\n")}</p>}
    </>
  );
}

/** The moves that were really played are not for deleting. */
function Edits(): JSX.Element {
  const { analyse: text } = words.value;
  const isVariation = analysis.isInVariation.value;
  const canDelete = isVariation || (analysis.study.value.kind === "study" && node.value > 0);
  const confirm = (): void => openDialog({ name: "confirm", deletes: "moves", run: analysis.deleteMoves });
  return (
    <div class="actions small">
      {isVariation && <Button label={text.leaveVariation} icon="undo" run={analysis.leaveVariation} />}
      {isVariation && <Button label={text.promote} icon="up" run={analysis.promote} />}
      {canDelete && <Button label={words.value.delete} icon="bin" run={confirm} />}
    </div>
  );
}

function Mistakes(): JSX.Element {
  const { analyse: text, say } = words.value;
  const lost = lostAt.value;
  return (
    <div class="actions small">
      {lost !== null && <Button label={say.lostAt(lost)} icon="flag" run={() => analysis.goTo(lost)} />}
      {mistakes.value.length > 0 && <Button label={text.nextMistake} icon="warning" run={goToNextMistake} />}
    </div>
  );
}

export function Record({ rules }: { rules: Rules }): JSX.Element {
  const known = treeMoves.value;
  // Until the engine has answered, the list is that of a moment ago.
  const isFresh =
    known?.tree.nodes.length === tree.value.nodes.length &&
    known.tree.nodes.every(({ move }, index) => move === tree.value.nodes[index]?.move);
  const marks = new Map(analysis.line.value.nodes.map((node, ply) => [node, judgements.value[ply]?.mark ?? null]));
  return (
    <section class="card record">
      <Headers tree={tree.value} />
      {known?.rules === rules && known.moves.length > 1 && (
        <MoveList
          rules={rules}
          tree={isFresh ? tree.value : known.tree}
          moves={known.moves}
          marks={marks}
          current={node.value}
          onPick={analysis.goToNode}
        />
      )}
      <Comment />
      <Edits />
      <Mistakes />
    </section>
  );
}

import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { complain } from "../../notices";
import { lineThrough } from "../../records/tree";
import { openDialog } from "../../state/dialogs";
import { newGame, rulesOf } from "../../state/games";
import { openEntry } from "../../state/opening";
import { language, words } from "../../state/settings";
import type { Content, Entry } from "../../storage/entries";
import { library, refresh } from "../../storage/library";
import { deleteEntry } from "../../storage/slots";
import { Button, IconButton } from "../parts/controls";
import { Dialog } from "./dialog";
import { Row, Rows, summaryOf } from "./rows";

function share(content: Exclude<Content, { kind: "draft" }>): void {
  if (content.kind !== "rules") return openDialog({ name: "share", tree: content.tree });
  rulesOf(content.game).then(
    (rules) => openDialog({ name: "shareRules", rules }),
    (error: unknown) => complain("badRules", error),
  );
}

function row(entry: Entry): JSX.Element {
  const { library: text, analyse } = words.value;
  const { content, changed, id } = entry;
  const when = new Date(changed).toLocaleString(language.value, {
    dateStyle: "medium",
    timeStyle: "short",
    hourCycle: "h23",
  });
  const confirm = (): void =>
    openDialog({
      name: "confirm",
      deletes: "game",
      run: () => void deleteEntry(id),
      next: { name: "library" },
    });
  const shown =
    "tree" in content
      ? { game: lineThrough(content.tree).game, lines: [...summaryOf(content.tree), when] }
      : content.kind === "draft"
        ? { game: newGame(content.game), pieces: content.setup.pieces, lines: [text.draft, when] }
        : { game: newGame(content.game), title: content.design?.title, lines: [text.rules, when] };
  return (
    <Row key={id} {...shown} open={() => void openEntry(entry)}>
      {content.kind !== "draft" && <IconButton label={analyse.share} icon="share" run={() => share(content)} />}
      <IconButton label={words.value.delete} icon="bin" run={confirm} />
    </Row>
  );
}

export function Library(): JSX.Element {
  const { library: text, records } = words.value;
  useEffect(() => void refresh(), []);
  const footer = (
    <Button label={records.openTitle} icon="open" run={() => openDialog({ name: "open", wants: "record" })} />
  );
  return (
    <Dialog title={text.title} footer={footer}>
      {library.value.length === 0 ? <p class="quiet">{text.empty}</p> : <Rows items={library.value} row={row} />}
    </Dialog>
  );
}
